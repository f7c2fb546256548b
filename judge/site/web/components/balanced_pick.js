// Having the server pick unused problems from the library, by difficulty and topic.

import { useAction, valueOf } from "../lib/action.js";
import { get } from "../lib/api.js";
import { html, useState } from "../lib/preact.js";
import { Failure } from "./widgets.js";

const COUNTS = [1, 2, 3, 4, 5, 6, 8, 10, 12].map((count) => [`${count}`, `${count}`]);
const DIFFICULTIES = [
  ["1-5", "easy to hard (1–5)"], ["1-2", "beginners (1–2)"], ["1-3", "easier (1–3)"],
  ["2-4", "middling (2–4)"], ["3-5", "harder (3–5)"],
];

/**
 * @param {object} props
 * @param {LibraryProblem[]} props.library
 * @param {ChosenProblem[]} props.chosen
 * @param {(chosen: ChosenProblem[]) => void} props.setChosen
 */
export function BalancedPick({ library, chosen, setChosen }) {
  const [wanted, setWanted] = useState({ count: "4", difficulty: "1-5", topic: "" });
  const picking = useAction();
  const topics = [...new Set(library.flatMap((problem) => problem.topics))].sort();
  /** @type {(key: keyof typeof wanted, label: string, options: string[][]) => View} */
  const choice = (key, label, options) => html`<select aria-label=${label} value=${wanted[key]}
    onChange=${(/** @type {Event} */ event) => setWanted({ ...wanted, [key]: valueOf(event) })}>
    ${options.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
  </select>`;
  const pick = () => picking.run(async () => {
    const query = new URLSearchParams({ ...wanted, without: chosen.map(({ id }) => id).join() });
    /** @type {string[]} */
    const ids = await get(`ui/host/library/pick?${query}`);
    setChosen([...chosen, ...ids.map((id) => ({ id }))]);
  });
  return html`<div class="row">
      ${choice("count", "How many to pick", COUNTS)}
      ${choice("difficulty", "Their difficulty", DIFFICULTIES)}
      ${choice("topic", "Their topic", [["", "any topic"], ...topics.map((each) => [each, each])])}
      <button type="button" aria-busy=${picking.isBusy} onClick=${pick}>Pick unused problems</button>
    </div>
    <${Failure} text=${picking.error} />`;
}
