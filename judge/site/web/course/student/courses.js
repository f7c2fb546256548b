// The viewer's courses, and what is due in them.

import { plural } from "../../lib/format.js";
import { html } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { Empty, Loading, Pill } from "../../components/widgets.js";
import { usePolled } from "../requests.js";
import { AssignmentRow, isClosed, isPastDue } from "./assignment_list.js";
import { JoinForm } from "./join.js";

/** @param {ListedAssignment} assignment */
function isDue(assignment) {
  const isOwed = !assignment.counts && assignment.attempt_count === 0;
  return assignment.is_published && !isClosed(assignment) && (isOwed || !isPastDue(assignment));
}

/** @param {{courses: Course[]}} props */
function CourseLists({ courses }) {
  const LAST = Number.MAX_SAFE_INTEGER;
  const due = courses
    .flatMap((course) => course.assignments.filter(isDue).map((each) => ({ course, each })))
    .sort((one, other) => (one.each.due_ms ?? LAST) - (other.each.due_ms ?? LAST));
  return html`
    <h2>What is due</h2>
    ${due.length === 0
      ? html`<p class="card faint">Nothing is due.</p>`
      : html`<ul class="card flush contests">${due.map(({ course, each }) =>
          html`<${AssignmentRow} course=${course} assignment=${each} namesCourse />`)}</ul>`}
    <h2>Your courses</h2>
    <ul class="card flush contests">
      ${courses.map((course) => html`<li class="row between">
        <a href=${link("course", course.id)}>
          <b>${course.name}</b><small>${plural(course.assignments.length, "assignment")}</small>
        </a>
        ${course.role !== "student" && html`<${Pill} code="none">${course.role}<//>`}
      </li>`)}
    </ul>`;
}

/** @param {{state: SiteState & {me: Account}}} props */
export function CoursesPage({ state: { me } }) {
  /** @type {{data?: Course[], error?: string}} */
  const { data: courses, error } = usePolled("ui/courses");
  if (!courses) {
    return html`<div class="page"><${Loading} error=${error} /></div>`;
  }
  const none = me.is_host ? "There are no courses yet." : "You are in no course yet.";
  return html`<div class="page stack course-lists">
    <header class="row between">
      <h1>Courses</h1>
      ${me.is_host && html`<a class="button primary" href=${link("courses", "new")}>New course</a>`}
    </header>
    ${courses.length > 0
      ? html`<${CourseLists} courses=${courses} />`
      : html`<${Empty}>${none}<//>`}
    ${!me.is_host && html`<${JoinForm} me=${me} />`}
  </div>`;
}
