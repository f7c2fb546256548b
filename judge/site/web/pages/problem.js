// One problem: its statement beside the editor.

import { useLive } from "../lib/live.js";
import { html, useState } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { Copyable } from "../components/copyable.js";
import { SubmissionTable } from "../components/submission_table.js";
import { StatementView } from "../components/statement.js";
import { Balloon, Failure, Loading, Pill } from "../components/widgets.js";
import { SolutionEditor } from "../components/solution_editor.js";

/** @param {{sample: Sample, number: number}} props */
function SampleView({ sample, number }) {
  return html`<div class="sample">
    ${sample.interaction
      ? html`<${Copyable} title="Sample interaction ${number}" text=${sample.interaction} />`
      : html`
          ${sample.code && html`<${Copyable} title="Sample code ${number}" text=${sample.code} />`}
          ${(!sample.code || sample.input) &&
            html`<${Copyable} title="Sample input ${number}" text=${sample.input ?? ""} />`}
          <${Copyable} title="Sample output ${number}" text=${sample.answer ?? ""} />`}
  </div>`;
}

/** @param {{names: string[], folder: string}} props the folder's address ends in a slash */
function Attachments({ names, folder }) {
  return names.length > 0 && html`<p class="row attachments">
    <b>Attachments</b>
    ${names.map((name) => html`<a class="button" download=${name.split("/").pop()}
      href=${folder + encodeURIComponent(name)}>${name}</a>`)}
  </p>`;
}

/** @param {{problem: ProblemDetail, hasLabel: boolean}} props */
function StatementCard({ problem, hasLabel }) {
  const [wantsEditorial, setWantsEditorial] = useState(false);
  const editorial = wantsEditorial && problem.editorial;
  const folder = `ui/problems/${encodeURIComponent(problem.id)}`;
  return html`<article class="card statement">
    <header class="row between">
      <h1>${hasLabel && `${problem.label}. `}${problem.name}</h1>
      ${problem.editorial && html`<div class="switch">
        <button aria-pressed=${!editorial} onClick=${() => setWantsEditorial(false)}>
          Statement
        </button>
        <button aria-pressed=${!!editorial} onClick=${() => setWantsEditorial(true)}>
          Editorial
        </button>
      </div>`}
    </header>
    <p class="row">
      <${Pill} code="none">Time limit ${problem.seconds} s<//>
      <${Pill} code="none">Memory ${problem.memory_mib} MiB<//>
      ${problem.is_interactive && html`<${Pill} code="pending">Interactive<//>`}
    </p>
    ${editorial
      ? html`<${StatementView} statement=${editorial} folder="${folder}/editorial/" />`
      : html`
          ${problem.statement
            ? html`<${StatementView} statement=${problem.statement} folder="${folder}/files/" />`
            : html`<p class="faint">This problem comes without a statement.</p>`}
          <${Attachments} names=${problem.attachments} folder="${folder}/attachments/" />
          ${problem.samples.map((sample, index) =>
            html`<${SampleView} sample=${sample} number=${index + 1} />`)}`}
  </article>`;
}

/** @param {{state: State, problem: ProblemDetail, submissions: Submission[]}} props */
function SolutionColumn({ state, problem, submissions }) {
  const languages = state.languages.filter((each) => problem.languages.includes(each.id));
  if (languages.length === 0) {
    return html`<${Failure} text="none of this problem's languages is installed" />`;
  }
  return html`<${SolutionEditor} state=${state} problem=${problem} languages=${languages}
    submissions=${submissions}>
    ${submissions.length > 0 && html`<section class="card flush" aria-label="Your submissions">
      <${SubmissionTable} state=${state} list=${submissions} hasEditButtons />
    </section>`}
  <//>`;
}

/** @param {{state: State, id: string, own?: Submission[]}} props */
export function ProblemPage({ state, id, own = [] }) {
  const { data: problem, error } = useLive(`ui/problems/${encodeURIComponent(id)}`, "state");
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
          <${StatementCard} problem=${problem} hasLabel=${!isLibrary} />
          <${SolutionColumn} state=${state} problem=${problem}
            submissions=${own.filter((each) => each.problem === id)} />
        </div>`
      : html`<${Loading} error=${error} />`}`;
}
