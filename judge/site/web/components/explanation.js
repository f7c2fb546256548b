// Why a submission fails: a small input, the faulty line, or how its time grows.

import { useAction } from "../lib/action.js";
import { post } from "../lib/api.js";
import { openInEditor } from "../lib/editor_request.js";
import { html } from "../lib/preact.js";
import { accountKey, useStored } from "../lib/storage.js";
import { Failure, Fields } from "./widgets.js";

/** @param {{fault: Fault}} props */
function FaultView({ fault }) {
  return html`
    <h3 class="sentence">${fault.headline}</h3>
    ${fault.source && html`<pre class="box">
      <span class="line faulty" data-number=${fault.line}>${fault.source}</span>
    </pre>`}
    ${fault.detail && html`<p><code>${fault.detail}</code></p>`}
    <p>${fault.meaning}</p>`;
}

/** @param {{growth: Growth}} props */
function GrowthView({ growth }) {
  return html`
    <h3>How its time grows</h3>
    <p class="lines">${growth.summary}</p>
    <div class="scroll" hidden=${growth.is_bare}><table><tbody>
      <tr>
        <th>${growth.measure}</th>
        ${growth.times.map((point) => html`<td class="number">${point.size}</td>`)}
      </tr>
      <tr>
        <th>time, ms</th>
        ${growth.times.map((point) =>
          html`<td class="number">${point.stopped && "over "}${point.cpu_ms}</td>`)}
      </tr>
    </tbody></table></div>`;
}

/** @param {{explanation: Explanation, submission?: SubmissionDetail}} props */
export function ExplanationView({ explanation, submission }) {
  const { fault, fields, test, input, growth, notes } = explanation;
  return html`
    ${fault && html`<${FaultView} fault=${fault} />`}
    ${fields && html`
      <h3>${test ? `The test on which it fails: ${test}` : "An input on which it fails"}</h3>
      <${Fields} fields=${fields} />`}
    ${input !== undefined && submission && html`<p>
      <button onClick=${() => openInEditor({ submission, input })}>Run this input</button>
    </p>`}
    ${growth && html`<${GrowthView} growth=${growth} />`}
    ${!fault && !fields && !growth && html`<p>The search found nothing to show.</p>`}
    ${notes.map((note) => html`<p class="faint sentence">${note}</p>`)}`;
}

/** @param {{state: State, submission: SubmissionDetail}} props */
export function ExplanationCard({ state, submission }) {
  const { id, time_ms: timeMs, verdict } = submission;
  const key = accountKey(state, "explanation", `${id} ${timeMs} ${verdict}`);
  const [explanation, setExplanation] =
    useStored(key, /** @type {Explanation | null} */ (null), "sessionStorage");
  const { isBusy, error, run } = useAction();
  const explain = () => run(() => post(`ui/submissions/${id}/explain`).then(setExplanation));
  return html`<section class="card explanation" aria-live="polite">
    <header class="row between">
      <h2>Why does it fail?</h2>
      ${explanation &&
        html`<button class="quiet" aria-busy=${isBusy} onClick=${explain}>Search again</button>`}
    </header>
    ${explanation
      ? html`<${ExplanationView} explanation=${explanation} submission=${submission} />`
      : html`<div class="row between">
          <span class="faint">
            The judge looks for a small failing input, the faulty line, or how the time grows.
          </span>
          <button class="primary" aria-busy=${isBusy} onClick=${explain}>Explain</button>
        </div>`}
    <${Failure} text=${error} />
  </section>`;
}
