// What the host's lists tell of a problem in the library.

import { html } from "../lib/preact.js";
import { Pill } from "./widgets.js";

/** @param {LibraryProblem} problem */
export function describeUse({ id, contests, is_bundled: isBundled }) {
  const use = contests.length > 0 ? `in ${contests.map(({ name }) => name).join(", ")}` : "unused";
  return [id, ...(isBundled ? ["comes with judge"] : []), use].join(" · ");
}

/** @param {{problem: LibraryProblem}} props */
export function Visibility({ problem }) {
  if (!problem.is_hidden) {
    return html`<${Pill} code="pending">open<//>`;
  }
  const isSeen = problem.contests.some(({ phase }) => phase !== "before");
  return html`<${Pill} code=${isSeen ? "pending" : "none"}>${isSeen ? "played" : "hidden"}<//>`;
}

/** @type {(problems: LibraryProblem[], wanted: string) => LibraryProblem[]} */
export function searchProblems(problems, wanted) {
  return problems.filter(({ id, name }) =>
    `${id} ${name}`.toLowerCase().includes(wanted.trim().toLowerCase()));
}
