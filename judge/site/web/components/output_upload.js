// Where the outputs for an output-only problem are chosen and submitted.

import { useAction } from "../lib/action.js";
import { plural } from "../lib/format.js";
import { html, useState } from "../lib/preact.js";
import { encodeFile } from "../lib/sources.js";
import { submitOnce } from "../lib/submit.js";
import { UploadButton } from "./editor_controls.js";
import { SubmitStatus } from "./submit_status.js";

/** @param {{state: State, problem: ProblemDetail, submissions: Submission[]}} props */
export function OutputUpload({ state, problem, submissions }) {
  const [chosen, setChosen] = useState(/** @type {File[]} */ ([]));
  const [receipt, setReceipt] = useState(
    /** @type {import("../lib/submit.js").Receipt | null} */ (null));
  const submitting = useAction();
  const submit = (isAnother = false) => submitting.run(async () => {
    const body = { problem: problem.id, files: await Promise.all(chosen.map(encodeFile)) };
    setReceipt(await submitOnce(state, body, isAnother, "ui/outputs"));
  });
  return html`<section class="card flush solution" aria-label="Your outputs">
    <div class="uploads">
      <p>
        Download the inputs from the attachments. For each <code>NAME.in</code>, send its output
        as <code>NAME.out</code>, loose or in a zip.
      </p>
      <p class="faint">Each submission is judged alone, so send all your outputs every time.</p>
      ${chosen.map((file) =>
        html`<p><code>${file.name}</code> <small>${plural(file.size, "byte")}</small></p>`)}
    </div>
    <div class="row between toolbar">
      <${UploadButton} onChoose=${setChosen} />
      <button class="primary" disabled=${chosen.length === 0} aria-busy=${submitting.isBusy}
        onClick=${() => submit()}>Submit</button>
    </div>
    <${SubmitStatus} state=${state} error=${submitting.error} receipt=${receipt}
      submissions=${submissions} onSubmitAnother=${() => submit(true)} />
  </section>`;
}
