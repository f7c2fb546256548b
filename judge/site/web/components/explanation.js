// Why a submission fails: a small input, the faulty line, or how its time grows.

import { useAction } from "../lib/action.js";
import { post } from "../lib/api.js";
import { html, useState } from "../lib/preact.js";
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

/** @param {{explanation: Explanation}} props */
function ExplanationView({ explanation: { fault, fields, growth, notes } }) {
  return html`
    ${fault && html`<${FaultView} fault=${fault} />`}
    ${fields && html`<h3>An input on which it fails</h3><${Fields} fields=${fields} />`}
    ${growth && html`<${GrowthView} growth=${growth} />`}
    ${!fault && !fields && !growth && html`<p>The search found nothing to show.</p>`}
    ${notes.map((note) => html`<p class="faint sentence">${note}</p>`)}`;
}

/** @param {{id: number}} props */
export function ExplanationCard({ id }) {
  const [explanation, setExplanation] = useState(/** @type {Explanation | null} */ (null));
  const { isBusy, error, run } = useAction();
  const explain = () => run(() => post(`ui/submissions/${id}/explain`).then(setExplanation));
  return html`<section class="card explanation" aria-live="polite">
    <h2>Why does it fail?</h2>
    ${explanation
      ? html`<${ExplanationView} explanation=${explanation} />`
      : html`<div class="row between">
          <span class="faint">
            The judge looks for a small failing input, the faulty line, or how the time grows.
          </span>
          <button class="primary" aria-busy=${isBusy} onClick=${explain}>Explain</button>
        </div>`}
    <${Failure} text=${error} />
  </section>`;
}
