// The standings, by problems solved or by points.

import { formatSpan } from "../lib/format.js";
import { refresh, useLive } from "../lib/live.js";
import { html, useEffect, useState } from "../lib/preact.js";
import { Clock } from "../components/header.js";
import { Standings } from "../components/standings.js";
import { Empty, Loading } from "../components/widgets.js";

/** Nothing announces the real teams' results to a virtual one. */
const VIRTUAL_POLL_MS = 15000;

/** @param {{contest: Contest}} props */
function Legend({ contest }) {
  const judged = contest.by_score
    ? { solved: "Best score", partial: "Some points", failed: "No points" }
    : { solved: "Solved (minute)", failed: "Tried" };
  const kinds = { first: "First to solve", ...judged, open: "Tries judged + pending" };
  return html`<p class="row legend">
    ${Object.entries(kinds).map(([kind, words]) =>
      html`<span><i class="cell ${kind}" />${words}</span>`)}
  </p>`;
}

/**
 * The boards that the viewer may choose from, by their paths. The first is the usual one.
 * @param {State} state
 */
function listBoards({ site, contest, me }) {
  if (me?.is_host && contest.is_frozen) {
    return { "ui/board": "Public", "ui/host/board": "Unfrozen" };
  }
  const hasUpsolving = site && contest.phase === "over" && !contest.is_frozen;
  return { "ui/board": "Contest", ...(hasUpsolving && { "ui/upsolving": "With upsolving" }) };
}

/** @param {State} state */
function titleOf({ contest, team }) {
  if (team?.kind === "virtual") {
    return "Your virtual standings";
  }
  return contest.is_final && !contest.is_frozen ? "Final standings" : "Scoreboard";
}

/**
 * A host too starts on the public board, since a host's screen is often the projector.
 * @param {{state: State}} props
 */
export function ScoreboardPage({ state }) {
  const { contest, team } = state;
  const boards = Object.entries(listBoards(state));
  const [wanted, setWanted] = useState("");
  const [path] = boards.find(([each]) => each === wanted) ?? boards[0];
  const isUnfrozen = path === "ui/host/board";
  /** @type {{data?: Board, error?: string}} */
  const { data: board, error } = useLive(path, "board");
  const isOnOwnClock = team?.kind === "virtual" && contest.phase === "running";
  useEffect(() => {
    const timer = isOnOwnClock ? setInterval(() => refresh("board"), VIRTUAL_POLL_MS) : 0;
    return () => clearInterval(timer);
  }, [isOnOwnClock]);
  const enterFullScreen = () => document.documentElement.requestFullscreen();
  return html`<div class="page stack scoreboard">
    <header class="row between on-screen">
      <h1>${path === "ui/board" ? titleOf(state) : "Scoreboard"}</h1>
      <div class="row">
        ${boards.length > 1 && html`<div class="switch">
          ${boards.map(([each, title]) => html`
            <button aria-pressed=${each === path} onClick=${() => setWanted(each)}>
              ${title}
            </button>`)}
        </div>`}
        ${document.fullscreenEnabled && html`
          <button class="optional" onClick=${enterFullScreen}>Full screen</button>`}
      </div>
    </header>
    <header class="row between on-projector">
      <h1>${contest.name}</h1>
      <${Clock} contest=${contest} />
    </header>
    ${isUnfrozen && html`<p class="notice TLE">Teams cannot see these results yet.</p>`}
    ${board?.is_frozen && !isUnfrozen && html`<p class="notice pending frozen">
      <b>The scoreboard is frozen.</b>
      ${` Submissions since ${formatSpan(contest.freeze_at_ms ?? 0)} show as pending.`}
    </p>`}
    ${!board && html`<${Loading} error=${error} />`}
    ${board?.rows.length === 0 && html`<${Empty}>No teams to show yet.<//>`}
    ${!!board?.rows.length &&
      html`<${Standings} state=${state} board=${board} /><${Legend} contest=${contest} />`}
  </div>`;
}
