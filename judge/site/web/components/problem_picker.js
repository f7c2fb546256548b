// Choosing a contest's problems from the library, and their order.

import { valueOf } from "../lib/action.js";
import { html, useState } from "../lib/preact.js";
import { CheckSummary } from "./check_report.js";
import { Visibility, describeUse, searchProblems } from "./library_problem.js";
import { Input } from "./widgets.js";

/**
 * @typedef {object} PickerProps
 * @property {LibraryProblem[]} library
 * @property {ChosenProblem[]} chosen
 * @property {(chosen: ChosenProblem[]) => void} setChosen
 */

/** @param {PickerProps & {place: number}} props */
function ChosenRow({ library, chosen, setChosen, place }) {
  const problem = chosen[place];
  const name = library.find(({ id }) => id === problem.id)?.name ?? problem.id;
  const others = chosen.filter((each) => each !== problem);
  /** @type {(at: number, changed?: ChosenProblem) => void} */
  const put = (at, changed = problem) =>
    setChosen([...others.slice(0, at), changed, ...others.slice(at)]);
  /** @param {Event} event */
  const setLimit = (event) =>
    put(place, { ...problem, time_limit: Number(valueOf(event)) || null });
  return html`<li class="row">
    <b class="grow">${place + 1}. ${name}</b>
    <input type="number" class="limit" min="0.001" step="any" placeholder="seconds"
      aria-label="Time limit of ${name}, in seconds" title="Empty keeps its own time limit"
      defaultValue=${problem.time_limit ?? ""} onChange=${setLimit} />
    <button type="button" aria-label="Move ${name} up" disabled=${place === 0}
      onClick=${() => put(place - 1)}>↑</button>
    <button type="button" aria-label="Take out ${name}"
      onClick=${() => setChosen(others)}>✕</button>
  </li>`;
}

/** @param {PickerProps} props */
export function ProblemPicker(props) {
  const { library, chosen, setChosen } = props;
  const [wanted, setWanted] = useState("");
  const rest = library.filter((problem) => !chosen.some(({ id }) => id === problem.id));
  return html`<section class="card stack">
    <h2>Problems</h2>
    <p class="faint">${chosen.length === 0
      ? "Add some from the library below."
      : "To change a problem's time limit in this contest, type the seconds beside it."}</p>
    <ol class="rows chosen">${chosen.map(({ id }, place) =>
      html`<${ChosenRow} key=${id} ...${props} place=${place} />`)}</ol>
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
