// A course as a student sees it: the assignments, their own marks, and the total so far.

import { html } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { Empty, Failure } from "../../components/widgets.js";
import { coursePath, usePolled } from "../requests.js";
import { formatMark } from "../scores.js";
import { AssignmentRow } from "./assignment_list.js";

/** @type {(totals: TermTotals | undefined, id: string) => View} nothing before its release */
function showMark(totals, id) {
  const place = totals?.assignments.findIndex((each) => each.id === id) ?? -1;
  const mark = totals?.rows[0]?.marks[place];
  if (!totals || !mark || mark.status === "not released") {
    return null;
  }
  const words = formatMark(mark.score, totals.assignments[place].max_score);
  return html`<b class="number">${mark.status === "excused" ? "Excused" : words}</b>`;
}

/** @param {{course: Course}} props */
export function StudentCoursePage({ course }) {
  /** @type {{data?: TermTotals, error?: string}} */
  const { data: totals, error } = usePolled(coursePath(course.id, "totals"));
  const own = totals?.rows[0];
  return html`<div class="page stack course-lists">
    <header><a href=${link("courses")}>‹ Courses</a><h1>${course.name}</h1></header>
    ${course.assignments.length === 0
      ? html`<${Empty}>There are no assignments yet.<//>`
      : html`<ul class="card flush contests">${course.assignments.map((each) => html`
          <${AssignmentRow} course=${course} assignment=${each}>${showMark(totals, each.id)}<//>`)}
        </ul>`}
    <${Failure} text=${error} />
    ${own?.marks.some((mark) => mark.status !== "not released") && html`
      <section class="card row between term-total">
        <div><h2>Total so far</h2><small>Of the marks that are out</small></div>
        <b class="total">${formatMark(own.total, own.max_total)}</b>
      </section>`}
  </div>`;
}
