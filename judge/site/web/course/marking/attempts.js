// The attempts in view on the marking page: their tests, their files, and the cursor among lines.

import { plural } from "../../lib/format.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { FeedbackView } from "../../components/feedback.js";
import { Loading, Pill } from "../../components/widgets.js";
import { CommentedCode } from "../commented_code.js";
import { usePolled } from "../requests.js";
import { TaskExplanation } from "../task_explanation.js";
import { formatCourseTime } from "../time.js";
import { SavedComment, showUnsaved } from "./comments.js";
import { KeyHint } from "./keys.js";

/** @typedef {import("./work.js").Work} Work */
/** @typedef {import("./work.js").Place} Place */
/** @typedef {ReturnType<typeof useAttempts>} AttemptsInView */

/** @param {string} text */
const countLines = (text) => text.replace(/\n$/, "").split(/\r\n?|\n/).length;

/**
 * The cursor's line is in a ref, so that each of several quick keys starts from the last one's.
 * @type {(work: Work, attempts: AttemptDetail[]) => {
 *   place: () => Place | null, put: (place: Place) => void,
 *   move: (count: number) => void, nextFile: () => void}}
 */
function useCursor(work, attempts) {
  const chosen = useRef(/** @type {Place | null} */ (null));
  const files = attempts.flatMap(({ number, files }) => files.flatMap(({ name, text }) =>
    text === null ? [] : [{ attempt: number, file: name, count: countLines(text) }]));
  const findFile = () => files.findIndex(({ attempt, file }) =>
    attempt === chosen.current?.attempt && file === chosen.current.file);
  /** @param {Place} place */
  function put({ attempt, file, line }) {
    chosen.current = { attempt, file, line };
    work.redraw();
  }
  function place() {
    const first = files[0] ? { attempt: files[0].attempt, file: files[0].file, line: 1 } : null;
    return findFile() < 0 ? first : chosen.current;
  }
  /** @param {number} count */
  function move(count) {
    const at = Math.max(findFile(), 0);
    const line = place()?.line;
    if (!line) {
      return;
    }
    const neighbour = files[at + Math.sign(count)];
    if (neighbour && line === (count > 0 ? files[at].count : 1)) {
      put({ ...neighbour, line: count > 0 ? 1 : neighbour.count });
    } else {
      put({ ...files[at], line: Math.min(Math.max(line + count, 1), files[at].count) });
    }
  }
  function nextFile() {
    if (files.length > 0) {
      put({ ...files[(Math.max(findFile(), 0) + 1) % files.length], line: 1 });
    }
  }
  useLayoutEffect(() => {
    if (chosen.current && !document.activeElement?.closest("form")) {
      document.querySelector(".line.chosen")?.scrollIntoView({ block: "nearest" });
    }
  }, [chosen.current, findFile()]);
  return { place, put, move, nextFile };
}

/** @param {Work} work */
export function useAttempts(work) {
  const [asked, show] = useState(/** @type {number | null} */ (null));
  const [showsTests, setShowsTests] = useState(false);
  const counted = work.marking?.shown_attempts ?? [];
  const isOther = asked !== null && !counted.some((attempt) => attempt.number === asked);
  /** @type {{data?: AttemptDetail, error?: string}} */
  const other = usePolled(isOther ? `${work.path}/attempts/${asked}` : null,
    (attempt) => !attempt.is_judged);
  const shown = isOther ? (other.data ? [other.data] : []) : counted;
  const cursor = useCursor(work, shown);
  /** @param {number} number */
  const includes = (number) =>
    isOther ? number === asked : counted.some((attempt) => attempt.number === number);
  /** Goes back through those that do not count, and then to those that do. */
  function showAnother() {
    const earlier = (work.marking?.attempts ?? []).filter(({ number }) =>
      !counted.some((each) => each.number === number) && (!isOther || number < Number(asked)));
    show(earlier.pop()?.number ?? null);
  }
  /** @param {Place} place */
  function visit(place) {
    if (place.file) {
      show(place.attempt);
      cursor.put(place);
    }
  }
  function toggleTests() {
    setShowsTests((last) => !last);
    document.querySelector(".attempt-summary header")?.scrollIntoView({ block: "nearest" });
  }
  const { error } = other;
  return {
    shown, isOther, error, cursor, showsTests, includes, show, showAnother, visit, toggleTests,
  };
}

/** @param {{task: TaskFeedback}} props */
function TaskResult({ task }) {
  return html`<div class="feedback">
    <h3>${task.task}</h3>
    ${task.note && html`<p class="notice TLE sentence">${task.note}</p>`}
    ${task.view && html`<${FeedbackView} view=${task.view} />`}
    <${TaskExplanation} feedback=${task} />
  </div>`;
}

