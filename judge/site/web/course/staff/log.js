// Who changed what in a course, the latest first.

import { html } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { Empty, Loading } from "../../components/widgets.js";
import { coursePath, usePolled } from "../requests.js";
import { formatCourseTime } from "../time.js";
import { CourseFrame } from "./parts.js";

const ENTRIES_AT_ONCE = 200;

/** @param {{course: Course, entry: CourseLogEntry}} props */
function LogRow({ course, entry }) {
  const time = formatCourseTime(entry.time_ms, course.time_zone, true);
  const facts = [`By ${entry.author ?? "the server"}`, time, entry.assignment];
  return html`<li class="sentence">
    ${entry.student && html`<b>${entry.student}: </b>`}${entry.text}<br />
    <small>${facts.filter(Boolean).join(" · ")}</small>
  </li>`;
}

/** @param {{course: Course, rest: string[]}} props */
export function CourseLogPage({ course, rest: [before] }) {
  const query = before ? `?before=${encodeURIComponent(before)}` : "";
  /** @type {{data?: CourseLogEntry[], error?: string}} */
  const { data: entries, error } = usePolled(coursePath(course.id, "log") + query);
  const last = entries?.[ENTRIES_AT_ONCE - 1];
  return html`<${CourseFrame} course=${course} tab="log">
    ${!entries && html`<${Loading} error=${error} />`}
    ${entries?.length === 0 && html`<${Empty}>Nothing ${before ? "older" : "yet"}.<//>`}
    ${entries?.[0] && html`<ul class="card rows host-log">${entries.map((entry) =>
      html`<${LogRow} key=${entry.id} course=${course} entry=${entry} />`)}</ul>`}
    <div class="row between">
      ${before ? html`<a href=${link("course", course.id, "log")}>Newest</a>` : html`<span />`}
      ${last && html`<a href=${link("course", course.id, "log", last.id)}>Older</a>`}
    </div>
  <//>`;
}
