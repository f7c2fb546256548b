// Marking one student's work: the code beside the rubric.

import { formatNames, plural } from "../../lib/format.js";
import { html, useEffect, useMemo, useState } from "../../lib/preact.js";
import { toast } from "../../components/toasts.js";
import { Failure, Loading, Pill } from "../../components/widgets.js";
import { FAST_POLL_MS, SLOW_POLL_MS, usePolled } from "../requests.js";
import { setsOf } from "./alike.js";
import { Attempts, useAttempts } from "./attempts.js";
import { CommentsCard, describePlace, editComment, isSamePlace, WHOLE_WORK } from "./comments.js";
import { earlierCommentsKey } from "./composer.js";
import { assignmentLink, Trail } from "./frame.js";
import { ITEM_KEYS, KeyHint, KeysDialog, useKeys } from "./keys.js";
import { findNeighbour, findUnmarked } from "./next.js";
import { RegradeCard } from "./regrades.js";
import { ItemDialog, RubricCard } from "./rubric.js";
import { describeTotal, ScoreDialog, TotalCard } from "./total.js";
import { Work } from "./work.js";

/** @typedef {import("./frame.js").PageProps & {studentId: string}} PageProps */
/** @typedef {import("./attempts.js").AttemptsInView} AttemptsInView */
/** @typedef {Record<string, () => void>} Commands by key */
/** @typedef {{dialog: Function, item?: RubricItem}} OpenDialog */

const JUMP_LINES = 10;

/**
 * It is kept current, but not under a change that is being made: that must meet the conflict.
 * @param {PageProps} page
 */
function useWork(page) {
  const [, setCount] = useState(0);
  const work = useMemo(() => new Work(page, () => setCount((count) => count + 1)), []);
  const isWaiting = work.marking?.attempts.some((attempt) => !attempt.is_judged);
  useEffect(() => void work.load(), []);
  useEffect(() => {
    const isIdle = () => !work.marking ||
      (work.changes.length + work.drafts.size === 0 && !document.querySelector("dialog[open]"));
    const poll = () => !document.hidden && isIdle() && work.load(isIdle);
    const timer = setInterval(poll, isWaiting ? FAST_POLL_MS : SLOW_POLL_MS);
    return () => clearInterval(timer);
  }, [isWaiting]);
  return work;
}

/** @type {(work: Work, view: AttemptsInView, open: (dialog: OpenDialog) => void) => Commands} */
function listMarkingCommands(work, view, open) {
  const { cursor } = view;
  function edit() {
    const place = cursor.place() ?? WHOLE_WORK;
    const own = work.comments().filter((each) => each.may_change && isSamePlace(each, place)).pop();
    if (own) {
      editComment(work, own);
    }
  }
  function answer() {
    const regrade = work.marking?.regrades.find((each) => each.answer === null);
    if (regrade) {
      work.openDraft({ text: "", regradeId: regrade.id });
    }
  }
  const items = (work.marking?.rubric ?? []).slice(0, ITEM_KEYS.length);
  return {
    ...Object.fromEntries(items.map((item, at) => [ITEM_KEYS[at], () => work.toggle(item)])),
    "a": () => open({ dialog: ItemDialog }),
    "s": () => open({ dialog: ScoreDialog }),
    "?": () => open({ dialog: KeysDialog }),
    "j": () => cursor.move(1),
    "k": () => cursor.move(-1),
    "J": () => cursor.move(JUMP_LINES),
    "K": () => cursor.move(-JUMP_LINES),
    "f": cursor.nextFile,
    "c": () => work.openDraft({ text: "", place: cursor.place() ?? WHOLE_WORK }),
    "w": () => work.openDraft({ text: "", place: WHOLE_WORK }),
    "e": edit,
    "r": answer,
    "t": view.toggleTests,
    "v": view.showAnother,
    "u": () => work.setMarked(false),
    "Escape": () => work.warn(""),
  };
}

/** @type {(work: Work, view: AttemptsInView) => boolean} if not, it shows what is in the way */
function mayLeave(work, view) {
  const draft = [...work.drafts].find((each) => each.text.trim());
  if (draft) {
    const what = draft.place ? `comment on ${describePlace(draft.place)}` : "answer";
    toast(`Save or cancel your ${what} first.`, "TLE");
    view.visit(draft.place ?? WHOLE_WORK);
    work.openDraft(draft);
  } else if (work.error) {
    toast("Read and dismiss the message first.", "TLE");
  }
  return !draft && !work.error;
}

/**
 * @param {PageProps} page
 * @param {Work} work
 * @param {AttemptsInView} view
 * @param {ClassMarks | undefined} marks
 * @param {(find: () => Promise<string | null>) => void} go
 * @returns {Commands}
 */
function listMovingCommands(page, work, view, marks, go) {
  /** @type {(find: (marking: Marking) => Promise<string | null>, first?: () => void) => void} */
  function leave(find, first = () => {}) {
    if (!mayLeave(work, view)) {
      return;
    }
    first();
    go(async () => {
      if (!await work.settle() || !work.marking) {
        return null;
      }
      return find(work.marking).catch((error) => {
        work.warn(error.message);
        return null;
      });
    });
  }
  return {
    "d": () => leave((marking) => findUnmarked(page, marking), () => work.setMarked(true)),
    "n": () => leave((marking) => findUnmarked(page, marking)),
    "[": () => leave(({ student }) => findNeighbour(page, student.id, -1, marks)),
    "]": () => leave(({ student }) => findNeighbour(page, student.id, 1, marks)),
  };
}

