// The host's form for making a contest, and for changing one. Its fields are contest.yaml's keys.

import { useAction } from "../lib/action.js";
import { post } from "../lib/api.js";
import { formatSpan } from "../lib/format.js";
import { useLive } from "../lib/live.js";
import { html, useState } from "../lib/preact.js";
import { contestLink, link, siteRoot } from "../lib/route.js";
import { Confirm } from "../components/dialog.js";
import { ProblemPicker } from "../components/problem_picker.js";
import { Failure, Input, Loading } from "../components/widgets.js";

const MINUTE_MS = 60000;

/** @type {ContestSettings} */
const NEW_CONTEST = {
  name: "",
  start_time: null,
  duration: "2:00:00",
  scoreboard_freeze_duration: "0:00:00",
  scoreboard_type: "pass-fail",
  penalty_time: 20,
  team_size: 3,
  rated: true,
  show_tests: false,
  problems: [],
};

/** @param {string} span as in 1:30:00 */
function minutesOf(span) {
  const [hours, minutes, seconds] = span.split(":").map(Number);
  return hours * 60 + minutes + seconds / 60;
}

/** @param {string | null} time in the browser's zone, as a datetime-local field has it */
function localTime(time) {
  if (!time) {
    return "";
  }
  const moment = new Date(time);
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * MINUTE_MS);
  return shifted.toISOString().slice(0, "2030-01-01T00:00".length);
}

/** @param {FormData} fields */
function readClock(fields) {
  const start = String(fields.get("start_time"));
  /** @param {string} name */
  const span = (name) => formatSpan(Number(fields.get(name)) * MINUTE_MS);
  return {
    start_time: start ? new Date(start).toISOString() : null,
    duration: span("duration"),
    scoreboard_freeze_duration: span("freeze"),
  };
}

/**
 * Once teams have seen the problems, each keeps its label and its colour.
 * @type {(chosen: ChosenProblem[], before: ChosenProblem[]) => object[]}
 */
function keepLabels(chosen, before) {
  const free = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].filter((letter) =>
    !before.some(({ label }) => label === letter));
  const gone = before.filter((old) => !chosen.some(({ id }) => id === old.id));
  const kept = chosen.map((problem) =>
    ({ ...before.find(({ id }) => id === problem.id) ?? { label: free.shift() }, ...problem }));
  return [...kept, ...gone.map(({ id }) => ({ id, withdrawn: true }))];
}

/** @param {{name: string, checked: boolean, value?: string, children: View}} props */
function Check({ name, checked, value = "on", children }) {
  return html`<label class="check">
    <input type="checkbox" name=${name} value=${value} defaultChecked=${checked} />${children}
  </label>`;
}

/** @param {{settings: ContestSettings, hasStarted: boolean}} props */
function ClockFields({ settings, hasStarted }) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return html`<fieldset class="settings" disabled=${hasStarted}>
    <${Input} label="Start (${zone}), if not by hand" name="start_time"
      type="datetime-local" defaultValue=${localTime(settings.start_time)} />
    <${Input} label="Length, in minutes" name="duration" type="number" min="1" required
      defaultValue=${minutesOf(settings.duration)} />
    <${Input} label="Final freeze, in minutes" name="freeze" type="number" min="0"
      defaultValue=${minutesOf(settings.scoreboard_freeze_duration)} />
  </fieldset>`;
}

