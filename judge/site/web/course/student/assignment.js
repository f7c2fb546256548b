// An assignment as a student sees it. Staff can see it too, as their own or as one student's.

import { useNowMs } from "../../lib/clock.js";
import { formatScore } from "../../lib/format.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { useStored } from "../../lib/storage.js";
import { StatementCard } from "../../components/statement_card.js";
import { Empty, Failure, Loading } from "../../components/widgets.js";
import { assignmentPath, usePolled } from "../requests.js";
import { formatPercent } from "../scores.js";
import { Status, describeDue } from "./assignment_list.js";
import { AttemptCard, AttemptList, attemptPath } from "./attempts.js";
import { GroupCard } from "./group.js";
import { HandInStatus, useHandIn } from "./hand_in.js";
import { MarksCard, RegradeCard } from "./marks.js";
import { describeAttemptRules, describeLatePolicy } from "./wording.js";
import { WorkEditor, isHandedIn, useWork } from "./work_editor.js";

/** @param {{assignment: StudentAssignment, isOthers: boolean}} props */
function StaffBanner({ assignment, isOthers }) {
  return html`<p class="notice JE row between staff-banner">
    <span>${isOthers
      ? html`<b>This is what ${assignment.student_name} sees.</b> You can change nothing here.`
      : html`<b>This is what a student sees.</b> Your attempts are trials, and never count.`}</span>
    <a href=${link("course", assignment.course.id, "a", assignment.id)}>Back to the staff's page</a>
  </p>`;
}

/** @param {{assignment: StudentAssignment}} props */
function Heading({ assignment }) {
  useNowMs();
  const { course, penalty_percent: percent, refusal } = assignment;
  return html`<header class="assignment-heading">
    <a href=${link("course", course.id)}>‹ ${course.name}</a>
    <div class="row">
      <h1>${assignment.title}</h1>
      <${Status} assignment=${{ ...assignment, counts: undefined }} />
    </div>
    <p><b>${describeDue(assignment, course.time_zone)}</b></p>
    <p class="faint">${describeLatePolicy(assignment)}</p>
    <p class="faint">${describeAttemptRules(assignment)}</p>
    ${percent > 0 && !refusal && html`<p class="notice JE">
      What you hand in now is late, and loses ${formatPercent(percent)} of its mark.
    </p>`}
  </header>`;
}

/**
 * @param {object} props
 * @param {StudentAssignment} props.assignment
 * @param {AssignmentTask} props.open
 * @param {(task: string) => void} props.onOpen
 */
function TaskTabs({ assignment, open, onOpen }) {
  return assignment.tasks.length > 1 && html`<nav class="row task-tabs" aria-label="Tasks">
    ${assignment.tasks.map((task) => html`
      <button aria-pressed=${task === open} onClick=${() => onOpen(task.task)}>
        ${task.name} <small>${isHandedIn(assignment, task) ? "handed in" : "not handed in"}</small>
      </button>`)}
  </nav>`;
}

/** @param {import("./attempts.js").PageProps & {scope: string[]}} props */
function Workspace({ scope, assignment, query }) {
  const { tasks, attempts } = assignment;
  const [opened, setOpened] = useStored([...scope, "open task"], "", "sessionStorage");
  const task = tasks.find((each) => each.task === opened) ?? tasks[0];
  const [chosen, setChosen] = useState(/** @type {{number: number} | null} */ (null));
  const shown = attempts.find((each) => each.number === chosen?.number) ?? attempts.slice(-1)[0];
  const work = useWork(scope, assignment);
  const handIn = useHandIn(scope, assignment, () => setChosen(null));
  const hasEditor = !query && !(assignment.is_released && assignment.refusal);
  /** @type {{current: HTMLElement}} */
  const column = useRef();
  /** @param {string} selector */
  const focus = (selector) =>
    /** @type {HTMLElement | null} */ (column.current.querySelector(selector))?.focus();
  useLayoutEffect(() => chosen ? focus(".attempt") : undefined, [chosen]);
  /** @param {AttemptDetail} attempt */
  async function restore({ number, files }) {
    const restored = await work.restore(attemptPath(assignment, number), files);
    setOpened(restored.includes(task.task) ? task.task : restored[0] ?? task.task);
    focus(".solution");
  }
  return html`
    <${TaskTabs} assignment=${assignment} open=${task} onOpen=${setOpened} />
    <div class="workspace">
      <${StatementCard} key=${task.task} problem=${task}
        folder=${assignmentPath(assignment.course.id, assignment.id, "tasks", task.place)}>
        <h2>${task.name}</h2>
        ${task.max_score !== null && html`<small>Points: ${formatScore(task.max_score)}</small>`}
      <//>
      <div class="stack" ref=${column}>
        ${hasEditor && html`<${WorkEditor} scope=${scope} assignment=${assignment} task=${task}
          work=${work} handIn=${handIn} />`}
        <${HandInStatus} assignment=${assignment} handIn=${handIn} />
        ${shown && html`
          <${AttemptCard} key=${shown.number} assignment=${assignment} query=${query}
            number=${shown.number} onRestore=${hasEditor && restore} />
          <${AttemptList} assignment=${assignment} shown=${shown.number}
            onShow=${(/** @type {number} */ number) => setChosen({ number })} />`}
        ${!shown && !hasEditor && html`<p class="card faint">Nothing was handed in.</p>`}
      </div>
    </div>`;
}

/** @param {StudentAssignment} assignment */
function isWaiting({ attempts }) {
  return attempts.some((attempt) => !attempt.is_judged);
}

/** @param {{state: SiteState, course: Course, assignmentId: string, studentId?: string}} props */
export function StudentAssignmentPage({ state, course, assignmentId, studentId }) {
  const query = studentId ? `?student=${encodeURIComponent(studentId)}` : "";
  /** @type {{data?: StudentAssignment, error?: string}} */
  const { data: assignment, error } =
    usePolled(assignmentPath(course.id, assignmentId) + query, isWaiting);
  if (!assignment) {
    return html`<div class="page">
      <${Loading} error=${error} />
      ${error && html`<${Empty}><a href=${link("course", course.id)}>Go to ${course.name}</a><//>`}
    </div>`;
  }
  const isStudent = course.role === "student";
  const scope = [`course/${course.id}/${assignmentId}`, state.me?.username ?? ""];
  return html`<div class="stack student-assignment">
    ${!isStudent && html`<${StaffBanner} assignment=${assignment} isOthers=${Boolean(query)} />`}
    <${Heading} assignment=${assignment} />
    ${assignment.marks &&
      html`<${MarksCard} assignment=${assignment} query=${query} marks=${assignment.marks} />`}
    <${RegradeCard} assignment=${assignment} mayAsk=${isStudent} />
    <${GroupCard} assignment=${assignment} mayChange=${isStudent} />
    ${assignment.tasks.length > 0
      ? html`<${Workspace} scope=${scope} assignment=${assignment} query=${query} />`
      : html`<${Failure} text=${assignment.refusal ?? "this assignment has no tasks yet"} />`}
  </div>`;
}