/** @param {{work: Work, view: AttemptsInView, attempt: AttemptDetail, timeZone: string}} props */
function AttemptSummary({ work, view, attempt, timeZone }) {
  const { number, time_ms: timeMs, counts_for: countsFor, files } = attempt;
  const tasks = attempt.tasks.filter((task) => !task.is_absent || task.note);
  const facts = [
    timeMs !== null && formatCourseTime(timeMs, timeZone),
    work.marking?.group && `by ${attempt.author}`,
    countsFor?.length ? `counts for ${countsFor.join(", ")}` : "does not count",
  ];
  /** @param {string} name */
  const addressOf = (name) => `${work.assignmentPath}/attempts/${number}/files/` +
    `${encodeURIComponent(name)}?student=${work.marking?.student.id}`;
  return html`<section class="card attempt-summary">
    <header class="row">
      <h2>Attempt ${number}</h2>
      ${attempt.is_late && html`<${Pill} code="TLE">late<//>`}
      <small class="grow">${facts.filter(Boolean).join(" · ")}</small>
    </header>
    <div class="row">
      ${!attempt.is_judged && html`<${Pill} code="pending busy">waiting to be judged<//>`}
      ${tasks.map(({ task, code, words }) => html`<${Pill} code=${code}>${task}: ${words}<//>`)}
      <button class="quiet small" aria-expanded=${String(view.showsTests)}
        onClick=${view.toggleTests}>
        ${view.showsTests ? "Hide" : "Show"} the tests <${KeyHint}>t<//>
      </button>
    </div>
    ${view.showsTests && tasks.map((task) => html`<${TaskResult} task=${task} />`)}
    <div class="row downloads">
      <small>Download ${plural(files.length, "file")}:</small>
      ${files.map(({ name, text }) => html`<a class=${text === null ? "button small" : ""}
        href=${addressOf(name)} download>${name}</a>`)}
    </div>
  </section>`;
}

/**
 * @param {object} props
 * @param {Work} props.work
 * @param {AttemptsInView} props.view
 * @param {number} props.attempt
 * @param {HandedInFile} props.file
 * @param {string[]} props.earlierKey
 */
function MarkedFile({ work, view, attempt, file: { name: file, text }, earlierKey }) {
  /** @param {Place | null} place */
  const isHere = (place) => place?.attempt === attempt && place.file === file;
  const cursor = view.cursor.place();
  /** @param {number} line */
  function choose(line) {
    view.cursor.put({ attempt, file, line });
    if (getSelection()?.isCollapsed !== false) {
      work.openDraft({ text: "", place: { attempt, file, line } });
    }
  }
  /** @param {number} line */
  function showUnder(line) {
    const unsaved = showUnsaved(work, { attempt, file, line }, earlierKey);
    return unsaved.length > 0 && unsaved;
  }
  return html`<${CommentedCode} name=${file} text=${text} comments=${work.comments().filter(isHere)}
    cursor=${isHere(cursor) ? cursor?.line : undefined} onChoose=${choose} showUnder=${showUnder}
    showComment=${(/** @type {MarkComment} */ comment) =>
      html`<${SavedComment} key=${comment.id} work=${work} comment=${comment} />`} />`;
}

/** @param {{work: Work, view: AttemptsInView, timeZone: string, earlierKey: string[]}} props */
export function Attempts({ work, view, timeZone, earlierKey }) {
  const attempts = work.marking?.attempts ?? [];
  const cursor = view.cursor.place();
  return html`<div class="stack">
    ${(attempts.length > 1 || attempts.length > view.shown.length) &&
      html`<div class="row attempt-tabs" role="group" aria-label="Attempts">
        <small>Attempts <${KeyHint}>v<//></small>
        ${attempts.map(({ number, counts_for: countsFor }) => html`
          <button class="small" aria-pressed=${String(view.includes(number))}
            onClick=${() => view.show(number)}>
            ${number}${countsFor?.length ? " (counts)" : ""}
          </button>`)}
      </div>`}
    ${attempts.length === 0 && html`<p class="card empty">Nothing was handed in.</p>`}
    ${view.isOther && view.shown.length === 0 && html`<${Loading} error=${view.error} />`}
    ${view.shown.map((attempt) => html`
      <${AttemptSummary} work=${work} view=${view} attempt=${attempt} timeZone=${timeZone} />
      ${attempt.files.filter((file) => file.text !== null).map((file) =>
        html`<${MarkedFile} key=${file.name} work=${work} view=${view} attempt=${attempt.number}
          file=${file} earlierKey=${earlierKey} />`)}`)}
    <span class="unseen" role="status">${cursor && `Line ${cursor.line} of ${cursor.file}`}</span>
  </div>`;
}
