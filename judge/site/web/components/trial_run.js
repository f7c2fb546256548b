// The result of a run on the samples or on the user's own input.

import { formatUsage } from "../lib/format.js";
import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { CompilerLog, Fields, Pill } from "./widgets.js";

/** @param {{run: TrialRun, isOpen: boolean}} props */
function Run({ run, isOpen }) {
  const fields = [
    { label: "Code", text: run.test_code },
    { label: "Input", text: run.input || null },
    { label: "Expected", text: run.expected },
    { label: "Your output", text: run.output === "" ? "(nothing)" : run.output },
    { label: "Messages", text: run.errors || null },
  ];
  return html`<details class="run" open=${isOpen}>
    <summary>
      <${Pill} code=${run.code}>${run.words}<//>
      <span class="grow">${run.name}</span>
      <small>${formatUsage(run.cpu_ms, run.memory_kib)}</small>
    </summary>
    <p class="faint">${run.detail}</p>
    <${Fields} fields=${fields.filter((field) => typeof field.text === "string")} />
  </details>`;
}

/** @param {{trial: Trial}} props */
export function TrialResult({ trial }) {
  /** @type {{current: HTMLElement}} */
  const card = useRef();
  useLayoutEffect(() => card.current.scrollIntoView({ block: "nearest" }), []);
  const failed = trial.runs.find((run) => run.code !== "AC");
  const opened = failed ?? (trial.runs.length === 1 ? trial.runs[0] : null);
  return html`<section class="card trial" ref=${card} role="status">
    <header class="row between">
      <h2>Trial run <${Pill} code=${trial.code}>${trial.words}<//></h2>
      <small>Not a submission: no penalty</small>
    </header>
    ${trial.runs.length === 0 && html`<p class="sentence">${trial.message}</p>`}
    <${CompilerLog} log=${trial.log} />
    ${trial.runs.map((run) => html`<${Run} run=${run} isOpen=${run === opened} />`)}
  </section>`;
}
