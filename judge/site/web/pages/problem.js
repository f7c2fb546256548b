// One problem: its statement beside the editor.

import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { OutputUpload } from "../components/output_upload.js";
import { SubmissionTable } from "../components/submission_table.js";
import { StatementCard } from "../components/statement_card.js";
import { Balloon, Failure, Loading } from "../components/widgets.js";
import { SolutionEditor } from "../components/solution_editor.js";

/** @param {{state: State, problem: ProblemDetail, submissions: Submission[]}} props */
function SolutionColumn({ state, problem, submissions }) {
  const table = submissions.length > 0 &&
    html`<section class="card flush" aria-label="Your submissions">
      <${SubmissionTable} state=${state} list=${submissions}
        hasEditButtons=${!problem.is_output_only} />
    </section>`;
  if (problem.is_output_only) {
    return html`<div class="stack">
      <${OutputUpload} key=${problem.id} state=${state} problem=${problem}
        submissions=${submissions} />
      ${table}
    </div>`;
  }
  const languages = state.languages.filter((each) => problem.languages.includes(each.id));
  if (languages.length === 0) {
    return html`<${Failure} text="none of this problem's languages is installed" />`;
  }
  return html`<${SolutionEditor} state=${state} problem=${problem} languages=${languages}
    submissions=${submissions}>${table}<//>`;
}

/** @param {{state: State, id: string, own?: Submission[]}} props */
export function ProblemPage({ state, id, own = [] }) {
  const path = `ui/problems/${encodeURIComponent(id)}`;
  const { data: problem, error } = useLive(path, "state");
  const isLibrary = state.contest.origin === "library";
  return html`
    <nav class="row problem-tabs" aria-label="Problems">
      ${!isLibrary && state.problems.map((each) => html`
        <a href=${link("problems", each.id)} aria-current=${each.id === id ? "page" : undefined}>
          <${Balloon} problem=${each} /><span class="optional">${each.name}</span>
          ${own.some((sent) => sent.problem === each.id && sent.verdict === "AC") &&
            html`<span class="tick" role="img" aria-label="accepted">✓</span>`}
        </a>`)}
    </nav>
    ${problem
      ? html`<div class="workspace">
          <${StatementCard} problem=${problem} folder=${path}>
            <h1>${!isLibrary && `${problem.label}. `}${problem.name}</h1>
          <//>
          <${SolutionColumn} state=${state} problem=${problem}
            submissions=${own.filter((each) => each.problem === id)} />
        </div>`
      : html`<${Loading} error=${error} />`}`;
}
