// How far an assignment has come, and the teacher's next step: publish it, or release its marks.

import { plural } from "../../lib/format.js";
import { html, useEffect } from "../../lib/preact.js";
import { Confirm } from "../../components/dialog.js";
import { Loading } from "../../components/widgets.js";
import { Warnings, describeDates } from "./parts.js";

/** @typedef {import("./assignment.js").TabProps} TabProps */

/** @param {TabProps} props */
function Publish({ course, assignment, change }) {
  return html`<${Confirm} label="Publish" kind="primary" title="Publish ${assignment.title}?"
    act=${() => change("settings", { is_published: true })}>
    <p>
      Students see it and can hand in ${assignment.opens_ms === null ? "at once" : "once it opens"}.
    </p>
    <p>${describeDates(assignment, course.time_zone)}.</p>
    ${assignment.is_released && html`<${Warnings} texts=${["Its marks are released already."]} />`}
  <//>`;
}

/** @param {TabProps} props */
function Unfinished({ assignment, marks, update }) {
  useEffect(update, []);
  if (!marks.data) {
    return html`<${Loading} error=${marks.error} />`;
  }
  const { rows } = marks.data;
  /** @type {(count: number, words: string) => string[]} */
  const tell = (count, words) =>
    count > 0 ? [`The work of ${plural(count, "student")} ${words}.`] : [];
  /** @param {string} status */
  const count = (status) => rows.filter((row) => row.status === status).length;
  const unmarked =
    rows.filter((row) => row.attempt_count > 0 && !row.is_marked && row.status !== "excused");
  return html`<${Warnings} texts=${[
    ...tell(unmarked.length, "is not marked by hand"),
    ...tell(count("waiting"), "is still being judged"),
    ...tell(count("needs a look"), "needs a look"),
    ...assignment.has_correction ? ["New tests wait to be accepted. The old ones count."] : [],
  ]} />`;
}

/** @param {TabProps} props */
function Release(props) {
  const { assignment, change } = props;
  /** @param {Record<string, string>} fields */
  const release = ({ solution }) =>
    change("release", { is_released: true, shows_solution: Boolean(solution) });
  return html`<${Confirm} label="Release marks" verb="Release" kind="primary" act=${release}
    title="Release the marks of ${assignment.title}?">
    <p>
      ${"Students see their marks, your comments and how they did on the secret tests. " +
        "This ends hand-ins, except for a student whose extension still runs."}
    </p>
    <${Unfinished} ...${props} />
    ${assignment.tasks.some((task) => task.has_solver) && html`<label class="check">
      <input type="checkbox" name="solution" defaultChecked=${assignment.shows_solution} />
      Show the model solution too
    </label>`}
  <//>`;
}

/** @param {TabProps} props */
function AfterRelease({ assignment, change }) {
  const isShown = assignment.shows_solution;
  const label = isShown ? "Hide the solution" : "Show the solution";
  return html`
    ${assignment.tasks.some((task) => task.has_solver) && html`<${Confirm} label=${label}
      title="${label}?"
      act=${() => change("release", { is_released: true, shows_solution: !isShown })}>
      <p>Students whose marks are out ${isShown ? "no longer see" : "see"} the model solution.</p>
    <//>`}
    <${Confirm} label="Take back" title="Take back the marks?"
      act=${() => change("release", { is_released: false, shows_solution: false })}>
      <p>Students no longer see their marks. They can hand in again, if the dates allow it.</p>
    <//>`;
}

/** @param {TabProps} props */
function BeforeRelease(props) {
  return html`
    <${Confirm} label="Unpublish" title="Hide it from students?"
      act=${() => props.change("settings", { is_published: false })}>
      <p>Students no longer see it, and cannot hand in. What they have handed in is kept.</p>
    <//>
    <${Release} ...${props} />`;
}

const STAGES = [
  { title: "Draft", words: "Students cannot see it yet.", steps: Publish },
  { title: "Published", words: "Marks stay hidden until they are released.", steps: BeforeRelease },
  { title: "Released", words: "Students see their marks.", steps: AfterRelease },
];

/** @param {TabProps} props */
export function StageCard(props) {
  const { course, assignment } = props;
  const stage = STAGES[assignment.is_published ? 1 + Number(assignment.is_released) : 0];
  return html`<section class="card row stage" aria-label="Stage">
    <div class="grow">
      <ol>${STAGES.map((each) =>
        html`<li aria-current=${each === stage ? "step" : undefined}>${each.title}</li>`)}</ol>
      <p class="faint" role="status">${stage.words}</p>
    </div>
    ${course.role === "teacher" && html`<div class="row"><${stage.steps} ...${props} /></div>`}
  </section>`;
}
