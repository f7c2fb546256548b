// A team's own submissions, and the host's list of everyone's.

import { valueOf } from "../lib/action.js";
import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { accountKey, useStored } from "../lib/storage.js";
import { SubmissionTable } from "../components/submission_table.js";
import { Empty, Loading } from "../components/widgets.js";

/** As many as the server sends at once. */
const PAGE_SIZE = 500;

const VERDICTS = Object.entries({
  AC: "Accepted",
  WA: "Wrong answer",
  TLE: "Time limit",
  MLE: "Memory limit",
  OLE: "Output limit",
  RTE: "Run-time error",
  SV: "Security violation",
  CE: "Compile error",
  JE: "Judge error",
});

/** @param {{state: State, own?: Submission[]}} props */
export function OwnSubmissionsPage({ state, own }) {
  return html`<div class="page stack">
    <h1>Your submissions</h1>
    <section class="card flush">
      ${!own && html`<${Loading} />`}
      ${own?.length === 0 && html`<${Empty}>Nothing yet. <a href=${link()}>Pick a problem</a><//>`}
      ${!!own?.length && html`<${SubmissionTable} state=${state} list=${own} hasProblems />`}
    </section>
  </div>`;
}

/**
 * @param {object} props
 * @param {string} props.name
 * @param {Record<string, string>} props.filters
 * @param {string[][]} props.choices each a value and its text
 * @param {(name: string, value: string) => void} props.onChoose
 */
function Filter({ name, filters, choices, onChoose }) {
  return html`<select name=${name} aria-label="Filter by ${name}" value=${filters[name] ?? ""}
    onChange=${(/** @type {Event} */ event) => onChoose(name, valueOf(event))}>
    <option value="">Any ${name}</option>
    ${choices.map(([value, text]) => html`<option key=${value} value=${value}>${text}</option>`)}
  </select>`;
}

/**
 * Each team's id and name. Accounts may share a team, which then has the name of the first.
 * @param {Account[]} accounts
 * @param {TeamDetail[]} entered the teams that a site's contest has
 */
function listTeams(accounts, entered) {
  /** @type {Map<string, string>} */
  const names = new Map(entered.map(({ id, name }) => [id, name]));
  for (const account of accounts) {
    if (account.team_id && !names.has(account.team_id)) {
      names.set(account.team_id, account.team_name ?? account.name);
    }
  }
  return [...names];
}

/** @param {{state: State}} props */
export function AllSubmissionsPage({ state }) {
  const [filters, setFilters] = useStored(
    accountKey(state, "filters"), /** @type {Record<string, string>} */ ({}), "sessionStorage");
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value));
  /** @type {{data?: Submission[], error?: string}} */
  const { data: list, error } = useLive(`ui/submissions?${query}`, "submissions", 1000);
  /** @type {Account[]} */
  const accounts = useLive("ui/host/accounts", "state").data ?? [];
  /** @type {TeamDetail[]} */
  const entered = useLive(state.site && "ui/teams", "state").data ?? [];
  const problems = state.problems.map((each) => [each.id, `${each.label}. ${each.name}`]);
  /** @type {(name: string, value: string) => void} */
  const choose = (name, value) => setFilters({ ...filters, before: "", [name]: value });
  return html`<div class="page stack">
    <header class="row between">
      <h1>All submissions</h1>
      <div class="row">
        <${Filter} name="team" filters=${filters} choices=${listTeams(accounts, entered)}
          onChoose=${choose} />
        <${Filter} name="problem" filters=${filters} choices=${problems} onChoose=${choose} />
        <${Filter} name="verdict" filters=${filters} choices=${VERDICTS} onChoose=${choose} />
      </div>
    </header>
    <section class="card flush">
      ${!list && html`<${Loading} error=${error} />`}
      ${list?.length === 0 && html`<${Empty}>No submissions to show.<//>`}
      ${!!list?.length &&
        html`<${SubmissionTable} state=${state} list=${list} hasTeams hasProblems />`}
    </section>
    <div class="row end">
      ${filters.before && html`<button onClick=${() => choose("before", "")}>Newest</button>`}
      ${list?.length === PAGE_SIZE && html`
        <button onClick=${() => choose("before", String(list[PAGE_SIZE - 1].id))}>Older</button>`}
    </div>
  </div>`;
}
