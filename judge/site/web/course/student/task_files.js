// Which files answer which task. The server decides that by their names, so the editor's text gets
// a name that fits.

import { readDraft, replaceDraft } from "../../lib/draft.js";
import { fileOf } from "../../lib/sources.js";

/** @param {AssignmentTask} task */
function listPatterns(task) {
  return task.file_names?.split(/, | or /) ?? [];
}

/** @type {(pattern: string, path: string) => boolean} as in grading/answers/answer_naming.c */
function fitsPattern(pattern, path) {
  /** @param {string} text */
  const loosen = (text) => text.toLowerCase().replace(/\(\d\)|[ _-]|\/$/g, "")
    .replace(/\.ipynb$/, ".py");
  const source = loosen(pattern).replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replace(/\?/g, ".").replace(/\*/g, ".*");
  return new RegExp(`/${source}/`).test(`/${loosen(path)}/`);
}

/** @type {(task: AssignmentTask, path: string) => boolean} */
export function isNamedFor(task, path) {
  const patterns = listPatterns(task);
  const own = task.file_names === `${task.task}.*` ? [task.task] : [];
  return patterns.length === 0 || [...patterns, ...own].some((each) => fitsPattern(each, path));
}

/**
 * The name of the Java class or of the starter is kept if it fits the task. The judge gives it back
 * to a file that had to take another.
 * @type {(task: AssignmentTask, code: string, language: Language) => string}
 */
function nameDraft(task, code, language) {
  const { name } = fileOf(code, language, task.starters[language.id]?.file);
  if (isNamedFor(task, name)) {
    return name;
  }
  const [extension] = language.extensions;
  const fitting = listPatterns(task).map((pattern) =>
    pattern.replace(/\.\*$/, `.${extension}`).replace(/^\*\./, "main.").replace(/\*/g, "")
      .replace(/\?/g, "1"));
  const own = fitting.find((each) => language.extensions.some((end) => each.endsWith(`.${end}`)));
  return own ?? `${fitting[0].replace(/\/$/, "")}/${name}`;
}

/** @type {(assignment: StudentAssignment, task: AssignmentTask) => Language[]} */
export function listLanguages(assignment, task) {
  return assignment.languages.filter((each) => task.languages.includes(each.id));
}

/** @param {AssignmentTask} task */
export function asProblem(task) {
  return { id: task.task, starters: task.starters };
}

/** @typedef {{task: AssignmentTask, name: string, code: string, isUntouched: boolean}} TaskDraft */

/** @type {(scope: string[], assignment: StudentAssignment) => TaskDraft[]} */
export function listDrafts(scope, assignment) {
  return assignment.tasks.flatMap((task) => {
    const languages = listLanguages(assignment, task);
    if (languages.length === 0) {
      return [];
    }
    const { code, language, isUntouched } = readDraft(scope, asProblem(task), languages);
    return [{ task, name: nameDraft(task, code, language), code, isUntouched }];
  });
}

/**
 * Makes the files the drafts of their tasks, and gives those tasks. It does nothing, and gives
 * none, unless each file is the only source of one task.
 * @type {(scope: string[], assignment: StudentAssignment, files: HandedInFile[]) => string[]}
 */
export function restoreDrafts(scope, assignment, files) {
  const found = files.flatMap(({ name, text }) => {
    const [task, other] = assignment.tasks.filter((each) => isNamedFor(each, name));
    const languages = task && !other ? listLanguages(assignment, task) : [];
    const fitting = languages.filter((each) =>
      each.extensions.some((end) => name.endsWith(`.${end}`)));
    return fitting.length > 0 && text !== null ? [{ task, fitting, text }] : [];
  });
  if (new Set(found.map((each) => each.task)).size < files.length) {
    return [];
  }
  for (const { task, fitting, text } of found) {
    const { language } = readDraft(scope, asProblem(task), fitting);
    replaceDraft(scope, asProblem(task), language, text);
  }
  return found.map((each) => each.task.task);
}
