// A problem as its solver reads it: the limits, the statement, attachments and samples.

import { html, useState } from "../lib/preact.js";
import { Copyable } from "./copyable.js";
import { StatementView } from "./statement.js";
import { Pill } from "./widgets.js";

/**
 * In the file, "<" begins a line that the program reads, and ">" one that it writes.
 * @param {{text: string}} props
 */
function Interaction({ text }) {
  /** @param {string} line */
  function row(line) {
    const said = html`<td><pre>${line.slice(1)}</pre></td>`;
    if (line.startsWith("<")) {
      return html`<tr>${said}<td /></tr>`;
    }
    if (line.startsWith(">")) {
      return html`<tr><td />${said}</tr>`;
    }
    const note = line === "---" ? "The program is run again" : line;
    return html`<tr><td colspan="2">${note}</td></tr>`;
  }
  return html`<table class="interaction">
    <thead><tr><th>Your program reads</th><th>Your program writes</th></tr></thead>
    <tbody>${text.split(/\r?\n/).filter(Boolean).map(row)}</tbody>
  </table>`;
}

/** @param {{sample: Sample, number: number}} props */
function SampleView({ sample, number }) {
  return html`<div class="sample">
    ${sample.interaction
      ? html`<${Copyable} title="Sample interaction ${number}" text=${sample.interaction}>
          <${Interaction} text=${sample.interaction} />
        <//>`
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

/**
 * @param {object} props
 * @param {Omit<ProblemDetail, "id" | "label">} props.problem
 * @param {string} props.folder the address under which its files are
 * @param {View} props.children the heading
 */
export function StatementCard({ problem, folder, children }) {
  const [wantsEditorial, setWantsEditorial] = useState(false);
  const editorial = wantsEditorial && problem.editorial;
  return html`<article class="card statement">
    <header class="row between">
      ${children}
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
      ${problem.is_output_only ? html`<${Pill} code="pending">Output only<//>` : html`
        <${Pill} code="none">Time limit ${problem.seconds} s<//>
        <${Pill} code="none">Memory ${problem.memory_mib} MiB<//>`}
      ${problem.input_file && html`<${Pill} code="pending">Read the file ${problem.input_file}<//>`}
      ${problem.output_file &&
        html`<${Pill} code="pending">Write the file ${problem.output_file}<//>`}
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
