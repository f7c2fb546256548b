// What checking a problem has found.

import { formatTime, plural } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { Pill } from "./widgets.js";

/** @param {CheckReport} check */
function countErrors({ errors, submissions }) {
  return errors.length + submissions.filter((each) => each.mismatch).length;
}

/** @param {{check: CheckReport | null}} props */
export function CheckSummary({ check }) {
  if (!check) {
    return html`<${Pill} code="none">not checked<//>`;
  }
  if (!check.passed) {
    return html`<${Pill} code="WA">${plural(countErrors(check), "error")}<//>`;
  }
  const count = check.warnings.length + check.skipped.length;
  return count > 0
    ? html`<${Pill} code="TLE">${plural(count, "warning")}<//>`
    : html`<${Pill} code="AC">checked<//>`;
}

/** @param {{submissions: CheckReport["submissions"]}} props */
function Solutions({ submissions }) {
  return submissions.length > 0 && html`<div class="scroll"><table class="solutions">
    <thead><tr><th>Solution</th><th>Expected</th><th>Got</th></tr></thead>
    <tbody>${submissions.map(({ name, expected, verdict, mismatch, reason }) => html`<tr>
      <td>${name}</td>
      <td>${expected}</td>
      <td>
        <${Pill} code=${mismatch ? "WA" : "AC"}>${verdict}<//> ${mismatch}
        ${reason && html`<pre class="box">${reason}</pre>`}
      </td>
    </tr>`)}</tbody>
  </table></div>`;
}

/** @param {{check: CheckReport}} props */
export function CheckFindings({ check }) {
  const limit = check.time_limit;
  return html`<div class="stack findings">
    ${check.errors.map((text) => html`<p class="notice WA">${text}</p>`)}
    ${check.warnings.map((text) => html`<p class="notice TLE">${text}</p>`)}
    ${check.skipped.map((text) => html`<p class="notice none">Skipped: ${text}</p>`)}
    <${Solutions} submissions=${check.submissions} />
    <small>
      Checked at ${formatTime(check.checked_ms)}.
      ${limit && ` The time limit is ${limit.cpu_ms / 1000} s.`}
      ${limit?.source === "derived" && " It was derived from these solutions, on this machine."}
    </small>
  </div>`;
}
