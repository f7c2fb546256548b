// Making a course, and the tab on which its teacher changes, exports or deletes it.

import { useAction } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { makeFreeId } from "../../lib/ids.js";
import { html, useState } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { toast } from "../../components/toasts.js";
import { Empty, Failure, Input } from "../../components/widgets.js";
import { coursePath, reload, usePolled } from "../requests.js";
import { CourseFrame, DeleteCard, IdInput, withValue } from "./parts.js";

/** @param {{zone: string, setZone: (zone: string) => void}} props */
function ZoneInput({ zone, setZone }) {
  /** @type {string[]} */
  const zones = /** @type {any} */ (Intl).supportedValuesOf?.("timeZone") ?? [];
  return html`
    <${Input} label="Time zone of the deadlines" name="time_zone" list="zones" required
      autocomplete="off" value=${zone} onInput=${withValue(setZone)} />
    <datalist id="zones">${zones.map((each) => html`<option value=${each} />`)}</datalist>`;
}

/** @param {{state: SiteState}} props */
export function NewCoursePage({ state }) {
  /** @type {Course[]} */
  const courses = usePolled("ui/courses").data ?? [];
  const [name, setName] = useState("");
  const [typedId, setTypedId] = useState("");
  const [zone, setZone] = useState(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const saving = useAction();
  if (!state.me?.is_host) {
    return html`<${Empty}>Only a host of the site can make a course.<//>`;
  }
  const madeId = name && makeFreeId(name, "course", courses.map(({ id }) => id));
  const save = () => post("ui/courses", { id: typedId || madeId, name, time_zone: zone })
    .then(({ id }) => location.assign(link("course", id)));
  return html`<div class="page narrow stack staff">
    <header><a href=${link("courses")}>‹ Courses</a><h1>New course</h1></header>
    <form class="card stack" onSubmit=${saving.onSubmit(save)}>
      <${Input} label="Name" name="name" required maxlength="100" value=${name}
        onInput=${withValue(setName)} />
      <div class="settings">
        <${IdInput} value=${typedId} placeholder=${madeId || "Made from the name"}
          onInput=${withValue(setTypedId)} />
        <${ZoneInput} zone=${zone} setZone=${setZone} />
      </div>
      <${Failure} text=${saving.error} />
      <div class="row end">
        <button class="primary" aria-busy=${saving.isBusy}>Make the course</button>
      </div>
    </form>
  </div>`;
}

/** @param {{course: Course}} props */
export function CourseSettingsPage({ course }) {
  const [name, setName] = useState(course.name);
  const [zone, setZone] = useState(course.time_zone);
  const saving = useAction();
  async function save() {
    await post(coursePath(course.id, "settings"), { name, time_zone: zone });
    reload(coursePath(course.id));
    toast("Saved");
  }
  /** @param {object} fields */
  const remove = (fields) => post(coursePath(course.id, "delete"), fields)
    .then(() => location.assign(link("courses")));
  return html`<${CourseFrame} course=${course} tab="settings">
    <form class="card stack" onSubmit=${saving.onSubmit(save)}>
      <div class="settings">
        <${Input} label="Name" name="name" required maxlength="100" value=${name}
          onInput=${withValue(setName)} />
        <${ZoneInput} zone=${zone} setZone=${setZone} />
      </div>
      ${zone !== course.time_zone && course.assignments.length > 0 && html`<p class="notice TLE">
        After you change the time zone, check each assignment's dates and extensions.
      </p>`}
      <${Failure} text=${saving.error} />
      <div class="row end"><button class="primary" aria-busy=${saving.isBusy}>Save</button></div>
    </form>
    <section class="card row">
      <div class="grow">
        <h2>Export</h2>
        <p class="faint">A zip of the whole course. It has everyone's work, so keep it private.</p>
      </div>
      <a class="button" href=${coursePath(course.id, "export")} download>Export the course</a>
    </section>
    <${DeleteCard} name=${course.name} id=${course.id} act=${remove}>
      The course's assignments, work and marks are deleted for good. Its people's accounts stay.
    <//>
  <//>`;
}
