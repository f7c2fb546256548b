// Marks that are released: where they come from, the comments, the model solution and regrades.

import { useForm } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { formatScore } from "../../lib/format.js";
import { html } from "../../lib/preact.js";
import { Failure, Loading } from "../../components/widgets.js";
import { CommentView } from "../commented_code.js";
import { assignmentPath, reload } from "../requests.js";
import { formatMark, formatPercent, formatSigned } from "../scores.js";
import { formatCourseTime } from "../time.js";
import { AttemptFiles, FileView, useAttempt } from "./attempts.js";
import { titleOfTask } from "./wording.js";

/** @typedef {import("./attempts.js").PageProps & {marks: ReleasedMarks}} MarksProps */

/** @param {TaskMark} mark */
function describeTaskMark({ status, attempt, earned, penalty_percent: percent, doubt }) {
  return [
    attempt === null ? "Not handed in" : `Attempt ${attempt}`,
    status === "did not compile" && status,
    status === "needs a look" && doubt,
    percent > 0 && earned !== null &&
      `${formatScore(earned)} from the tests, less ${formatPercent(percent)} for being late`,
  ].filter(Boolean).join(" · ");
}

/** @param {MarksProps} props */
function MarkTable({ assignment, marks }) {
  const { tasks, items, penalty_percent: percent } = marks;
  return html`
    <table><tbody>
      ${tasks.map((mark) => html`<tr>
        <th scope="row">
          ${titleOfTask(assignment, mark.task)}<small>${describeTaskMark(mark)}</small>
        </th>
        <td class="number">${formatMark(mark.score, mark.max_score)}</td>
      </tr>`)}
      ${items.map(({ text, points }) => html`<tr>
        <th scope="row">${text}<small>Marked by hand</small></th>
        <td class="number">${formatSigned(points)}</td>
      </tr>`)}
    </tbody></table>
    ${items.length > 0 && percent > 0 && html`<p class="faint">
      As the work was late, the points marked by hand count ${formatPercent(percent)} less.
    </p>`}
    ${marks.is_set && html`<p class="faint">The total was set by hand, in place of this sum.</p>`}`;
}

/** @param {MarksProps & {number: number}} props */
function CommentedAttempt(props) {
  const { marks, number } = props;
  const { data: attempt, error } = useAttempt(props, number);
  if (!attempt) {
    return html`<${Loading} error=${error} />`;
  }
  const comments = marks.comments.filter((each) => each.attempt === number);
  const files = attempt.files.filter(({ name }) => comments.some((each) => each.file === name));
  const others = comments.filter((each) => !files.some(({ name }) => each.file === name));
  return html`
    <h3>Comments on attempt ${number}</h3>
    ${others.map((comment) => html`<${CommentView} comment=${comment} />`)}
    <${AttemptFiles} ...${props} files=${files} />`;
}

/** @param {{assignment: StudentAssignment, mayAsk: boolean}} props */
export function RegradeCard({ assignment, mayAsk }) {
  const { regrades, course } = assignment;
  const path = assignmentPath(course.id, assignment.id);
  const form = useForm((fields) => post(`${path}/regrades`, fields).then(() => reload(path)));
  const showsForm = mayAsk && assignment.marks && regrades.every((each) => each.answer !== null);
  /** @type {(title: string, timeMs: number | null, text: string) => View} */
  const showMessage = (title, timeMs, text) => html`<div class="message">
    <b>${title}</b> <small>${timeMs && formatCourseTime(timeMs, course.time_zone)}</small>
    <p class="lines">${text}</p>
  </div>`;
  return (showsForm || regrades.length > 0) && html`<section class="card stack regrades">
    <h2>Regrade</h2>
    <div class="stack" aria-live="polite" hidden=${regrades.length === 0}>
      ${regrades.map((each) => html`<div key=${each.id}>
        ${showMessage("Request", each.time_ms, each.text)}
        ${showMessage("Answer", each.answered_ms, each.answer ?? "There is no answer yet.")}
      </div>`)}
    </div>
    ${showsForm && html`<form class="stack" onSubmit=${form.submit}>
      <label class="input">
        If you think that a mark is wrong, say which and why
        <textarea name="text" rows="2" required />
      </label>
      <${Failure} text=${form.error} />
      <div class="row end"><button aria-busy=${form.isBusy}>Ask for a regrade</button></div>
    </form>`}
  </section>`;
}

/** @param {MarksProps} props */
export function MarksCard(props) {
  const { assignment, marks } = props;
  const general = marks.comments.filter((each) => each.attempt === null);
  const commented = [...new Set(marks.comments.flatMap((each) => each.attempt ?? []))];
  return html`<section class="card stack own-marks">
    <header class="row between">
      <h2>Your mark</h2>
      <b class="total">
        ${marks.is_excused ? "Excused" : formatMark(marks.total, marks.max_total)}
      </b>
    </header>
    ${marks.is_excused
      ? html`<p>This assignment is left out of your total.</p>`
      : html`<${MarkTable} ...${props} />`}
    ${general.length > 0 && html`<h3>Comments</h3>`}
    ${general.map((comment) => html`<${CommentView} comment=${comment} />`)}
    ${commented.map((number) =>
      html`<${CommentedAttempt} key=${number} ...${props} number=${number} />`)}
    ${marks.solutions.map(({ task, files }) => html`<details>
      <summary>Model solution: ${titleOfTask(assignment, task)}</summary>
      <div class="stack">${files.map((file) => html`<${FileView} file=${file} />`)}</div>
    </details>`)}
  </section>`;
}
