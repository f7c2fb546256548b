// A course's first tab for its staff: the assignments, and how far each has come.

import { plural } from "../../lib/format.js";
import { html } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { Empty, Pill } from "../../components/widgets.js";
import { CourseFrame, Stage, Warnings, describeDates } from "./parts.js";

/** @param {{course: Course, assignment: ListedAssignment}} props */
function AssignmentRow({ course, assignment }) {
  const { students = 0, handed_in: handedIn = 0, waiting = 0, open_regrades: regrades = 0 } =
    assignment.counts ?? {};
  return html`<li class="row">
    <a href=${link("course", course.id, "a", assignment.id)}>
      <b>${assignment.title}</b><small>${describeDates(assignment, course.time_zone)}</small>
    </a>
    ${waiting > 0 && html`<${Pill} code="pending busy">${waiting} being judged<//>`}
    ${regrades > 0 && html`<${Pill} code="TLE">${plural(regrades, "regrade request")}<//>`}
    <span class="faint">${handedIn} of ${students} handed in</span>
    <${Stage} assignment=${assignment} />
  </li>`;
}

/** @param {{course: Course}} props */
export function StaffCoursePage({ course }) {
  const isTeacher = course.role === "teacher";
  return html`<${CourseFrame} course=${course} tab="">
    ${isTeacher && html`<div class="row end">
      <a class="button primary" href=${link("course", course.id, "new")}>New assignment</a>
    </div>`}
    <${Warnings} texts=${course.warnings} />
    ${course.assignments.length === 0
      ? html`<${Empty}>
          There are no assignments yet.
          ${isTeacher && html` Make one, and add your students under${" "}
            <a href=${link("course", course.id, "people")}>People</a>.`}
        <//>`
      : html`<ul class="card flush contests">${course.assignments.map((each) =>
          html`<${AssignmentRow} key=${each.id} course=${course} assignment=${each} />`)}</ul>`}
  <//>`;
}