/** @param {{settings: ContestSettings, site: Site}} props */
function RuleFields({ settings, site }) {
  return html`
    <div class="settings">
      <label class="input">Ranking<select name="scoreboard_type">
        <option value="pass-fail">Problems solved, then time</option>
        <option value="score" defaultSelected=${settings.scoreboard_type === "score"}>
          Points
        </option>
      </select></label>
      <${Input} label="Minutes added for a wrong try" name="penalty_time" type="number" min="0"
        required defaultValue=${settings.penalty_time} />
      <${Input} label="Most members in a team" name="team_size" type="number" min="1" required
        defaultValue=${settings.team_size} />
    </div>
    <${Check} name="rated" checked=${settings.rated}>It counts for the season<//>
    <${Check} name="show_tests" checked=${settings.show_tests}>
      Tell teams which test failed while the clock runs
    <//>
    <fieldset class="row languages"><legend>Languages</legend>
      ${site.languages.map(({ id, name }) => html`
        <${Check} name="languages" value=${id} checked=${settings.languages?.includes(id) ?? true}>
          ${name}
        <//>`)}
    </fieldset>`;
}

/**
 * @param {object} props
 * @param {Site} props.site
 * @param {ContestSettings} props.settings
 * @param {LibraryProblem[]} props.library
 * @param {boolean} props.hasStarted
 * @param {string} props.verb
 * @param {(settings: object) => Promise<unknown>} props.save
 */
function ContestForm({ site, settings, library, hasStarted, verb, save }) {
  const [chosen, setChosen] = useState(settings.problems);
  const saving = useAction();
  const gone = settings.problems.filter((old) => !chosen.some(({ id }) => id === old.id));
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    const languages = fields.getAll("languages");
    saving.run(() => save({
      ...settings,
      ...(!hasStarted && readClock(fields)),
      name: String(fields.get("name")).trim(),
      scoreboard_type: fields.get("scoreboard_type"),
      penalty_time: Number(fields.get("penalty_time")),
      team_size: Number(fields.get("team_size")),
      rated: fields.has("rated"),
      show_tests: fields.has("show_tests"),
      languages: languages.length === site.languages.length ? undefined : languages,
      problems: hasStarted
        ? keepLabels(chosen, settings.problems)
        : chosen.map(({ id, time_limit: limit }) => ({ id, time_limit: limit })),
    }));
  }
  return html`<form class="stack contest-form" onSubmit=${submit}>
    <section class="card stack">
      <${Input} label="Name" name="name" required maxlength="100" defaultValue=${settings.name} />
      <${ClockFields} settings=${settings} hasStarted=${hasStarted} />
      <${RuleFields} settings=${settings} site=${site} />
    </section>
    <${ProblemPicker} library=${library} chosen=${chosen} setChosen=${setChosen} />
    ${hasStarted && gone.map(({ label }) => html`<p class="notice TLE">
      Problem ${label} will be withdrawn. Its results no longer count, unless you add it again.
    </p>`)}
    <${Failure} text=${saving.error} />
    ${saving.isBusy && html`<p class="faint" role="status">
      Preparing the problems. One that has not been used before can take a minute or more.
    </p>`}
    <div class="row end"><button class="primary" aria-busy=${saving.isBusy}>${verb}</button></div>
  </form>`;
}

/** @param {{state: SiteState}} props */
export function NewContestPage({ state }) {
  /** @type {{data?: Library, error?: string}} */
  const { data: library, error } = useLive("ui/host/library", "state");
  /** @param {object} settings */
  const save = (settings) => post("ui/host/contests", settings)
    .then(({ id }) => location.assign(contestLink(id, "host")));
  return html`<div class="page stack">
    <h1>New contest</h1>
    ${library
      ? html`<${ContestForm} site=${state.site} settings=${NEW_CONTEST} library=${library.problems}
          hasStarted=${false} verb="Make the contest" save=${save} />`
      : html`<${Loading} error=${error} />`}
  </div>`;
}

/** @param {{contest: Contest}} props */
function DeleteContest({ contest }) {
  /** @param {Record<string, string>} fields */
  const act = (fields) => post("ui/host/delete", fields).then(() => location.assign(siteRoot()));
  return html`<${Confirm} label="Delete" title="Delete ${contest.name}?" act=${act}>
    <p>Its submissions, results and points for the season are deleted for good.</p>
    <${Input} label="Type its name to confirm" name="name" required autocomplete="off" />
  <//>`;
}

/** @param {{state: State}} props */
export function ContestSettingsPage({ state: { site, contest } }) {
  const library = useLive("ui/host/library", "state");
  const settings = useLive("ui/host/settings", "state");
  /** @param {object} changed */
  const save = (changed) => post("ui/host/settings", changed)
    .then(() => location.assign(link("host")));
  // Another host's change starts the form again, so that saving does not undo it unseen.
  return html`<div class="page stack">
    <header class="row between">
      <h1>Settings</h1>
      ${settings.data && html`<${DeleteContest} contest=${contest} />`}
    </header>
    ${library.data && settings.data
      ? html`<${ContestForm} key=${JSON.stringify(settings.data)} site=${site}
          settings=${settings.data} library=${library.data.problems}
          hasStarted=${contest.phase !== "before"} verb="Save" save=${save} />`
      : html`<${Loading} error=${settings.error ?? library.error} />`}
  </div>`;
}
