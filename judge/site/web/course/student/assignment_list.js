// Assignments in a list, each with its due time and how far it has got.

import { nowMs } from "../../lib/clock.js";
import { html } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { Pill } from "../../components/widgets.js";
import { formatCourseTime, formatRoughSpan } from "../time.js";

/** @param {ListedAssignment} assignment */
export function isPastDue({ due_ms: dueMs }) {
  return dueMs !== null && nowMs() > dueMs;
}

/** @param {ListedAssignment} assignment */
export function isClosed({ closes_ms: closesMs, is_released: isReleased }) {
  return isReleased || (closesMs !== null && nowMs() > closesMs);
}

/** @type {(assignment: ListedAssignment) => [code: string, words: string]} */
function findStatus(assignment) {
  const { counts } = assignment;
  if (assignment.is_released) {
    return ["pending", "Marks are out"];
  }
  if (counts) {
    return ["none", `${counts.handed_in} of ${counts.students} handed in`];
  }
  if (assignment.attempt_count > 0) {
    return ["AC", "Handed in"];
  }
  if (isClosed(assignment)) {
    return ["WA", "Missed"];
  }
  return isPastDue(assignment) ? ["WA", "Overdue"] : ["none", "Not handed in"];
}

/** @param {{assignment: ListedAssignment}} props */
export function Status({ assignment }) {
  const [code, words] = findStatus(assignment);
  return html`<${Pill} code=${code}>${words}<//>`;
}

/** @type {(assignment: ListedAssignment, timeZone: string) => string} */
export function describeDue(assignment, timeZone) {
  const { due_ms: dueMs } = assignment;
  if (dueMs === null) {
    return "No due date";
  }
  const time = formatCourseTime(dueMs, timeZone);
  const extension = assignment.is_extended ? ", with your extension" : "";
  return isPastDue(assignment)
    ? `Was due ${time}${extension}`
    : `Due ${time}${extension} (in ${formatRoughSpan(dueMs - nowMs())})`;
}

/**
 * @param {object} props
 * @param {Course} props.course
 * @param {ListedAssignment} props.assignment
 * @param {boolean} [props.namesCourse]
 * @param {View} [props.children] in place of the status
 */
export function AssignmentRow({ course, assignment, namesCourse, children }) {
  return html`<li class="row between">
    <a href=${link("course", course.id, "a", assignment.id)}>
      <b>${assignment.title}</b>
      <small>
        ${namesCourse && `${course.name} · `}${describeDue(assignment, course.time_zone)}
      </small>
    </a>
    ${children || html`<${Status} assignment=${assignment} />`}
  </li>`;
}
