// A verdict in detail: what its author may see, and the whole of it for a host.

import { formatTime, formatUsage } from "../lib/format.js";
import { html, useState } from "../lib/preact.js";
import { CompilerLog, Fields, Pill } from "./widgets.js";

/** @param {{test: TestFeedback}} props */
function TestRow({ test }) {
  return html`<tr>
    <td><${Pill} code=${test.code}>${test.words}<//></td>
    <td class="wide">
      ${test.title}
      <p class="faint">${test.detail}</p>
      ${test.hint && html`<p>Hint: ${test.hint}</p>`}
      <${Fields} fields=${test.fields} />
    </td>
    <td class="number">${test.points && `${test.points.earned} / ${test.points.most}`}</td>
    <td class="number optional faint">${test.cpu_ms !== undefined && `${test.cpu_ms} ms`}</td>
  </tr>`;
}

/** @param {{view: Feedback, hidesTests?: boolean}} props */
export function FeedbackView({ view, hidesTests }) {
  const [showsAll, setShowsAll] = useState(false);
  const tests = view.tests.filter((test) => showsAll || !view.is_long || !test.passed);
  return html`
    <p class="sentence">${view.message}</p>
    <${CompilerLog} log=${view.log} />
    <p class="row">${view.groups.map((group) =>
      html`<${Pill} code=${group.code ?? (group.earned < group.most ? "WA" : "AC")}>
        ${group.title}: ${group.earned} / ${group.most}
      <//>`)}</p>
    ${view.is_long && html`<label class="check">
      <input type="checkbox" checked=${showsAll} onChange=${() => setShowsAll(!showsAll)} />
      Show the tests that passed too
    </label>`}
    ${tests.length > 0 && html`<table class="tests"><tbody>
      ${tests.map((test) => html`<${TestRow} test=${test} />`)}
    </tbody></table>`}
    ${hidesTests && html`<p class="faint">
      The tests are not shown while a contest with this problem runs.
    </p>`}
    ${view.secret && html`<p class="faint">
      It passed ${view.secret.good} of the ${view.secret.all} secret tests that were run.
    </p>`}`;
}

/** @param {{view: Feedback, hidesTests: boolean}} props */
export function FeedbackCard(props) {
  return html`<section class="card feedback">
    <h2>Result</h2>
    <${FeedbackView} ...${props} />
  </section>`;
}

/** @param {{refused: RefusedVerdict}} props */
export function RefusedCard({ refused }) {
  return html`<section class="card full">
    <header class="row between"><h2>Not judged</h2><small>Only hosts see this</small></header>
    <pre class="box">${refused.message}</pre>
    <p class="faint">It costs the team nothing. Mend the cause, and then rejudge it.</p>
  </section>`;
}

/** @param {{full: FullVerdict, history: SubmissionDetail["history"]}} props */
export function FullVerdictCard({ full, history = [] }) {
  const setting = [
    full.compile.toolchain, `isolation: ${full.isolation}`, full.worker && `worker: ${full.worker}`,
  ].filter(Boolean);
  return html`<section class="card full">
    <header class="row between"><h2>Full detail</h2><small>Only hosts see this</small></header>
    ${full.judge_message && html`<pre class="box">${full.judge_message}</pre>`}
    <p class="faint">${setting.join(" · ")}</p>
    ${history.length > 0 && html`<p class="row earlier">Judged before: ${history.map((each) =>
      html`<${Pill} code=${each.verdict}>${each.verdict} at ${formatTime(each.time_ms)}<//>`)}</p>`}
    <div class="scroll tall"><table class="tests"><tbody>
      ${full.tests.map((test) => html`<tr>
        <td><${Pill} code=${test.verdict}>${test.verdict}<//></td>
        <td class="wide">
          ${test.name}
          <p class="faint lines">
            ${test.verdict !== "AC" && (test.judge_message || test.message)}
          </p>
        </td>
        <td class="number faint">${formatUsage(test.cpu_ms, test.memory_kib)}</td>
      </tr>`)}
    </tbody></table></div>
    <details>
      <summary>The verdict as JSON</summary>
      <pre class="box">${JSON.stringify(full, null, 2)}</pre>
    </details>
  </section>`;
}
