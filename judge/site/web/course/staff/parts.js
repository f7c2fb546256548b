// Small things that the staff's pages share.

import { valueOf } from "../../lib/action.js";
import { html } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { Confirm } from "../../components/dialog.js";
import { Input, Pill } from "../../components/widgets.js";
import { formatCourseTime } from "../time.js";

/** @type {(set: (text: string) => void) => (event: Event) => void} */
export function withValue(set) {
  return (event) => set(valueOf(event));
}

/** @type {(assignment: ListedAssignment, timeZone: string) => string} */
export function describeDates({ opens_ms: opensMs, due_ms: dueMs }, timeZone) {
  const due = dueMs === null ? "No due date" : `Due ${formatCourseTime(dueMs, timeZone)}`;
  return opensMs === null ? due : `Opens ${formatCourseTime(opensMs, timeZone)} · ${due}`;
}

/** @param {string} value of a datetime-local field, which leaves out :00 */
export function withSeconds(value) {
  return /T\d\d:\d\d$/.test(value) ? `${value}:00` : value;
}

/** @param {{texts?: string[]}} props */
export function Warnings({ texts = [] }) {
  return html`${texts.map((text) => html`<p class="notice TLE">${text}</p>`)}`;
}

/** @param {{assignment: ListedAssignment}} props */
export function Stage({ assignment }) {
  if (!assignment.is_published) {
    return html`<${Pill} code="none">draft<//>`;
  }
  return assignment.is_released
    ? html`<${Pill} code="AC">marks released<//>`
    : html`<${Pill} code="pending">published<//>`;
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string[]} props.base the address of the first tab, whose name is ""
 * @param {Record<string, string>} props.tabs titles, by the next part of the address
 * @param {string} props.current
 */
export function Tabs({ label, base, tabs, current }) {
  return html`<nav class="staff-tabs" aria-label=${label}>
    ${Object.entries(tabs).map(([name, title]) => html`
      <a href=${link(...base, ...(name ? [name] : []))}
        aria-current=${name === current ? "page" : undefined}>${title}</a>`)}
  </nav>`;
}

/** @param {{course: Course, tab: string, children: View}} props */
export function CourseFrame({ course, tab, children }) {
  const tabs = {
    "": "Assignments", people: "People", totals: "Totals", log: "Log",
    ...(course.role === "teacher" && { settings: "Settings" }),
  };
  return html`<div class="page stack staff">
    <header><a href=${link("courses")}>‹ Courses</a><h1>${course.name}</h1></header>
    <${Tabs} label="The course" base=${["course", course.id]} tabs=${tabs} current=${tab} />
    ${children}
  </div>`;
}

/** @param {{value: string, onInput: (text: string) => void, placeholder: string}} props */
export function Search({ value, onInput, placeholder }) {
  return html`<input class="grow" type="search" name="search" aria-label="Search" value=${value}
    placeholder=${placeholder} onInput=${withValue(onInput)} />`;
}

/** @param {{name: string, id: string, act: (fields: object) => unknown, children: View}} props */
export function DeleteCard({ name, id, act, children }) {
  return html`<section class="card row">
    <div class="grow"><h2>Delete</h2><p class="faint">${children}</p></div>
    <${Confirm} label="Delete" kind="danger" title="Delete ${name}?" act=${act}>
      <p>${children}</p>
      <${Input} label="Type ${id} to confirm" name="id" required autocomplete="off"
        autocapitalize="none" />
    <//>
  </section>`;
}

/** @param {Record<string, unknown>} attributes */
export function IdInput(attributes) {
  return html`<${Input} label="Id, for addresses and judge submit" name="id" maxlength="36"
    pattern="[A-Za-z0-9_.\\-]+" title="Plain letters, digits, dots, dashes and underscores"
    autocomplete="off" autocapitalize="none" ...${attributes} />`;
}
