// An assignment as its staff see it: its stage, what is amiss, and a tab for each job.

import { post } from "../../lib/api.js";
import { html } from "../../lib/preact.js";
import { link, useRoute } from "../../lib/route.js";
import { Empty, Failure, Loading } from "../../components/widgets.js";
import { assignmentPath, coursePath, reload, usePolled } from "../requests.js";
import { SettingsTab } from "./assignment_settings.js";
import { MarksTab } from "./marks.js";
import { Tabs, Warnings, describeDates } from "./parts.js";
import { PlatformTab } from "./platform.js";
import { StageCard } from "./stage.js";
import { TestsTab } from "./tests.js";

/**
 * @typedef {object} TabProps
 * @property {SiteState} state
 * @property {Course} course
 * @property {StaffAssignment} assignment
 * @property {{data?: ClassMarks, error?: string}} marks
 * @property {(...parts: (string | number)[]) => string} path of a route under the assignment
 * @property {(...parts: (string | number)[]) => string} address of a page under the assignment
 * @property {() => void} update fetches again all that the page shows
 * @property {(route: string, body?: object) => Promise<any>} change posts, and then updates
 */

/** @type {Record<string, {title: string, view: Function, isForTeacher?: boolean}>} */
const TABS = {
  "": { title: "Marks", view: MarksTab },
  settings: { title: "Settings", view: SettingsTab, isForTeacher: true },
  tests: { title: "Tests", view: TestsTab },
  gradebook: { title: "Gradebook", view: PlatformTab },
};

/** @param {ClassMarks} marks */
function isJudging(marks) {
  return marks.rows.some((row) => row.status === "waiting");
}

/** @param {TabProps & {tab: string}} props */
function Notices({ course, assignment, address, tab }) {
  const untried = assignment.tasks.filter((each) => each.shown_test_count === 0);
  const names = untried.map(({ task }) => task).join(", ");
  const isBlind = untried.length > 0 && !assignment.settings.shows_tests && !assignment.is_released;
  return html`
    <${Failure} text=${assignment.trouble} />
    ${assignment.has_correction && tab !== "tests" && html`<p class="notice pending">
      New tests wait to be accepted. Until then the old ones count.
      ${course.role === "teacher" &&
        html` <a href=${address("tests")}>See whose marks would change</a>`}
    </p>`}
    ${isBlind && html`<p class="notice TLE">
      Students see no test's result for ${names} until the marks are released.
      ${course.role === "teacher" && html` Add an example, or show the secret tests under${" "}
        <a href=${address("settings")}>Settings</a>.`}
    </p>`}
    <${Warnings} texts=${assignment.warnings} />`;
}

/** @param {{state: SiteState, course: Course, assignmentId: string}} props */
export function StaffAssignmentPage({ state, course, assignmentId }) {
  const base = ["course", course.id, "a", assignmentId];
  const tab = useRoute()[base.length] ?? "";
  /** @type {TabProps["path"]} */
  const path = (...parts) => assignmentPath(course.id, assignmentId, ...parts);
  /** @type {TabProps["address"]} */
  const address = (...parts) => link(...base, ...parts);
  /** @type {{data?: StaffAssignment, error?: string}} */
  const { data: assignment, error } = usePolled(path("staff"));
  const marks = usePolled(path("marks"), isJudging);
  const back = html`<a href=${link("course", course.id)}>‹ ${course.name}</a>`;
  if (!assignment) {
    return html`<div class="page stack staff">${back}<${Loading} error=${error} /></div>`;
  }
  const update = () => [path("staff"), path("marks"), coursePath(course.id)].forEach(reload);
  /** @type {TabProps["change"]} */
  const change = (route, body) => post(`${path()}/${route}`, body).finally(update);
  const props = { state, course, assignment, marks, path, address, update, change };
  const tabs = Object.entries(TABS)
    .filter(([, { isForTeacher }]) => !isForTeacher || course.role === "teacher");
  const view = tabs.find(([name]) => name === tab)?.[1].view;
  return html`<div class="page stack staff">
    <header class="row between">
      <div class="grow">
        ${back}
        <h1>${assignment.title}</h1>
        <p class="faint">${describeDates(assignment, course.time_zone)}</p>
      </div>
      <a class="button" href=${address("view")}>See it as a student</a>
    </header>
    <${StageCard} ...${props} />
    <${Notices} ...${props} tab=${tab} />
    <${Tabs} label="The assignment" base=${base} current=${tab}
      tabs=${Object.fromEntries(tabs.map(([name, { title }]) => [name, title]))} />
    ${view ? html`<${view} ...${props} />` : html`<${Empty}>There is no such page.<//>`}
  </div>`;
}
