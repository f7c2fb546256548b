// A work's total: how it is made up, and setting it by hand.

import { formatScore } from "../../lib/format.js";
import { html, useState } from "../../lib/preact.js";
import { Dialog } from "../../components/dialog.js";
import { formatMark, formatPercent } from "../scores.js";
import { KeyHint } from "./keys.js";
import { changeOrThrow, countHandPoints, Points } from "./rubric.js";

/** @param {Marks} marks */
export function describeTotal({ total, max_total: most, is_excused: isExcused }) {
  if (total === null) {
    return isExcused ? "Excused" : "No total yet";
  }
  return formatMark(total, most);
}

/** @param {{task: TaskMark}} props */
function TaskRows({ task }) {
  const { earned, score, status, doubt, penalty_percent: penalty } = task;
  return html`
    <tr>
      <th scope="row">
        ${task.task} <small>${status === "graded" ? "tests" : status}</small>
        ${doubt && html`<p class="faint sentence">${doubt}</p>`}
      </th>
      <td class="number">${earned === null ? "?" : formatMark(earned, task.max_score)}</td>
    </tr>
    ${penalty > 0 && earned !== null && score !== null && html`<tr>
      <th scope="row">Late <small>${formatPercent(penalty)} of that</small></th>
      <td class="number"><${Points} points=${score - earned} /></td>
    </tr>`}`;
}

/** @param {{marking: Marking, onSet: () => void}} props */
export function TotalCard({ marking: { marks, attempts }, onSet }) {
  const points = marks.items.reduce((sum, item) => sum + item.points, 0);
  const handPoints = countHandPoints(marks);
  const latePoints = -points * marks.penalty_percent / 100;
  const sum = marks.tasks.reduce((all, task) => all + (task.score ?? 0), points + latePoints);
  const isLimited = !marks.is_set && marks.total !== null && Math.abs(marks.total - sum) > 0.02;
  return html`<section class="card mark-total">
    <header class="row between">
      <h2 aria-live="polite"><span class="unseen">Total: </span>${describeTotal(marks)}</h2>
      <button class="quiet small" onClick=${onSet}>Set or excuse <${KeyHint}>s<//></button>
    </header>
    ${marks.is_set && html`<p class="notice TLE">
      This total was set by hand. The tests and the rubric do not change it.
    </p>`}
    ${marks.total === null && !marks.is_excused && attempts.every((each) => each.is_judged) &&
      html`<p class="notice TLE">This work needs a look. Set its total by hand, or excuse it.</p>`}
    <table><tbody>
      ${marks.tasks.map((task) => html`<${TaskRows} task=${task} />`)}
      <tr>
        <th scope="row">
          Rubric ${handPoints > 0 && html`<small>${formatScore(handPoints)} to give</small>`}
        </th>
        <td class="number"><${Points} points=${points} /></td>
      </tr>
      ${latePoints !== 0 && html`<tr>
        <th scope="row">
          Late <small>the rubric counts ${formatPercent(marks.penalty_percent)} less</small>
        </th>
        <td class="number"><${Points} points=${latePoints} /></td>
      </tr>`}
      ${isLimited && html`<tr>
        <th scope="row">Kept within the range of marks</th>
        <td class="number"><${Points} points=${(marks.total ?? 0) - sum} /></td>
      </tr>`}
    </tbody></table>
  </section>`;
}

/** @param {{work: import("./work.js").Work, marking: Marking, onClose: () => void}} props */
export function ScoreDialog({ work, marking, onClose }) {
  const { marks, student, group } = marking;
  const [opened] = useState(marking);
  const [isExcused, setExcused] = useState(marks.is_excused);
  /** @param {Record<string, string>} fields */
  const save = ({ score }) => changeOrThrow(work, "the total",
    work.poster("score", { score: score ? Number(score) : null, is_excused: isExcused }));
  return html`<${Dialog} title="The total of ${student.name}" label="Save" act=${save}
    onClose=${onClose}>
    <label class="input">
      Total${marks.max_total !== null && `, out of ${formatScore(marks.max_total)}`}
      <input name="score" type="number" min="0" step="any" disabled=${isExcused}
        defaultValue=${opened.set_score ?? ""} />
    </label>
    <p class="faint">
      ${"No late penalty is taken from it. Leave it empty to use the tests and the rubric."}
      ${group && " It is for this student alone, not the group."}
    </p>
    <label class="check">
      <input type="checkbox" checked=${isExcused} onChange=${() => setExcused(!isExcused)} />
      Excuse: leave this assignment out of the term's total
    </label>
    ${marking.revision !== opened.revision &&
      html`<p class="notice TLE">The total is now: ${describeTotal(marks)}</p>`}
  <//>`;
}
