// Handing in: the question before it, sending it once, and the receipt.

import { useAction } from "../../lib/action.js";
import { RequestError, get } from "../../lib/api.js";
import { nowMs } from "../../lib/clock.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { encodeFiles } from "../../lib/sources.js";
import { postOnce } from "../../lib/submit.js";
import { Dialog } from "../../components/dialog.js";
import { Failure } from "../../components/widgets.js";
import { assignmentPath, reload } from "../requests.js";
import { formatPercent } from "../scores.js";
import { isPastDue } from "./assignment_list.js";
import { ReceiptFacts } from "./attempts.js";

const RETRY_MS = 2000;
const MOST_RETRY_MS = 30000;

/** @typedef {{files: File[], isAnother?: boolean, onTaken?: () => void}} Work */

/** @param {StudentAssignment} assignment */
function listWarnings({ penalty_percent: percent, attempts_left: left, ...assignment }) {
  const replaces = percent > 0 && !assignment.best_counts && assignment.attempts.length > 0;
  return [
    percent > 0 && `It is late: this attempt loses ${formatPercent(percent)} of its mark.`,
    replaces && "It counts in place of your earlier work on the same tasks, even if it earns less.",
    left === 1 && "This is your last attempt.",
  ].flatMap((each) => each || []);
}

/** @type {(scope: string[], assignment: StudentAssignment, onSent: () => void) => HandIn} */
export function useHandIn(scope, assignment, onSent) {
  const path = assignmentPath(assignment.course.id, assignment.id);
  const action = useAction();
  const [question, setQuestion] = useState(/** @type {HandIn["question"]} */ (null));
  const [receipt, setReceipt] = useState(/** @type {HandIn["receipt"]} */ (null));
  const [isRetrying, setRetrying] = useState(false);

  /**
   * It stops at the due time, so that nothing is made late without a question.
   * @type {(body: object, isAnother: boolean) => ReturnType<typeof postOnce>}
   */
  async function postUntilAnswered(body, isAnother) {
    const dueMs = isPastDue(assignment) ? null : assignment.due_ms;
    const endMs = Math.min(nowMs() + MOST_RETRY_MS, dueMs ?? Infinity);
    for (;;) {
      try {
        return await postOnce([...scope, "last sent"], `${path}/attempts`, body, isAnother);
      } catch (error) {
        if (!(error instanceof RequestError) || !error.isTemporary || error.status === 429) {
          throw error;
        }
        if (nowMs() + RETRY_MS > endMs) {
          throw new Error(`there is no receipt yet, because ${error.message}. ` +
            "Handing in the same files again cannot use a second attempt.");
        }
      }
      setRetrying(true);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  /** @param {Work} work */
  async function send(work) {
    const files = await encodeFiles(work.files, assignment.max_upload_kib);
    const { reply, isRepeat } = await postUntilAnswered({ files }, Boolean(work.isAnother))
      .finally(() => {
        setRetrying(false);
        reload(path);
      });
    work.onTaken?.();
    setReceipt({ attempt: reply, isRepeat, work });
    onSent();
  }
  return {
    isBusy: action.isBusy,
    error: action.error,
    isRetrying,
    question,
    receipt,
    start: (makeWork) => action.run(async () => {
      setReceipt(null);
      const work = makeWork();
      // The penalty may have grown since the page last asked.
      const warnings = listWarnings(isPastDue(assignment) ? await get(path) : assignment);
      await (warnings.length > 0 ? setQuestion({ work, warnings }) : send(work));
    }),
    confirm: (work) => action.run(() => send(work)),
    dismiss: () => setQuestion(null),
  };
}

/**
 * @typedef {object} HandIn
 * @property {boolean} isBusy
 * @property {string} error
 * @property {boolean} isRetrying
 * @property {{work: Work, warnings: string[]} | null} question
 * @property {{attempt: ListedAttempt, isRepeat: boolean, work: Work} | null} receipt
 * @property {(makeWork: () => Work) => void} start
 * @property {(work: Work) => void} confirm
 * @property {() => void} dismiss
 */

/** @param {{assignment: StudentAssignment, handIn: HandIn}} props */
export function HandInStatus({ assignment, handIn }) {
  const { error, receipt, question, isRetrying } = handIn;
  /** @type {{current: HTMLElement}} */
  const area = useRef();
  useLayoutEffect(() => {
    if (error || receipt || isRetrying) {
      area.current.scrollIntoView({ block: "nearest" });
    }
  }, [error, receipt, isRetrying]);
  return html`
    <div class="hand-in-status" ref=${area} role="status">
      <${Failure} text=${error} />
      ${isRetrying && html`<p class="notice JE">No answer from the server yet. Trying again…</p>`}
      ${receipt && html`<section class="card stack receipt ${receipt.isRepeat ? "JE" : "AC"}">
        <h2>
          ${receipt.isRepeat ? "These files were already handed in" : "Handed in"}
          ${` as attempt ${receipt.attempt.number}`}
        </h2>
        <${ReceiptFacts} assignment=${assignment} attempt=${receipt.attempt} />
        ${receipt.isRepeat && html`<p class="row between">
          No new attempt was made.
          <button onClick=${() => handIn.start(() => ({ ...receipt.work, isAnother: true }))}>
            Hand them in again
          </button>
        </p>`}
      </section>`}
    </div>
    ${question && html`<${Dialog} label="Hand in" title="Hand in now?" onClose=${handIn.dismiss}
      act=${async () => handIn.confirm(question.work)}>
      ${question.warnings.map((warning) => html`<p>${warning}</p>`)}
    <//>`}`;
}
