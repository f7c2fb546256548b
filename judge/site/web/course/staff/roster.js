// Importing a course's students from a sheet, after seeing what will happen.

import { useAction } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { formatNames, plural } from "../../lib/format.js";
import { html, useLayoutEffect, useState } from "../../lib/preact.js";
import { link, startAtTop } from "../../lib/route.js";
import { encodeFile } from "../../lib/sources.js";
import { ChooseSheet } from "../../components/member_import.js";
import { usePager } from "../../components/pager.js";
import { toast } from "../../components/toasts.js";
import { Failure, Pill } from "../../components/widgets.js";
import { coursePath, reload } from "../requests.js";

const STATUSES = {
  refused: { words: "refused", code: "WA" },
  member: { words: "has an account", code: "pending" },
  new: { words: "new account", code: "AC" },
  enrolled: { words: "already there", code: "none" },
};

/** @typedef {{sheet: object, plan: RosterImport, isStored: boolean}} Roster */

/** @param {{row: RosterImport["rows"][0]}} props */
function RosterRow({ row }) {
  const { words, code } = STATUSES[row.status];
  const facts = [row.username, row.student_id, row.group && `group ${row.group}`];
  return html`<li class="row">
    <div class="grow">
      <b>${row.name}</b> <small>${facts.filter(Boolean).join(" · ")}</small>
      <p class="sentence faint">${row.note}</p>
    </div>
    <${Pill} code=${code}>${words}<//>
  </li>`;
}

/** @param {{plan: RosterImport, children: View}} props */
function Plan({ plan, children }) {
  const [refused, members, fresh, enrolled] = Object.keys(STATUSES)
    .map((status) => plan.rows.filter((row) => row.status === status));
  const [shown, pager] = usePager([...refused, ...members, ...fresh, ...enrolled], "");
  return html`
    <section class="card stack plan">
      <h2>
        ${`${fresh.length + members.length} new to the course, ${enrolled.length} already there, ` +
          `${refused.length} refused`}
      </h2>
      <p class="faint">The sheet was read as: ${plan.platform}.</p>
      ${plan.unlisted.length > 0 && html`<p class="notice TLE">
        These students are not in the sheet, and stay in the course: ${formatNames(plan.unlisted)}.
      </p>`}
      ${children}
    </section>
    ${shown.length > 0 && html`<ul class="card rows accounts">
      ${shown.map((row) => html`<${RosterRow} row=${row} />`)}
    </ul>`}
    ${pager}`;
}

/** @param {{course: Course}} props */
export function RosterPage({ course }) {
  const [roster, setRoster] = useState(/** @type {Roster | null} */ (null));
  const storing = useAction();
  const people = link("course", course.id, "people");
  useLayoutEffect(startAtTop, [roster]);
  /** @param {File} file */
  async function read(file) {
    const sheet = await encodeFile(file);
    const plan = await post(coursePath(course.id, "roster"), { ...sheet, dry_run: true });
    storing.clearError();
    setRoster({ sheet, plan, isStored: false });
  }
  /** @param {RosterImport} plan */
  const countTaken = (plan) => plan.rows.filter((row) => row.status !== "refused").length;
  /** @param {Roster} previewed */
  async function store({ sheet, plan: expected }) {
    const plan = await post(coursePath(course.id, "roster"), { ...sheet, dry_run: false });
    reload(coursePath(course.id));
    toast(`${plural(countTaken(plan), "student")} imported`);
    if (countTaken(plan) === countTaken(expected)) {
      location.assign(people);
    } else {
      setRoster({ sheet, plan, isStored: true });
    }
  }
  return html`<div class="page narrow stack staff">
    <header><a href=${people}>‹ People</a><h1>Import a roster</h1></header>
    ${!roster && html`<${ChooseSheet} label="The sheet, as a CSV file" read=${read}>
      ${"Use the gradebook that Canvas or Blackboard exports, Moodle's grading worksheet, or a " +
        "list of your own with a header. You see what will happen before anything is stored."}
    <//>`}
    ${roster && html`<${Plan} plan=${roster.plan}>
      <${Failure} text=${storing.error} />
      ${roster.isStored
        ? html`<p class="notice TLE">The roster is imported, but not quite as in the preview.</p>`
        : html`<div class="row end">
            <button onClick=${() => setRoster(null)}>Choose another sheet</button>
            <button class="primary" disabled=${countTaken(roster.plan) === 0}
              aria-busy=${storing.isBusy} onClick=${() => storing.run(() => store(roster))}>
              Import ${plural(countTaken(roster.plan), "student")}
            </button>
          </div>`}
    <//>`}
  </div>`;
}
