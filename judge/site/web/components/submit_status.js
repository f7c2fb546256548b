// What came of pressing Submit, or why Run was refused, right under those buttons.

import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { Confirm } from "./dialog.js";
import { languageName } from "./submission_table.js";
import { Failure, JudgeErrorNotice, Verdict } from "./widgets.js";

/**
 * @typedef {object} StatusProps
 * @property {State} state
 * @property {string} error
 * @property {import("../lib/submit.js").Receipt | null} receipt
 * @property {Submission[]} submissions the team's, which are kept current
 * @property {() => Promise<void>} onSubmitAnother
 */

/** @param {StatusProps & {receipt: import("../lib/submit.js").Receipt}} props */
function ReceiptView({ state, receipt, submissions, onSubmitAnother }) {
  const { id, language } = receipt.submission;
  const submission = submissions.find((each) => each.id === id) ?? receipt.submission;
  return html`
    <div class="row receipt">
      <span>
        ${receipt.isRepeat ? "This code was already submitted as " : "Submitted as "}
        <a href=${link("submissions", id)}>#${id}</a>, in ${languageName(state, language)}
      </span>
      <${Verdict} submission=${submission} contest=${state.contest} />
      ${receipt.isRepeat && html`<${Confirm} label="Submit it again" kind="quiet small"
        title="Submit the same code again?" act=${onSubmitAnother}>
        <p>It counts as another try.</p>
      <//>`}
    </div>
    ${submission.verdict === "JE" && html`<${JudgeErrorNotice} />`}`;
}

/** @param {StatusProps} props */
export function SubmitStatus(props) {
  const { error, receipt } = props;
  /** @type {{current: HTMLElement}} */
  const area = useRef();
  useLayoutEffect(() => {
    if (error || receipt) {
      area.current.scrollIntoView({ block: "nearest" });
    }
  }, [error, receipt]);
  return html`<div class="submit-status" ref=${area} role="status">
    <${Failure} text=${error} />
    ${receipt && !error && html`<${ReceiptView} ...${props} />`}
  </div>`;
}
