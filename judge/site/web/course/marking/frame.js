// What the pages for marking have in common.

import { html } from "../../lib/preact.js";
import { link } from "../../lib/route.js";

/** @typedef {{state: SiteState, course: Course, assignmentId: string}} PageProps */

/** @type {(page: PageProps, ...parts: (string | number)[]) => string} */
export function assignmentLink({ course, assignmentId }, ...parts) {
  return link("course", course.id, "a", assignmentId, ...parts);
}

/** @param {{page: PageProps}} props */
export function Trail({ page }) {
  const { course, assignmentId } = page;
  const title = course.assignments.find((each) => each.id === assignmentId)?.title;
  return html`<nav class="marking-trail" aria-label="Where you are">
    <a href=${link("course", course.id)}>${course.name}</a>${" › "}
    <a href=${assignmentLink(page)}>${title ?? assignmentId}</a>
  </nav>`;
}
