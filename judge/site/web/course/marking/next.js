// Finding the work to mark next.

import { get, post } from "../../lib/api.js";
import { plural } from "../../lib/format.js";
import { html, useEffect, useState } from "../../lib/preact.js";
import { toast } from "../../components/toasts.js";
import { Loading } from "../../components/widgets.js";
import { assignmentPath } from "../requests.js";
import { assignmentLink, Trail } from "./frame.js";

/** @typedef {import("./frame.js").PageProps} PageProps */

/** @type {(page: PageProps, after: number | null) => Promise<{student: number?, left: number}>} */
function askForNext({ course, assignmentId }, after) {
  return post(assignmentPath(course.id, assignmentId, "next"), { after });
}

/** @type {(page: PageProps, marking: Marking) => Promise<string | null>} its address */
export async function findUnmarked(page, marking) {
  const { student } = await askForNext(page, marking.student.id);
  if (student !== null && student !== marking.student.id) {
    return assignmentLink(page, "mark", student);
  }
  if (marking.is_marked && student === null) {
    return assignmentLink(page, "mark");
  }
  toast("No other unmarked work is free.", "pending");
  return null;
}

/**
 * The address of the student before or after this one in the class.
 * @type {(page: PageProps, id: number, step: number, marks?: ClassMarks) => Promise<string | null>}
 */
export async function findNeighbour(page, id, step, marks) {
  /** @type {ClassMarks} */
  const { rows } = marks ?? await get(assignmentPath(page.course.id, page.assignmentId, "marks"));
  const row = rows[rows.findIndex((each) => each.id === id) + step];
  if (!row) {
    toast(`This is the ${step > 0 ? "last" : "first"} student.`, "pending");
  }
  return row ? assignmentLink(page, "mark", row.id) : null;
}

/** @param {PageProps} page */
export function NextUnmarkedPage(page) {
  const [{ left, error }, setReply] = useState(/** @type {{left?: number, error?: string}} */ ({}));
  useEffect(() => {
    const origin = location.hash;
    askForNext(page, null).then((next) => {
      if (next.student === null) {
        setReply(next);
      } else if (location.hash === origin) {
        location.replace(assignmentLink(page, "mark", next.student));
      }
    }, (failure) => setReply({ error: failure.message }));
  }, []);
  return html`<div class="page narrow stack">
    <${Trail} page=${page} />
    ${left === undefined ? html`<${Loading} error=${error} />` : html`<section class="card empty">
      <h1>${left > 0 ? "Nothing is left for you" : "Nothing is left to mark"}</h1>
      <p>
        ${left > 0 && `Unmarked, but lately given to somebody else: ${plural(left, "hand-in")}.`}
      </p>
      <a class="button primary" href=${assignmentLink(page)}>See the class's marks</a>
    </section>`}
  </div>`;
}