/** @param {{page: PageProps, marking: Marking, marks?: ClassMarks, commands: Commands}} props */
function Heading({ page, marking, marks, commands }) {
  const { student, group, is_marked: isMarked, marked_by: markedBy } = marking;
  const handedIn = marks?.rows.filter((row) => row.attempt_count > 0) ?? [];
  const markedCount =
    handedIn.filter((row) => row.id === student.id ? isMarked : row.is_marked).length;
  return html`<header class="row between">
    <div>
      <${Trail} page=${page} />
      <h1>
        ${student.name} <${Pill} code=${isMarked ? "AC" : "pending"}>
          ${isMarked ? `marked${markedBy ? ` by ${markedBy}` : ""}` : "not marked"}
        <//>
      </h1>
      ${group && html`<p class="faint">Group ${group.name}: ${formatNames(group.members)}</p>`}
    </div>
    <div class="row">
      ${marks && html`
        <${AlikeLinks} page=${page} id=${student.id} marks=${marks} />
        <small>${markedCount} of ${handedIn.length} marked</small>`}
      ${isMarked && html`<button class="quiet" onClick=${commands.u}>
        Not done <${KeyHint}>u<//>
      </button>`}
      <button aria-label="Previous student" onClick=${commands["["]}>←</button>
      <button aria-label="Next student" onClick=${commands["]"]}>→</button>
      <button class="quiet keys" onClick=${commands["?"]}>Keys <${KeyHint}>?<//></button>
    </div>
  </header>`;
}

/** @param {{marking: Marking}} props */
function Notices({ marking }) {
  return html`
    ${marking.claimed_by && html`<p class="notice TLE">
      ${marking.claimed_by} was given this work a moment ago, and may be marking it now.
    </p>`}
    ${marking.has_newer_attempt && html`<p class="notice TLE">
      This work was handed in again after it was marked. Check that the marks still fit.
    </p>`}`;
}

/** @param {{page: PageProps, id: number, marks: ClassMarks}} props */
function AlikeLinks({ page, id, marks }) {
  return setsOf(marks, id).map(({ task, students }) => html`
    <a class="pill pending" href=${assignmentLink(page, "alike", id)}>
      ${plural(students.length - 1, "other fails", "others fail")} alike on ${task} →
    </a>`);
}

/** @param {{work: Work, marking: Marking, commands: Commands}} props */
function DoneBar({ work, marking, commands }) {
  const showRubric = () => document.querySelector(".marking-side")?.scrollIntoView();
  /** @param {MouseEvent} event the second click of two would pass the next work unseen */
  const finish = (event) => event.detail < 2 && commands.d();
  return html`<div class="card done-bar">
    ${work.error && html`<div class="row failure">
      <div class="grow"><${Failure} text=${work.error} /></div>
      <button onClick=${commands.Escape}>Dismiss <${KeyHint}>Esc<//></button>
    </div>`}
    <div class="row">
      <b class=${work.changes.length > 0 ? "busy" : ""}>${describeTotal(marking.marks)}</b>
      <span class="grow faint student-name">${marking.student.name}</span>
      <button class="quiet to-rubric" onClick=${showRubric}>Rubric</button>
      <button class="optional" onClick=${commands.n}>Skip <${KeyHint}>n<//></button>
      <button class="primary" onClick=${finish}>Done, next <${KeyHint}>d<//></button>
    </div>
  </div>`;
}

/** @param {PageProps} page */
export function MarkingPage(page) {
  const work = useWork(page);
  const view = useAttempts(work);
  const [opened, open] = useState(/** @type {OpenDialog | null} */ (null));
  const { marking } = work;
  /** @type {ClassMarks | undefined} */
  const marks = usePolled(marking && `${work.assignmentPath}/marks`).data;
  /** @type {Commands} */
  const commands = {
    ...listMarkingCommands(work, view, open),
    ...listMovingCommands(page, work, view, marks, (find) => go(find)),
  };
  const go = useKeys(marking && commands);
  if (!marking) {
    return html`<div class="page stack">
      <${Trail} page=${page} /><${Loading} error=${work.error} />
    </div>`;
  }
  const timeZone = page.course.time_zone;
  const earlierKey = earlierCommentsKey(page.state, work.assignmentPath);
  /** @param {MarkComment} comment */
  const isInCode = ({ attempt, file }) => view.shown.some(({ number, files }) =>
    number === attempt && files.some(({ name, text }) => name === file && text !== null));
  return html`<div class="marking stack">
    <${Heading} page=${page} marking=${marking} marks=${marks} commands=${commands} />
    <${Notices} marking=${marking} />
    <div class="marking-columns">
      <${Attempts} work=${work} view=${view} timeZone=${timeZone} earlierKey=${earlierKey} />
      <div class="stack marking-side">
        <${TotalCard} marking=${marking} onSet=${commands.s} />
        ${marking.regrades.map((regrade) => html`<${RegradeCard} key=${regrade.id} work=${work}
          regrade=${regrade} timeZone=${timeZone} />`)}
        <${RubricCard} work=${work} rubric=${marking.rubric}
          onEdit=${(/** @type {RubricItem} */ item) => open({ dialog: ItemDialog, item })} />
        <${CommentsCard} work=${work} comments=${work.comments().filter((each) => !isInCode(each))}
          earlierKey=${earlierKey} onVisit=${view.visit} />
      </div>
    </div>
    <${DoneBar} work=${work} marking=${marking} commands=${commands} />
    ${opened && html`<${opened.dialog} key=${opened} work=${work} marking=${marking}
      item=${opened.item} onClose=${() => open((last) => last === opened ? null : last)} />`}
  </div>`;
}
