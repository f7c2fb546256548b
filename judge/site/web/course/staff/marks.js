// The class's marks for one assignment, as they stand.

import { plural } from "../../lib/format.js";
import { html, useState } from "../../lib/preact.js";
import { Confirm } from "../../components/dialog.js";
import { matchesSearch, usePager } from "../../components/pager.js";
import { Empty, Input, Loading, Pill } from "../../components/widgets.js";
import { formatScoreOrDash } from "../scores.js";
import { formatCourseTime } from "../time.js";
import { Search, withSeconds, withValue } from "./parts.js";

/** @typedef {import("./assignment.js").TabProps} TabProps */
/** @typedef {ClassMarks["rows"][0]} Row */

/** @type {Record<Row["status"], string>} */
const STATUS_CODES = {
  "graded": "AC",
  "did not compile": "CE",
  "needs a look": "JE",
  "waiting": "pending busy",
  "missing": "none",
  "excused": "none",
};

/** @type {Record<string, (row: Row) => boolean>} */
const KINDS = {
  "Everyone": () => true,
  "Handed in": (row) => row.attempt_count > 0,
  "Missing": (row) => row.status === "missing",
  "Late": (row) => row.is_late,
  "Needs a look": (row) => row.status === "needs a look",
  "Marked by hand": (row) => row.is_marked,
  "Not marked": (row) => row.attempt_count > 0 && !row.is_marked,
  "With an extension": (row) => row.extension !== "",
};
const FIGURES = ["Handed in", "Late", "Needs a look", "Marked by hand"];

/** @param {TabProps & {row: Row}} props */
function Extension({ course, assignment, change, row }) {
  /** @param {Record<string, string>} fields */
  const save = ({ due }) => change(`students/${row.id}/extension`, { due: withSeconds(due) });
  const usual = assignment.due_ms && formatCourseTime(assignment.due_ms, course.time_zone);
  return html`<${Confirm} label="Extension" fullLabel="Extension for ${row.name}" kind="quiet"
    title="Extension for ${row.name}" verb="Save" act=${save}>
    <p>${usual ? `The class's work is due on ${usual}.` : "The class has no due date."}</p>
    <${Input} label="Due, in ${course.time_zone}; empty for no extension" name="due"
      type="datetime-local" step="any" defaultValue=${row.extension} />
  <//>`;
}

/** @param {{rows: Row[], row: Row}} props */
function PartnerChoice({ rows, row }) {
  return html`<label class="input">Works<select name="partner" required>
    <option value="">Choose…</option>
    <option value="alone">On their own</option>
    ${rows.filter((each) => each.id !== row.id).map(({ id, name, group }) =>
      html`<option value=${id}>With ${name}${group && ` (${group})`}</option>`)}
  </select></label>`;
}

/** @param {TabProps & {row: Row}} props */
function Group({ marks, change, row }) {
  /** @param {Record<string, string>} fields */
  const save = ({ partner }) =>
    change(`students/${row.id}/group`, { with: partner === "alone" ? null : Number(partner) });
  return html`<${Confirm} label="Group" fullLabel="Group of ${row.name}" kind="quiet"
    title="Group of ${row.name}" verb="Move" act=${save}>
    <p>
      ${row.group ? `Now in ${row.group}. ` : "Now on their own. "}
      A group's members see each other's work and share its marks.
    </p>
    <${PartnerChoice} rows=${marks.data?.rows} row=${row} />
  <//>`;
}

/** @param {TabProps & {row: Row}} props */
function MarkRow(props) {
  const { course, assignment, address, row } = props;
  const isTeacher = course.role === "teacher";
  const facts = [
    row.student_id,
    row.group,
    row.attempt_count > 0 && plural(row.attempt_count, "attempt"),
    row.extension && `due ${row.extension.replace("T", " ").replace(/:00$/, "")}`,
  ];
  return html`<tr>
    <th scope="row">
      <a href=${address("mark", row.id)}>${row.name}</a>
      <small>${facts.filter(Boolean).join(" · ")}</small>
    </th>
    <td class="status">
      <div class="row">
        <${Pill} code=${STATUS_CODES[row.status]}>${row.status}<//>
        ${row.is_late && html`<${Pill} code="TLE">late<//>`}
        ${row.has_open_regrade && html`<${Pill} code="pending">regrade<//>`}
      </div>
      ${row.reason && html`<small class="sentence">${row.reason}</small>`}
    </td>
    <td class="number total"><b>${formatScoreOrDash(row.total)}</b></td>
    <td class="marker">${row.is_marked && `✓ ${row.marked_by ?? ""}`}</td>
    <td class="actions"><div class="row end">
      <a class="button quiet" href=${address("view", row.id)}
        aria-label="View the page of ${row.name}">View</a>
      ${isTeacher && html`<${Extension} ...${props} />`}
      ${isTeacher && (assignment.settings.group_size > 1 || row.group) &&
        html`<${Group} ...${props} />`}
    </div></td>
  </tr>`;
}

/** @param {TabProps} props */
export function MarksTab(props) {
  const { marks, path, address } = props;
  const [search, setSearch] = useState("");
  const [kind, setKind] = useState("Everyone");
  const rows = marks.data?.rows ?? [];
  const found = rows.filter(KINDS[kind])
    .filter((row) => matchesSearch(search, [row.name, row.student_id, row.group]));
  const [shown, pager] = usePager(found, `${kind} ${search}`);
  if (!marks.data) {
    return html`<${Loading} error=${marks.error} />`;
  }
  const regrades = props.assignment.counts?.open_regrades ?? 0;
  const most = marks.data.max_total;
  return html`
    <section class="card stack" aria-label="The class">
      <dl class="figures">${FIGURES.map((name) => html`<div>
        <dt>${name}</dt>
        <dd>${rows.filter(KINDS[name]).length}
          ${name === "Handed in" && html`<small> of ${rows.length}</small>`}</dd>
      </div>`)}</dl>
      <div class="row class-links">
        <a class="button" href=${address("mark")}>Mark by hand</a>
        <a class="button" href=${address("alike")}>Programs that fail alike</a>
        <a class="button" href=${address("regrades")}>
          Regrade requests${regrades > 0 && ` (${regrades})`}
        </a>
        <a class="button" href=${path("report", "index.html")} target="_blank"
          title="It has the similar pairs too, and opens in a new tab">Class report ↗</a>
        <a class="button" href=${path("report", "grades.csv")} download>Download as CSV</a>
      </div>
    </section>
    <div class="row">
      <${Search} value=${search} onInput=${setSearch} placeholder="Name, id or group" />
      <select aria-label="Show" onChange=${withValue(setKind)}>
        ${Object.keys(KINDS).map((each) => html`<option value=${each}>${each}</option>`)}
      </select>
    </div>
    ${shown.length === 0 ? html`<${Empty}>No students to show.<//>` : html`
      <div class="card flush"><table class="staff-table class-marks">
        <thead><tr>
          <th>Student</th><th>Status</th>
          <th class="number">Total${most !== null && ` of ${formatScoreOrDash(most)}`}</th>
          <th>Marked by</th><td />
        </tr></thead>
        <tbody>${shown.map((row) => html`<${MarkRow} key=${row.id} ...${props} row=${row} />`)}
        </tbody>
      </table></div>`}
    ${pager}`;
}
