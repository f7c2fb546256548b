// Every student's marks for the term.

import { html, useState } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { matchesSearch, usePager } from "../../components/pager.js";
import { Empty, Loading } from "../../components/widgets.js";
import { coursePath, usePolled } from "../requests.js";
import { formatScoreOrDash } from "../scores.js";
import { CourseFrame, Search } from "./parts.js";

/** @param {{row: TermTotals["rows"][0]}} props */
function TotalsRow({ row }) {
  return html`<tr>
    <th scope="row">${row.name}<small>${row.student_id}</small></th>
    ${row.marks.map(({ score, status }) => html`<td class="number">
      ${formatScoreOrDash(score)}${status !== "graded" && html`<small>${status}</small>`}
    </td>`)}
    <td class="number">
      <b>${formatScoreOrDash(row.total)}</b><small>of ${formatScoreOrDash(row.max_total)}</small>
    </td>
  </tr>`;
}

/** @param {{course: Course, totals: TermTotals}} props */
function TotalsTable({ course, totals }) {
  const [search, setSearch] = useState("");
  const found = totals.rows.filter((row) => matchesSearch(search, [row.name, row.student_id]));
  const [shown, pager] = usePager(found, search);
  return html`
    <div class="row">
      <${Search} value=${search} onInput=${setSearch} placeholder="Name or id" />
      <a class="button" href=${coursePath(course.id, "totals.csv")} download>Download as CSV</a>
    </div>
    ${shown.length === 0 ? html`<${Empty}>No students to show.<//>` : html`
      <div class="card flush scroll" role="region" aria-label="Totals" tabindex="0">
        <table class="staff-table totals">
          <thead><tr>
            <th>Student</th>
            ${totals.assignments.map((each) => html`<th class="number">
              <a href=${link("course", course.id, "a", each.id)}>${each.title}</a>
              <small>of ${formatScoreOrDash(each.max_score)}</small>
              ${!each.is_released && html`<small>not released</small>`}
            </th>`)}
            <th class="number">Total</th>
          </tr></thead>
          <tbody>${shown.map((row) => html`<${TotalsRow} key=${row.id} row=${row} />`)}</tbody>
        </table>
      </div>`}
    ${pager}`;
}

/** @param {{course: Course}} props */
export function StaffTotalsPage({ course }) {
  const { data: totals, error } = usePolled(coursePath(course.id, "totals"));
  return html`<${CourseFrame} course=${course} tab="totals">
    ${totals
      ? html`<${TotalsTable} course=${course} totals=${totals} />`
      : html`<${Loading} error=${error} />`}
  <//>`;
}
