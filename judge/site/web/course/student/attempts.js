// The attempts: their list, and one attempt's receipt, feedback and files.

import { useAction } from "../../lib/action.js";
import { plural } from "../../lib/format.js";
import { html, useEffect } from "../../lib/preact.js";
import { FeedbackView } from "../../components/feedback.js";
import { Failure, Loading, Pill } from "../../components/widgets.js";
import { CommentView, CommentedCode } from "../commented_code.js";
import { assignmentPath, reload, usePolled } from "../requests.js";
import { formatMark } from "../scores.js";
import { TaskExplanation } from "../task_explanation.js";
import { formatCourseTime } from "../time.js";
import { titleOfTask } from "./wording.js";

/** @typedef {{assignment: StudentAssignment, query: string}} PageProps `query` names a student */

/** @param {{assignment: StudentAssignment, attempt: ListedAttempt}} props */
function AttemptTime({ assignment, attempt }) {
  const { time_ms: timeMs } = attempt;
  const time = timeMs && formatCourseTime(timeMs, assignment.course.time_zone, true);
  return html`${time || "Time not known"} ${attempt.is_late && html`<${Pill} code="JE">late<//>`}`;
}

/** @param {{assignment: StudentAssignment, attempt: ListedAttempt}} props */
export function ReceiptFacts({ assignment, attempt }) {
  return html`<dl class="facts">
    <dt>Received</dt><dd><${AttemptTime} assignment=${assignment} attempt=${attempt} /></dd>
    ${assignment.group && html`<dt>From</dt><dd>${attempt.author}</dd>`}
    <dt>Files</dt><dd><code>${attempt.file_names.join(", ")}</code></dd>
    <dt>Digest</dt><dd><code>${attempt.receipt}</code></dd>
  </dl>`;
}

/**
 * A visible test's points are left out while they could be taken for the whole mark.
 * @type {(view: Feedback) => Feedback}
 */
function withoutPoints(view) {
  return { ...view, groups: [], tests: view.tests.map((test) => ({ ...test, points: false })) };
}

/**
 * Until the score is known, passing is not shown as a success.
 * @param {{result: TaskSummary, most: number | null}} props
 */
function ResultPill({ result: { code, words, score }, most }) {
  if (code === "AC" && score === null) {
    return html`<${Pill} code="pending">${words}<//>`;
  }
  const hasScore = score !== null && code !== "none";
  return html`<${Pill} code=${code}>${words}${hasScore && ` · ${formatMark(score, most)}`}<//>`;
}

/** @param {{assignment: StudentAssignment, feedback: TaskFeedback}} props */
function TaskResult({ assignment, feedback }) {
  const { view, note, withheld_count: withheld, is_absent: isAbsent } = feedback;
  return html`<div class="task-result feedback">
    <header class="row between">
      <h3>${titleOfTask(assignment, feedback.task)}</h3>
      <${ResultPill} result=${feedback} most=${feedback.max_score} />
    </header>
    ${note && html`<p class="sentence ${isAbsent ? "faint" : "notice JE"}">${note}</p>`}
    ${withheld > 0 && !isAbsent && html`<p class="notice pending">
      ${`This is not your mark. That also depends on ${plural(withheld, "secret test")}, ` +
        "whose results you will see when the marks are released."}
    </p>`}
    ${view && html`<${FeedbackView} view=${withheld > 0 ? withoutPoints(view) : view} />`}
    <${TaskExplanation} feedback=${feedback} />
  </div>`;
}

/** @param {{file: HandedInFile, href?: string, comments?: MarkComment[]}} props */
export function FileView({ file: { name, text, size }, href, comments = [] }) {
  if (text !== null) {
    return html`<${CommentedCode} name=${name} text=${text} comments=${comments} />`;
  }
  return html`
    <p>
      ${href ? html`<a href=${href} download=${name.split("/").pop()}>${name}</a>` : name}
      ${" "}<small>${plural(size, "byte")}</small>
    </p>
    ${comments.map((comment) => html`<${CommentView} comment=${comment} />`)}`;
}

/** @type {(assignment: StudentAssignment, number: number) => string} */
export function attemptPath(assignment, number) {
  return assignmentPath(assignment.course.id, assignment.id, "attempts", number);
}

