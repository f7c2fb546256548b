// Where the tasks' answers are typed or uploaded, and chosen for an attempt.

import { useDraft } from "../../lib/draft.js";
import { plural } from "../../lib/format.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { modeOf } from "../../lib/sources.js";
import { loadItem, saveItem } from "../../lib/storage.js";
import { hashOf } from "../../lib/submit.js";
import { Editor } from "../../components/code.js";
import {
  DraftHint, LanguageChoice, ResetButton, UnsavedWarning,
} from "../../components/editor_controls.js";
import { Failure } from "../../components/widgets.js";
import { asProblem, isNamedFor, listDrafts, listLanguages, restoreDrafts } from "./task_files.js";
import { UploadButtons, UploadView, addFiles } from "./upload.js";

/** @typedef {import("./task_files.js").TaskDraft} TaskDraft */
/** @typedef {import("./hand_in.js").Work} Work */

/**
 * @typedef {object} WorkProps
 * @property {string[]} scope
 * @property {StudentAssignment} assignment
 * @property {AssignmentTask} task the one that is open
 * @property {ReturnType<typeof useWork>} work
 * @property {import("./hand_in.js").HandIn} handIn
 */

/** @type {(path: string, name: string) => Promise<File>} */
async function fetchFile(path, name) {
  const response = await fetch(`${path}/files/${encodeURIComponent(name)}`).catch(() => null);
  if (!response?.ok) {
    throw new Error(`${name} could not be fetched: check the connection and try again`);
  }
  return new File([await response.blob()], name);
}

/**
 * What outlasts a change of task: the upload, and the tasks that were ticked or unticked by hand.
 * @param {string[]} scope
 * @param {StudentAssignment} assignment
 */
export function useWork(scope, assignment) {
  const [upload, setUpload] = useState(/** @type {import("./upload.js").Upload | null} */ (null));
  const [ticks, setTicks] = useState(/** @type {Map<string, boolean>} */ (new Map()));
  /** The ticks of a hand-in stay until the next edit, so that a second press sends the same. */
  const areSent = useRef(false);
  const [restoredCount, setRestoredCount] = useState(0);
  /** @type {(tasks: string[]) => void} */
  function keepSentTicks(tasks) {
    areSent.current = true;
    setTicks(new Map(assignment.tasks.map(({ task }) => [task, tasks.includes(task)])));
  }
  function dropSentTicks() {
    if (areSent.current) {
      areSent.current = false;
      setTicks(new Map());
    }
  }
  /** @type {(task: string, isTicked: boolean) => void} */
  const tick = (task, isTicked) => setTicks(new Map(ticks).set(task, isTicked));
  /**
   * Files that the editor cannot hold become the upload. It gives the tasks that have new drafts.
   * @type {(path: string, files: HandedInFile[]) => Promise<string[]>}
   */
  async function restore(path, files) {
    const tasks = restoreDrafts(scope, assignment, files);
    const fetches = tasks.length > 0 ? [] : files.map(({ name }) => fetchFile(path, name));
    setUpload(addFiles(null, await Promise.all(fetches)));
    areSent.current = false;
    setTicks(new Map(tasks.map((task) => [task, true])));
    setRestoredCount(restoredCount + 1);
    return tasks;
  }
  return { upload, setUpload, ticks, tick, keepSentTicks, dropSentTicks, restoredCount, restore };
}

/** @type {(assignment: StudentAssignment, task: AssignmentTask) => boolean} */
export function isHandedIn({ attempts }, task) {
  return attempts.some((attempt) => attempt.is_judged
    ? attempt.results.some((result) => result.task === task.task && !result.is_absent)
    : attempt.file_names.some((name) => isNamedFor(task, name)));
}

/**
 * A task that is not open is included unasked only if it would replace nothing.
 * @type {(props: WorkProps, draft: TaskDraft) => boolean}
 */
function isIncluded({ assignment, task, work }, draft) {
  const byDefault = draft.task.task === task.task || !isHandedIn(assignment, draft.task);
  return !draft.isUntouched && (work.ticks.get(draft.task.task) ?? byDefault);
}

/** @type {(scope: string[], draft: TaskDraft) => string[]} */
function sentKey(scope, draft) {
  return [...scope, "sent draft", draft.task.task];
}

/** @type {(scope: string[], draft: TaskDraft) => string} */
function describeDraft(scope, draft) {
  if (draft.isUntouched) {
    return "nothing typed";
  }
  const isSent = loadItem(sentKey(scope, draft)) === hashOf(draft.code);
  return `${draft.name} · this text ${isSent ? "was handed in" : "is not handed in"}`;
}

