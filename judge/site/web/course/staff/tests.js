// An assignment's tests, and correcting them after seeing whose marks would change.

import { useAction } from "../../lib/action.js";
import { plural } from "../../lib/format.js";
import { html, useState } from "../../lib/preact.js";
import { startAtTop } from "../../lib/route.js";
import { Confirm } from "../../components/dialog.js";
import { usePager } from "../../components/pager.js";
import { toast } from "../../components/toasts.js";
import { Failure, Loading } from "../../components/widgets.js";
import { reload, usePolled } from "../requests.js";
import { formatScoreOrDash } from "../scores.js";
import { Warnings } from "./parts.js";
import { TestSources } from "./test_sources.js";

/** @typedef {import("./assignment.js").TabProps} TabProps */

/** @param {{correction: Correction}} props */
function Changes({ correction }) {
  const { changes, waiting, max_before: before, max_after: after } = correction;
  const [shown, pager] = usePager(changes, "");
  if (waiting > 0) {
    return html`<p class="busy" role="status">
      ${plural(waiting, "attempt")} still to be judged on the new tests.
    </p>`;
  }
  return html`
    <p role="status">
      ${changes.length === 0 ? "No mark" : plural(changes.length, "mark")} would change.
      ${before !== after &&
        ` The full mark goes from ${formatScoreOrDash(before)} to ${formatScoreOrDash(after)}.`}
      ${" Rubric items, comments and marks set by hand are kept."}
    </p>
    ${changes.length > 0 && html`<table class="staff-table">
      <thead><tr>
        <th>Student</th><th class="number">Now</th><th class="number">After</th>
      </tr></thead>
      <tbody>${shown.map((each) => html`<tr key=${each.id}>
        <th scope="row">${each.name}</th>
        <td class="number">${formatScoreOrDash(each.before)}</td>
        <td class="number"><b>${formatScoreOrDash(each.after)}</b></td>
      </tr>`)}</tbody>
    </table>`}
    ${pager}`;
}

/** @param {TabProps} props */
function CorrectionCard({ assignment, path, change }) {
  /** @type {{data?: Correction, error?: string}} */
  const { data: correction, error } = usePolled(path("correction"), ({ waiting }) => waiting > 0);
  const accepting = useAction();
  /** @param {boolean} accept */
  async function decide(accept) {
    await change("correction", { accept, digest: correction?.digest ?? "" }).catch((refusal) => {
      reload(path("correction"));
      throw refusal;
    });
    toast(accept ? "The new tests count now" : "The new tests are discarded");
  }
  return html`<section class="card stack correction">
    <h2>New tests wait to be accepted</h2>
    ${correction
      ? html`<${Changes} correction=${correction} />`
      : html`<${Loading} error=${error} />`}
    <${Warnings} texts=${correction?.warnings} />
    ${assignment.is_released &&
      html`<p>The marks are released, so students see any change at once.</p>`}
    <${Failure} text=${accepting.error} />
    <div class="row end">
      <${Confirm} label="Discard" title="Discard the new tests?" act=${() => decide(false)}>
        <p>The old tests stay, and no mark changes.</p>
      <//>
      <button class="primary" disabled=${correction?.waiting !== 0} aria-busy=${accepting.isBusy}
        onClick=${() => accepting.run(() => decide(true))}>Accept</button>
    </div>
  </section>`;
}

/** @param {{tasks: StaffAssignment["tasks"]}} props */
function TaskTable({ tasks }) {
  return html`<div class="card flush"><table class="staff-table">
    <thead><tr>
      <th>Problem</th><th class="number">Points</th><th class="number">Tests</th>
      <th class="number">Shown</th>
    </tr></thead>
    <tbody>${tasks.map((each) => html`<tr>
      <th scope="row">${each.task}${!each.has_solver && html`<small>No model solution</small>`}</th>
      <td class="number">${formatScoreOrDash(each.max_score)}</td>
      <td class="number">${each.test_count}</td>
      <td class="number">${each.shown_test_count}</td>
    </tr>`)}</tbody>
  </table></div>`;
}

/** @param {TabProps} props */
function TeacherActions({ state, course, assignment, path, update, change }) {
  const [isCorrecting, setCorrecting] = useState(false);
  const reading = useAction();
  const rejudging = useAction();
  /** @param {StaffAssignment} reply */
  function finish(reply) {
    update();
    reload(path("correction"));
    setCorrecting(false);
    startAtTop();
    toast(reply.has_correction ? "See the changes, then accept them" : "The tests are up to date");
  }
  /** @type {import("./test_sources.js").Send} */
  const send = (_name, route, request) => request(`${path(route)}?replace=true`).then(finish);
  const rejudge = () => change("rejudge").then(({ count }) => toast(count === 0
    ? "No attempt has a judge error"
    : `Judging ${plural(count, "attempt")} again`));
  return html`
    <div class="row">
      <button aria-expanded=${String(isCorrecting)} onClick=${() => setCorrecting(!isCorrecting)}>
        Correct the tests
      </button>
      ${assignment.source === "folder" && html`<button aria-busy=${reading.isBusy}
        onClick=${() => reading.run(() => change("reload?replace=true").then(finish))}>
        Read its folder again
      </button>`}
      <button aria-busy=${rejudging.isBusy} onClick=${() => rejudging.run(rejudge)}>
        Judge errors again
      </button>
    </div>
    <${Failure} text=${reading.error} />
    <${Failure} text=${rejudging.error} />
    ${isCorrecting && html`
      <p class="faint">
        If a student has handed in, you see whose marks would change before the new tests count.
      </p>
      <${TestSources} state=${state} course=${course} assignment=${assignment} send=${send}
        verb="Use these tests" />`}`;
}

/** @param {TabProps} props */
export function TestsTab(props) {
  const { course, assignment } = props;
  const isTeacher = course.role === "teacher";
  return html`
    ${isTeacher && assignment.has_correction && html`<${CorrectionCard} ...${props} />`}
    <${TaskTable} tasks=${assignment.tasks} />
    ${isTeacher && html`<${TeacherActions} ...${props} />`}`;
}
