// Choosing problems from the library, and their order.

import { valueOf } from "../lib/action.js";
import { html, useState } from "../lib/preact.js";
import { BalancedPick } from "./balanced_pick.js";
import { CheckSummary } from "./check_report.js";
import { Visibility, describeKind, describeUse, searchProblems } from "./library_problem.js";
import { Input } from "./widgets.js";

/**
 * The number that can be typed beside each chosen problem.
 * @typedef {object} PickerField
 * @property {"time_limit" | "points"} key
 * @property {string} unit
 * @property {(name: string) => string} label
 * @property {string} hint
 */

/** @type {PickerField} */
const TIME_LIMIT = {
  key: "time_limit",
  unit: "seconds",
  label: (name) => `Time limit of ${name}, in seconds`,
  hint: "To change a problem's time limit in this contest, type the seconds beside it.",
};

/**
 * @typedef {object} PickerProps
 * @property {LibraryProblem[]} library
 * @property {ChosenProblem[]} chosen
 * @property {(chosen: ChosenProblem[]) => void} setChosen
 * @property {PickerField} [field]
 */

/** @param {PickerProps & {place: number}} props */
function ChosenRow({ library, chosen, setChosen, field = TIME_LIMIT, place }) {
  const problem = chosen[place];
  const listed = library.find(({ id }) => id === problem.id);
  const name = listed?.name ?? problem.id;
  const others = chosen.filter((each) => each !== problem);
  /** @type {(at: number, changed?: ChosenProblem) => void} */
  const put = (at, changed = problem) =>
    setChosen([...others.slice(0, at), changed, ...others.slice(at)]);
  /** @param {Event} event */
  const setNumber = (event) =>
    put(place, { ...problem, [field.key]: Number(valueOf(event)) || null });
  return html`<li class="row">
    <b class="grow">${place + 1}. ${name}</b>
    ${listed && html`<span class="faint">${describeKind(listed)}</span>`}
    <input type="number" class="limit" min="0.001" step="any" placeholder=${field.unit}
      aria-label=${field.label(name)} title="Empty keeps the problem's own"
      defaultValue=${problem[field.key] ?? ""} onChange=${setNumber} />
    <button type="button" aria-label="Move ${name} up" disabled=${place === 0}
      onClick=${() => put(place - 1)}>↑</button>
    <button type="button" aria-label="Take out ${name}"
      onClick=${() => setChosen(others)}>✕</button>
  </li>`;
}

/** @param {PickerProps} props */
export function ProblemPicker(props) {
  const { library, chosen, setChosen, field = TIME_LIMIT } = props;
  const [wanted, setWanted] = useState("");
  const rest = library.filter((problem) => !chosen.some(({ id }) => id === problem.id));
  return html`<section class="card stack">
    <h2>Problems</h2>
    <p class="faint">${chosen.length === 0 ? "Add some from the library below." : field.hint}</p>
    <ol class="rows chosen">${chosen.map(({ id }, place) =>
      html`<${ChosenRow} key=${id} ...${props} place=${place} />`)}</ol>
    ${field === TIME_LIMIT && html`<${BalancedPick} ...${props} />`}
    <${Input} label="Find in the library" type="search" value=${wanted}
      onInput=${(/** @type {Event} */ event) => setWanted(valueOf(event))}
      onKeyDown=${(/** @type {KeyboardEvent} */ event) =>
        event.key === "Enter" && event.preventDefault()} />
    <ul class="rows scroll tall library">${searchProblems(rest, wanted).map((problem) => html`
      <li key=${problem.id} class="row">
        <span class="grow"><b>${problem.name}</b><small>${describeUse(problem)}</small></span>
        <${CheckSummary} check=${problem.check} />
        <${Visibility} problem=${problem} />
        <button type="button" aria-label="Add ${problem.name}" data-problem=${problem.id}
          onClick=${() => setChosen([...chosen, { id: problem.id }])}>Add</button>
      </li>`)}
    </ul>
  </section>`;
}
