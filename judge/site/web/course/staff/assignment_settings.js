// The teacher's form for an assignment's dates and rules. It sends only what was changed.

import { useAction } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { html, useEffect, useState } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { toast } from "../../components/toasts.js";
import { Failure, Input } from "../../components/widgets.js";
import { coursePath, reload } from "../requests.js";
import { DeleteCard, withSeconds, withValue } from "./parts.js";

/** @typedef {Record<string, string>} Texts what the form's fields hold, by name */

/** @param {LatePolicy} late */
function nameLatePolicy(late) {
  if (late.max_days === 0) {
    return "refused";
  }
  return late.flat_percent > 0 || late.daily_percent > 0 ? "penalty" : "free";
}

/** @type {(settings: AssignmentSettings) => Texts} */
function toTexts({ late, ...settings }) {
  return {
    title: settings.title,
    opens: settings.opens.replace(/(T\d\d:\d\d):00$/, "$1"),
    due: settings.due.replace(/(T\d\d:\d\d):00$/, "$1"),
    late: nameLatePolicy(late),
    flat_percent: String(late.flat_percent),
    daily_percent: String(late.daily_percent),
    max_days: String(late.max_days || ""),
    grace_minutes: String(late.grace_minutes),
    counts: settings.best_counts ? "best" : "latest",
    max_attempts: String(settings.max_attempts || ""),
    group_size: String(settings.group_size),
    hand_points: String(settings.hand_points),
    shows_tests: settings.shows_tests ? "at once" : "on release",
  };
}

/** @type {(texts: Texts) => Omit<AssignmentSettings, "is_published">} */
function toSettings(texts) {
  const hasPenalty = texts.late === "penalty";
  return {
    title: texts.title.trim(),
    opens: withSeconds(texts.opens),
    due: withSeconds(texts.due),
    late: {
      flat_percent: hasPenalty ? Number(texts.flat_percent) : 0,
      daily_percent: hasPenalty ? Number(texts.daily_percent) : 0,
      max_days: texts.late === "refused" ? 0 : Number(texts.max_days) || null,
      grace_minutes: Number(texts.grace_minutes),
    },
    best_counts: texts.counts === "best",
    max_attempts: Number(texts.max_attempts),
    group_size: Number(texts.group_size),
    hand_points: Number(texts.hand_points),
    shows_tests: texts.shows_tests === "at once",
  };
}

/** @param {AssignmentSettings} settings */
function useFields(settings) {
  const [typed, setTyped] = useState(/** @type {Texts} */ ({}));
  const stored = toTexts(settings);
  const texts = { ...stored, ...typed };
  const before = new Map(Object.entries(toSettings(stored)));
  const changes = Object.entries(toSettings(texts))
    .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before.get(key)));
  // Once all is saved, the form follows what other teachers change.
  useEffect(() => setTyped((last) =>
    Object.fromEntries(Object.entries(last).filter(([name, text]) => text !== stored[name]))),
  [JSON.stringify(stored)]);
  /** @param {string} name */
  function bind(name) {
    const set = withValue((text) => setTyped((last) => ({ ...last, [name]: text })));
    return { name, value: texts[name], onInput: set, onChange: set };
  }
  return { texts, changes, bind };
}

/** @param {{label: string, options: Texts, [attribute: string]: unknown}} props */
function Select({ label, options, ...attributes }) {
  return html`<label class="input">${label}<select ...${attributes}>
    ${Object.entries(options).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
  </select></label>`;
}

/** @param {{fields: ReturnType<typeof useFields>, zone: string}} props */
function DateFields({ fields: { texts, bind }, zone }) {
  const percent = { type: "number", min: 0, max: 100, step: "any" };
  return html`<section class="card stack">
    <div><h2>Dates</h2><p class="faint">Times are in ${zone}. Either may be left empty.</p></div>
    <div class="settings">
      <${Input} label="Opens" type="datetime-local" step="any" ...${bind("opens")} />
      <${Input} label="Due" type="datetime-local" step="any" ...${bind("due")} />
      <${Input} label="Minutes of grace" type="number" min="0" ...${bind("grace_minutes")} />
      <${Select} label="Late work" ...${bind("late")} options=${{
        refused: "Is not taken", penalty: "Loses marks", free: "Is taken at no cost" }} />
      ${texts.late !== "refused" && html`<${Input} label="Most days late" type="number" min="1"
        placeholder="No limit" ...${bind("max_days")} />`}
    </div>
    ${texts.late === "penalty" && html`<div class="settings">
      <${Input} label="Percent lost for being late at all" ...${percent}
        ...${bind("flat_percent")} />
      <${Input} label="Percent lost for each day or part of one" ...${percent}
        ...${bind("daily_percent")} />
    </div>`}
  </section>`;
}

/** @param {{fields: ReturnType<typeof useFields>}} props */
function RuleFields({ fields: { bind } }) {
  return html`<section class="card stack">
    <h2>Attempts and marks</h2>
    <div class="settings">
      <${Input} label="Most attempts" type="number" min="1" placeholder="No limit"
        ...${bind("max_attempts")} />
      <${Select} label="The attempt that counts" ...${bind("counts")}
        options=${{ latest: "The latest", best: "The best" }} />
      <${Input} label="Most students in a group" type="number" min="1" required
        ...${bind("group_size")} />
      <${Input} label="Points given by hand, besides the tests" type="number" min="0" step="any"
        ...${bind("hand_points")} />
      <${Select} label="Students see the secret tests' results" ...${bind("shows_tests")}
        options=${{ "on release": "When marks are released", "at once": "At once" }} />
    </div>
  </section>`;
}

/** @param {import("./assignment.js").TabProps} props */
export function SettingsTab({ course, assignment, path, change }) {
  const fields = useFields(assignment.settings);
  const saving = useAction();
  const save = () => change("settings", Object.fromEntries(fields.changes))
    .then(() => toast("Saved"));
  /** @param {object} typed */
  async function remove(typed) {
    await post(path("delete"), typed);
    reload(coursePath(course.id));
    location.assign(link("course", course.id));
  }
  return html`
    <form class="stack assignment-settings" onSubmit=${saving.onSubmit(save)}>
      <div class="card">
        <${Input} label="Title" required maxlength="100" ...${fields.bind("title")} />
      </div>
      <${DateFields} fields=${fields} zone=${course.time_zone} />
      <${RuleFields} fields=${fields} />
      <${Failure} text=${saving.error} />
      <div class="row end">
        <small role="status">${fields.changes.length > 0 && "Not saved yet"}</small>
        <button class="primary" aria-busy=${saving.isBusy}>Save</button>
      </div>
    </form>
    <${DeleteCard} name=${assignment.title} id=${assignment.id} act=${remove}>
      The assignment, all that was handed in for it and its marks are deleted for good.
    <//>`;
}
