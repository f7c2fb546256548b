// A course's students and assistants, and the ways in which its teacher adds them.

import { useAction } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { plural } from "../../lib/format.js";
import { html, useEffect, useState } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { renewPasswords, useSlips } from "../../lib/slips.js";
import { Copyable } from "../../components/copyable.js";
import { Confirm } from "../../components/dialog.js";
import { matchesSearch, usePager } from "../../components/pager.js";
import { Slips } from "../../components/slips.js";
import { Empty, Failure, Input, Loading, Pill } from "../../components/widgets.js";
import { coursePath, reload, usePolled } from "../requests.js";
import { CourseFrame, Search } from "./parts.js";

const ROLES = ["assistant", "student", "removed"];

/** @type {(course: Course, fields: object) => Promise<void>} */
async function savePerson(course, fields) {
  await post(coursePath(course.id, "people"), fields);
  reload(coursePath(course.id, "people"));
  reload(coursePath(course.id));
}

/** @param {{person?: CoursePerson}} props */
function PersonFields({ person }) {
  return html`
    <label class="input">Role<select name="role">
      <option value="student">Student</option>
      <option value="assistant" defaultSelected=${person?.role === "assistant"}>
        Assistant, who sees and marks all work
      </option>
    </select></label>
    <${Input} label="Id in your gradebook, if any" name="student_id" autocomplete="off"
      defaultValue=${person?.student_id} />
    <${Input} label="Group, if any" name="group" defaultValue=${person?.group} />`;
}

/** @param {{course: Course}} props */
function AddPerson({ course }) {
  /** @param {Record<string, string>} fields those left empty keep what the person has */
  const add = (fields) =>
    savePerson(course, Object.fromEntries(Object.entries(fields).filter(([, text]) => text)));
  return html`<${Confirm} label="Add a person" verb="Add" title="Add a member of the site"
    act=${add}>
    <p>For someone who has no account yet, make one under <a href=${link("accounts")}>Accounts</a>.
    </p>
    <${Input} label="Username" name="username" required autocomplete="off" autocapitalize="none" />
    <${PersonFields} />
  <//>`;
}

/** @param {{course: Course, person: CoursePerson}} props */
function PersonRow({ course, person }) {
  const { name, username, role } = person;
  const verb = role === "removed" ? "Add again" : "Edit";
  const facts = [username, person.student_id, person.group && `group ${person.group}`];
  return html`<li class="row">
    <span class="grow"><b>${name}</b><br /><small>${facts.filter(Boolean).join(" · ")}</small>
    </span>
    ${role === "assistant" && html`<${Pill} code="pending">assistant<//>`}
    ${role === "removed" && html`<${Pill} code="none">removed<//>`}
    ${!person.has_password && html`<${Pill} code="TLE">no password<//>`}
    ${course.role === "teacher" && html`<div class="row">
      <${Confirm} label=${verb} fullLabel="${verb}: ${name}" verb="Save" title=${name}
        act=${(/** @type {object} */ fields) => savePerson(course, { ...fields, username })}>
        <${PersonFields} person=${person} />
      <//>
      ${role !== "removed" && html`<${Confirm} label="Remove" fullLabel="Remove ${name}"
        title="Remove ${name}?" act=${() => savePerson(course, { username, role: "removed" })}>
        <p>They can no longer see the course. Their work is kept, and you can add them again.</p>
      <//>`}
    </div>`}
  </li>`;
}

/** @param {{course: Course}} props */
function JoinCode({ course }) {
  const making = useAction();
  const code = course.join_code;
  /** @param {"new" | "off"} change */
  const save = (change) => post(coursePath(course.id, "settings"), { join_code: change })
    .then(() => reload(coursePath(course.id)));
  return html`<section class="card stack join-code">
    <div class="row">
      <div class="grow">
        <h2>Join code</h2>
        <p class="faint">Anyone who has it can make an account and join as a student.</p>
      </div>
      ${code
        ? html`<div class="row">
            <${Confirm} label="New code" title="Make a new code?" act=${() => save("new")}>
              <p>The old code and its link stop working. Those who have joined stay.</p>
            <//>
            <${Confirm} label="Turn off" title="Turn off the code?" act=${() => save("off")}>
              <p>The code and its link stop working. Those who have joined stay.</p>
            <//>
          </div>`
        : html`<button aria-busy=${making.isBusy} onClick=${() => making.run(() => save("new"))}>
            Make a join code
          </button>`}
    </div>
    <${Failure} text=${making.error} />
    ${code && html`<div class="settings">
      <${Copyable} title="Code" text=${code} />
      <${Copyable} title="Link" text=${new URL(link("join", code), location.href).href} />
    </div>`}
  </section>`;
}

/** @param {{people: CoursePerson[]}} props */
function MissingPasswords({ people }) {
  const lacking = people.filter((each) => !each.has_password && each.role !== "removed");
  return lacking.length > 0 && html`<div class="notice TLE row">
    <span class="grow">
      ${plural(lacking.length, "person has", "people have")} no password, and cannot log in yet.
    </span>
    <button onClick=${() => renewPasswords(lacking)}>Make password slips</button>
  </div>`;
}

/** @param {{course: Course, people: CoursePerson[]}} props */
function PeopleList({ course, people }) {
  const [search, setSearch] = useState("");
  const found = ROLES.flatMap((role) => people.filter((each) => each.role === role)).filter(
    (each) => matchesSearch(search, [each.name, each.username, each.student_id, each.group]));
  const [shown, pager] = usePager(found, search);
  if (people.length === 0) {
    return html`<${Empty}>Nobody is in the course yet.<//>`;
  }
  return html`
    <div class="row">
      <${Search} value=${search} onInput=${setSearch} placeholder="Name, username, id or group" />
    </div>
    ${shown.length === 0 ? html`<${Empty}>Nobody fits the search.<//>` : html`
      <ul class="card rows accounts">${shown.map((person) =>
        html`<${PersonRow} key=${person.id} course=${course} person=${person} />`)}</ul>`}
    ${pager}`;
}

/** @param {{course: Course}} props */
export function PeoplePage({ course }) {
  const path = coursePath(course.id, "people");
  /** @type {{data?: CoursePerson[], error?: string}} */
  const { data: people, error } = usePolled(path);
  const batch = useSlips();
  useEffect(() => reload(path), [batch?.isBusy]);
  if (batch) {
    return html`<${Slips} batch=${batch} title=${course.name} />`;
  }
  /** @param {string} role */
  const count = (role) => plural(people?.filter((each) => each.role === role).length ?? 0, role);
  return html`<${CourseFrame} course=${course} tab="people">
    ${course.role === "teacher" && html`
      <div class="row between">
        <p class="faint">${people && `${count("student")}, ${count("assistant")}`}</p>
        <div class="row">
          <${AddPerson} course=${course} />
          <a class="button primary" href=${link("course", course.id, "roster")}>Import a roster</a>
        </div>
      </div>
      <${MissingPasswords} people=${people ?? []} />
      <${JoinCode} course=${course} />`}
    ${people
      ? html`<${PeopleList} course=${course} people=${people} />`
      : html`<${Loading} error=${error} />`}
  <//>`;
}