/** @param {WorkProps & {drafts: TaskDraft[]}} props */
function IncludedTasks(props) {
  const { scope, drafts, work } = props;
  return html`<fieldset class="included">
    <legend>In this attempt</legend>
    ${drafts.map((draft) => {
      const isTicked = isIncluded(props, draft);
      return html`<label class="check">
        <input type="checkbox" checked=${isTicked} disabled=${draft.isUntouched}
          onChange=${() => work.tick(draft.task.task, !isTicked)} />
        <span>${draft.task.name} <small>${describeDraft(scope, draft)}</small></span>
      </label>`;
    })}
    <small>A task that you leave out keeps its earlier attempts.</small>
  </fieldset>`;
}

/** @param {WorkProps & {label: string, makeWork: () => Work, children?: View}} props */
function HandInBar({ assignment, handIn, label, makeWork, children }) {
  const { refusal, attempts_left: left } = assignment;
  return html`
    <div class="row toolbar">
      ${left !== null && html`<small>${plural(left, "attempt")} left</small>`}
      ${children}
      <button class="primary hand-in" aria-busy=${handIn.isBusy} disabled=${Boolean(refusal)}
        onClick=${() => handIn.start(makeWork)}>${label}</button>
    </div>
    ${refusal && html`<p class="notice none sentence refusal">${refusal}</p>`}`;
}

/** @param {WorkProps & {onLeave: () => void}} props */
function TaskEditor(props) {
  const { scope, assignment, task, work, onLeave } = props;
  const languages = listLanguages(assignment, task);
  const draft = useDraft(scope, asProblem(task), languages);
  const drafts = listDrafts(scope, assignment);
  const included = drafts.filter((each) => isIncluded(props, each));
  const taskCount = assignment.tasks.length;
  useLayoutEffect(work.dropSentTicks, [draft.code]);
  /** @returns {Work} */
  function makeWork() {
    if (included.length === 0) {
      throw new Error(drafts.every((each) => each.isUntouched)
        ? "there is nothing to hand in yet: write your solution, or upload files"
        : "no task is ticked: tick those that you want to hand in");
    }
    work.keepSentTicks(included.map((each) => each.task.task));
    return {
      files: included.map(({ code, name }) => new File([code], name)),
      onTaken: () => included.forEach((each) => saveItem(sentKey(scope, each), hashOf(each.code))),
    };
  }
  return html`
    <div class="row toolbar">
      <${LanguageChoice} languages=${languages} chosen=${draft.language.id}
        onChoose=${draft.choose} />
      <span class="grow" />
      <${UploadButtons} onChoose=${(/** @type {File[]} */ files) =>
        work.setUpload(addFiles(null, files))} />
      <${ResetButton} draft=${draft} />
    </div>
    <${DraftHint} draft=${draft} />
    <${Editor} key=${draft.language.id} code=${draft.code} mode=${modeOf(draft.language)}
      onChange=${draft.edit} onRun=${onLeave} onLeave=${onLeave} />
    <${UnsavedWarning} draft=${draft} />
    ${taskCount > 1 && html`<${IncludedTasks} ...${props} drafts=${drafts} />`}
    <${HandInBar} ...${props} makeWork=${makeWork}
      label=${taskCount > 1 ? `Hand in ${included.length} of ${taskCount} tasks` : "Hand in"}>
      <small class="grow keys"><kbd>Esc</kbd> leaves the editor</small>
    <//>`;
}

/** @param {WorkProps} props */
export function WorkEditor(props) {
  const { assignment, task, work } = props;
  const { upload } = work;
  /** @type {{current: HTMLElement}} */
  const card = useRef();
  const lastUpload = useRef(upload);
  useLayoutEffect(() => {
    // The button that was pressed may be gone.
    if (upload !== lastUpload.current) {
      card.current.focus();
    }
    lastUpload.current = upload;
  }, [upload]);
  function leaveEditor() {
    /** @type {HTMLElement | null} */
    const next = card.current.querySelector(".included :enabled, .hand-in:enabled");
    (next ?? card.current).focus();
  }
  function showContent() {
    if (upload) {
      return html`
        <${UploadView} tasks=${assignment.tasks} upload=${upload} onChange=${work.setUpload} />
        <${HandInBar} ...${props} label="Hand in ${plural(upload.files.length, "file")}"
          makeWork=${() => ({ files: upload.files })} />`;
    }
    if (listLanguages(assignment, task).length === 0) {
      return html`
        <div class="row toolbar">
          <${UploadButtons} onChoose=${(/** @type {File[]} */ files) =>
            work.setUpload(addFiles(null, files))} />
        </div>
        <${Failure} text="none of this task's languages is installed: tell your teacher" />`;
    }
    return html`<${TaskEditor} key="${task.task} ${work.restoredCount}" ...${props}
      onLeave=${leaveEditor} />`;
  }
  return html`<section class="card flush solution" aria-label="Your solution" tabindex="-1"
    ref=${card}>${showContent()}</section>`;
}
