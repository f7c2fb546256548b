// A table of submissions.

import { get } from "../lib/api.js";
import { openInEditor } from "../lib/editor_request.js";
import { OUTPUT_FILES } from "../lib/sources.js";
import { formatSpan, formatTime } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { toast } from "./toasts.js";
import { ProblemLink, Verdict } from "./widgets.js";

/** @type {(contest: Contest, submission: Submission) => string} */
export function describeWhen(contest, submission) {
  return submission.counts && !contest.is_practice
    ? formatSpan(submission.contest_ms)
    : formatTime(submission.time_ms);
}

/** @type {(state: State, id: string) => string} */
export function languageName(state, id) {
  return state.languages.find((each) => each.id === id)?.name ??
    (id === OUTPUT_FILES ? "Output files" : id);
}

/** @param {{id: number}} props */
function EditButton({ id }) {
  const edit = () => get(`ui/submissions/${id}`).then(
    (submission) => openInEditor({ submission }), (error) => toast(error.message, "WA"));
  return html`<button class="quiet small" aria-label="Edit submission ${id}" onClick=${edit}>
    Edit
  </button>`;
}

/** @param {Submission} submission */
function hasCpuTime({ verdict, cpu_ms: cpuMs }) {
  return cpuMs !== null && ![null, "CE", "JE"].includes(verdict);
}

/**
 * @param {object} props
 * @param {State} props.state
 * @param {Submission[]} props.list
 * @param {boolean} [props.hasTeams]
 * @param {boolean} [props.hasProblems]
 * @param {boolean} [props.hasEditButtons]
 */
export function SubmissionTable({ state, list, hasTeams, hasProblems, hasEditButtons }) {
  const hasTimes = list.some(hasCpuTime);
  return html`<div class="scroll"><table class="submissions ${hasProblems ? "folding" : ""}">
    <thead><tr>
      <th>Submission</th>
      <th>When</th>
      ${hasTeams && html`<th>Team</th>`}
      ${hasProblems && html`<th>Problem</th>`}
      <th class="optional">Language</th>
      <th>Verdict</th>
      ${hasTimes && html`<th class="number optional">Time</th>`}
      ${hasEditButtons && html`<td />`}
    </tr></thead>
    <tbody>${list.map((each) => html`<tr key=${each.id}>
      <td><a class="id" href=${link("submissions", each.id)}>#${each.id}</a></td>
      <td class="when">
        ${describeWhen(state.contest, each)}${!each.counts && html` <small>unranked</small>`}
      </td>
      ${hasTeams && html`<td class="name">${each.author}</td>`}
      ${hasProblems &&
        html`<td class="subject"><${ProblemLink} state=${state} id=${each.problem} /></td>`}
      <td class="optional">${languageName(state, each.language)}</td>
      <td class="verdict"><a href=${link("submissions", each.id)} tabindex="-1">
        <${Verdict} submission=${each} contest=${state.contest} />
      </a></td>
      ${hasTimes && html`<td class="number optional faint">
        ${hasCpuTime(each) && `${Math.ceil(each.cpu_ms ?? 0)} ms`}
      </td>`}
      ${hasEditButtons && html`<td class="number edit"><${EditButton} id=${each.id} /></td>`}
    </tr>`)}</tbody>
  </table></div>`;
}
