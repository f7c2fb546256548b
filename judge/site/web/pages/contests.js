// A site's home page: its contests, with those that can be entered now first.

import { post } from "../lib/api.js";
import { formatSpan, formatTime } from "../lib/format.js";
import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { contestLink, link } from "../lib/route.js";
import { Confirm } from "../components/dialog.js";
import { Clock } from "../components/header.js";
import { Empty, Loading } from "../components/widgets.js";

const HEADINGS = { running: "Now", before: "Coming up", over: "Past contests" };
const PARTS = { official: "you took part", virtual: "virtual", upsolving: "upsolving" };

/** @param {ListedContest} listed */
function describe({ contest, team }) {
  const start = contest.start_ms === null ? "A host starts it" : formatTime(contest.start_ms);
  const times = [start, `lasts ${formatSpan(contest.duration_ms)}`];
  const part = team?.has_taken_part ? PARTS[team.kind] : team?.name;
  return contest.is_practice ? "No clock" : [...times, ...(part ? [part] : [])].join(" · ");
}

/** @type {(one: ListedContest, other: ListedContest) => number} */
function compareStarts(one, other) {
  const LAST = Number.MAX_SAFE_INTEGER;
  return (one.contest.start_ms ?? LAST) - (other.contest.start_ms ?? LAST);
}

/**
 * What a host has yet to press before a past contest counts for the season.
 * @param {Contest} contest
 */
function remindHost(contest) {
  const steps = [contest.is_frozen && "Unfreeze", !contest.is_final && "Finalize"].filter(Boolean);
  return contest.phase === "over" && contest.is_rated && steps.length > 0 && html`
    <small class="reminder">To count it for the season, press ${steps.join(" and ")}.</small>`;
}

/** @param {{contest: Contest}} props */
function StartVirtual({ contest }) {
  const start = () => post(`contests/${contest.id}/ui/virtual`)
    .then(() => location.assign(contestLink(contest.id)));
  return html`<${Confirm} label="Take it virtually" title="Take ${contest.name} now?" verb="Start"
    act=${start}>
    <p>
      Your own clock of ${formatSpan(contest.duration_ms)} starts at once, and cannot be paused. You
      are ranked among the real teams as they stood at the same minute. It does not count for the
      season.
    </p>
  <//>`;
}

/** @param {{listed: ListedContest, me: Account}} props */
function ContestRow({ listed, me }) {
  const { contest, team } = listed;
  const mayTakeVirtually =
    contest.phase === "over" && !contest.is_frozen && !team?.has_taken_part && !me.is_host;
  return html`<li class="row between">
    <a href=${contestLink(contest.id)}>
      <b>${contest.name}</b><small>${describe(listed)}</small>
      ${me.is_host && remindHost(contest)}
    </a>
    ${mayTakeVirtually
      ? html`<${StartVirtual} contest=${contest} />`
      : html`<${Clock} contest=${contest} />`}
  </li>`;
}

/** @param {{state: SiteState & {me: Account}}} props */
export function ContestsPage({ state: { me } }) {
  /** @type {{data?: ListedContest[], error?: string}} */
  const { data: contests, error } = useLive("ui/contests", "state");
  if (!contests) {
    return html`<div class="page"><${Loading} error=${error} /></div>`;
  }
  return html`<div class="page stack">
    <header class="row between">
      <h1>Contests</h1>
      ${me.is_host && html`<a class="button primary" href=${link("new")}>New contest</a>`}
    </header>
    ${contests.length === 0 && html`<${Empty}>There are no contests yet.<//>`}
    ${Object.entries(HEADINGS).map(([phase, heading]) => {
      const listed = contests.filter((each) => each.contest.phase === phase).sort(compareStarts);
      return listed.length > 0 && html`<section class="stack ${phase}">
        <h2>${heading}</h2>
        <ul class="card flush contests">
          ${(phase === "over" ? listed.reverse() : listed).map((each) =>
            html`<${ContestRow} key=${each.contest.id} listed=${each} me=${me} />`)}
        </ul>
      </section>`;
    })}
  </div>`;
}
