// The standings, by problems solved or by points.

import { formatScore, formatSpan, plural } from "../lib/format.js";
import { refresh, useLive } from "../lib/live.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { Clock } from "../components/header.js";
import { Balloon, Empty, Loading } from "../components/widgets.js";

/** @typedef {{kind: string, main: string | number, caption: string, words: string}} CellContent */

/** Nothing announces the real teams' results to a virtual one. */
const VIRTUAL_POLL_MS = 15000;

/** @param {BoardCell} cell */
function describePending(cell) {
  return `${cell.num_judged} + ${cell.num_pending}`;
}

/** @type {(cell: BoardCell) => CellContent} */
function describeByTime(cell) {
  const caption = plural(cell.num_judged + cell.num_pending, "try", "tries");
  if (cell.solved) {
    const words = `${cell.first_to_solve ? "first to solve" : "solved"}, in minute ${cell.time}`;
    return { kind: cell.first_to_solve ? "first" : "solved", main: cell.time ?? 0, caption, words };
  }
  return cell.num_pending > 0
    ? { kind: "open", main: "?", caption: describePending(cell), words: "pending" }
    : { kind: "failed", main: "–", caption, words: "not solved" };
}

/** @type {(cell: BoardCell, best: number) => CellContent} */
function describeByScore(cell, best) {
  const score = cell.score ?? 0;
  const main = formatScore(score);
  const caption = plural(cell.num_judged, "try", "tries");
  const words = `${main} points`;
  if (cell.num_pending > 0) {
    const shown = score ? `${main}?` : "?";
    const pending = describePending(cell);
    return { kind: "open", main: shown, caption: pending, words: `${words}, pending` };
  }
  let kind = cell.first_to_solve ? "first" : "solved";
  if (score <= 0) {
    kind = "failed";
  } else if (score < best) {
    kind = "partial";
  }
  return { kind, main, caption, words };
}

/** @param {{cell?: BoardCell, contest: Contest, best: number}} props */
function Cell({ cell, contest, best }) {
  if (!cell || cell.num_judged + cell.num_pending === 0) {
    return html`<td><div class="cell" /></td>`;
  }
  const { kind, main, caption, words } =
    contest.by_score ? describeByScore(cell, best) : describeByTime(cell);
  return html`<td><div class="cell ${kind}" role="img" title=${words}
    aria-label="${words}, ${caption}">
    <b>${main}</b><small>${caption}</small>
  </div></td>`;
}

/**
 * Slides each row from where it last was, so that the eye can follow a change of rank.
 * @param {Board} board
 */
function useSlidingRows(board) {
  /** @type {{current: HTMLTableSectionElement}} */
  const body = useRef();
  const places = useRef(/** @type {WeakMap<Element, number>} */ (new WeakMap()));
  useLayoutEffect(() => {
    const avoidsMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    Array.from(body.current.rows).forEach((row, place) => {
      const moved = (places.current.get(row) ?? place) - place;
      places.current.set(row, place);
      if (moved !== 0 && !avoidsMotion) {
        const transform = [`translateY(${moved * 100}%)`, "none"];
        row.animate({ transform }, { duration: 600, easing: "ease-in-out" });
      }
    });
  }, [board]);
  return body;
}

/** @param {{state: State, board: Board}} props */
function Standings({ state: { contest, problems, me }, board }) {
  const body = useSlidingRows(board);
  /** @type {(row: BoardRow, problem: Problem) => BoardCell | undefined} */
  const cellOf = (row, problem) => row.problems.find((cell) => cell.problem_id === problem.id);
  const bests = problems.map((problem) =>
    Math.max(...board.rows.map((row) => cellOf(row, problem)?.score ?? 0)));
  return html`<div class="card flush scroll"><table class="standings">
    <thead><tr>
      <th class="rank" aria-label="Rank">#</th>
      <th class="team">Team</th>
      <th class="total">${contest.by_score ? "Points" : "Solved"}</th>
      ${problems.map((problem) => html`<th class="problem" title=${problem.name}>
        <${Balloon} problem=${problem} />
      </th>`)}
    </tr></thead>
    <tbody ref=${body}>${board.rows.map((row) => html`
      <tr key=${row.team_id} class=${row.team_id === me?.team_id ? "mine" : ""}>
        <td class="rank">${row.rank}</td>
        <th class="team" scope="row">${board.teams[row.team_id]}</th>
        <td class="total">
          <b>${contest.by_score ? formatScore(row.score.score ?? 0) : row.score.num_solved}</b>
          ${!contest.by_score && html`<small>${row.score.total_time} min</small>`}
        </td>
        ${problems.map((problem, index) =>
          html`<${Cell} cell=${cellOf(row, problem)} contest=${contest} best=${bests[index]} />`)}
      </tr>`)}
    </tbody>
  </table></div>`;
}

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