/**
 * @param {PageProps} props
 * @param {number} number
 * @returns {{data?: AttemptDetail, error?: string}}
 */
export function useAttempt({ assignment, query }, number) {
  const path = attemptPath(assignment, number) + query;
  const listed = assignment.attempts.find((each) => each.number === number);
  useEffect(() => reload(path), [JSON.stringify(listed)]);
  return usePolled(path, (detail) => !detail.is_judged || detail.is_explaining);
}

/** @param {PageProps & {number: number, files: HandedInFile[]}} props */
export function AttemptFiles({ assignment, query, number, files }) {
  const comments = assignment.marks?.comments.filter((each) => each.attempt === number) ?? [];
  return files.map((file) => html`<${FileView} key=${file.name} file=${file}
    href="${attemptPath(assignment, number)}/files/${encodeURIComponent(file.name)}${query}"
    comments=${comments.filter((each) => each.file === file.name)} />`);
}

/** @param {PageProps & {number: number, onRestore?: (of: AttemptDetail) => Promise<void>}} props */
export function AttemptCard(props) {
  const { assignment, number, onRestore } = props;
  const { data: attempt, error } = useAttempt(props, number);
  const restoring = useAction();
  return html`<section class="card attempt" tabindex="-1" aria-label="Attempt ${number}">
    <header class="row between">
      <h2>Attempt ${number}</h2>
      ${attempt && onRestore && html`<button class="quiet" aria-busy=${restoring.isBusy}
        onClick=${() => restoring.run(() => onRestore(attempt))}>Put back in the editor</button>`}
    </header>
    <${Failure} text=${restoring.error} />
    <div aria-live="polite">
      ${!attempt && html`<${Loading} error=${error} />`}
      ${attempt?.is_judged === false && html`<p><${Pill} code="pending busy">judging<//></p>`}
      ${attempt?.is_judged && attempt.tasks.map((feedback) =>
        html`<${TaskResult} key=${feedback.task} assignment=${assignment} feedback=${feedback} />`)}
    </div>
    ${attempt && html`<details>
      <summary>Receipt and files</summary>
      <div class="stack">
        <${ReceiptFacts} assignment=${assignment} attempt=${attempt} />
        <${AttemptFiles} ...${props} files=${attempt.files} />
      </div>
    </details>`}
  </section>`;
}

/** @param {{assignment: StudentAssignment, attempt: ListedAttempt}} props */
function AttemptResults({ assignment, attempt }) {
  if (!attempt.is_judged) {
    return html`<p><${Pill} code="pending busy">judging<//></p>`;
  }
  const results = attempt.results.filter((result) => !result.is_absent);
  if (results.length === 0) {
    return html`<p><${Pill} code="WA">no task was found in it<//></p>`;
  }
  return results.map((result) => {
    const task = assignment.tasks.find((each) => each.task === result.task);
    return html`<p class="row">
      ${assignment.tasks.length > 1 && html`<span>${task?.name ?? result.task}</span>`}
      <${ResultPill} result=${result} most=${task?.max_score ?? null} />
      ${attempt.counts_for?.includes(result.task) && html`<b class="counts">counts</b>`}
    </p>`;
  });
}

/** @param {{assignment: StudentAssignment, shown: number, onShow: (n: number) => void}} props */
export function AttemptList({ assignment, shown, onShow }) {
  const { attempts } = assignment;
  return html`<section class="card attempts">
    <h2>All attempts</h2>
    ${attempts.some((attempt) => attempt.is_judged && attempt.counts_for === null) && html`
      <p class="faint">Which one is best is shown when the marks are released.</p>`}
    <ul class="rows">${[...attempts].reverse().map((attempt) => html`<li key=${attempt.number}>
      <div class="row">
        <button class="small" aria-pressed=${attempt.number === shown}
          onClick=${() => onShow(attempt.number)}>Attempt ${attempt.number}</button>
        <small>
          ${assignment.group && `${attempt.author} · `}
          <${AttemptTime} assignment=${assignment} attempt=${attempt} />
        </small>
      </div>
      <${AttemptResults} assignment=${assignment} attempt=${attempt} />
    </li>`)}</ul>
  </section>`;
}
