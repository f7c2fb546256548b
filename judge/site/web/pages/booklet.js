// All the problems on one page, for printing: a cover, and then each on a sheet of its own.

import { describeRules, formatSpan, plural } from "../lib/format.js";
import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { StatementCard } from "../components/statement_card.js";
import { Loading } from "../components/widgets.js";

/** @param {{state: State}} props */
function Cover({ state: { contest, problems } }) {
  const start = contest.start_ms && new Date(contest.start_ms);
  return html`<section class="card cover">
    <h1>${contest.name}</h1>
    ${start && html`<p>${start.toLocaleDateString(undefined, { dateStyle: "long" })}</p>`}
    <p>
      ${plural(problems.length, "problem")}
      ${!contest.is_practice && ` in ${formatSpan(contest.duration_ms)}`}
    </p>
    <ol>
      ${problems.map((each) => html`<li key=${each.id}><b>${each.label}</b> ${each.name}</li>`)}
    </ol>
    <p>${describeRules(contest)}</p>
  </section>`;
}

/** @param {{listed: Problem}} props */
function BookletProblem({ listed }) {
  const path = `ui/problems/${encodeURIComponent(listed.id)}`;
  /** @type {{data?: ProblemDetail, error?: string}} */
  const { data: problem, error } = useLive(path, "state");
  const heading = html`<h1>${listed.label}. ${listed.name}</h1>`;
  if (!problem) {
    return html`<article class="card statement">${heading}<${Loading} error=${error} /></article>`;
  }
  return html`<${StatementCard} problem=${{ ...problem, editorial: null }} folder=${path}>
    ${heading}
  <//>`;
}

/** @param {{state: State}} props */
export function BookletPage({ state }) {
  return html`<div class="page narrow stack booklet">
    <header class="row between">
      <p class="faint">Each problem begins on a new sheet.</p>
      <button class="primary" onClick=${() => print()}>Print</button>
    </header>
    <${Cover} state=${state} />
    ${state.problems.map((each) => html`<${BookletProblem} key=${each.id} listed=${each} />`)}
  </div>`;
}
