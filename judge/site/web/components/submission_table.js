// A table of submissions.

import { formatSpan, formatTime } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { ProblemLink, Verdict } from "./widgets.js";

/** @type {(contest: Contest, submission: Submission) => string} */
export function describeWhen(contest, submission) {
  return submission.counts && !contest.is_practice
    ? formatSpan(submission.contest_ms)
    : formatTime(submission.time_ms);
}

/** @type {(state: State, id: string) => string} */
export function languageName(state, id) {
  return state.languages.find((each) => each.id === id)?.name ?? id;
}

/** @param {{state: State, list: Submission[], hasTeams?: boolean, hasProblems?: boolean}} props */
export function SubmissionTable({ state, list, hasTeams, hasProblems }) {
  return html`<div class="scroll"><table class="submissions ${hasProblems ? "folding" : ""}">
    <thead><tr>
      <th>Submission</th>
      <th>When</th>
      ${hasTeams && html`<th>Team</th>`}
      ${hasProblems && html`<th>Problem</th>`}
      <th class="optional">Language</th>
      <th>Verdict</th>
      <th class="number optional">Time</th>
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
      <td class="number optional faint">
        ${each.verdict && each.verdict !== "CE" && `${Math.ceil(each.cpu_ms ?? 0)} ms`}
      </td>
    </tr>`)}</tbody>
  </table></div>`;
}
