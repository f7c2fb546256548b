// What the host's lists tell of a problem in the library.

import { html } from "../lib/preact.js";
import { Pill } from "./widgets.js";

/** @param {LibraryProblem} problem */
export function describeKind({ difficulty, topics }) {
  return [difficulty > 0 && `difficulty ${difficulty}`, topics.join(", ")]
    .filter(Boolean).join(" · ");
}

/** @param {LibraryProblem} problem */
export function describeUse(problem) {
  const { id, contests, is_bundled: isBundled } = problem;
  const use = contests.length > 0 ? `in ${contests.map(({ name }) => name).join(", ")}` : "unused";
  return [id, describeKind(problem), isBundled && "comes with judge", use]
    .filter(Boolean).join(" · ");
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
  return problems.filter(({ id, name, topics }) =>
    `${id} ${name} ${topics.join(" ")}`.toLowerCase().includes(wanted.trim().toLowerCase()));
}
