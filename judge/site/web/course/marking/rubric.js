// The rubric: ticking its items for one work, and changing them for all.

import { post } from "../../lib/api.js";
import { plural } from "../../lib/format.js";
import { html, useState } from "../../lib/preact.js";
import { Dialog } from "../../components/dialog.js";
import { Input } from "../../components/widgets.js";
import { formatSigned } from "../scores.js";
import { ITEM_KEYS, KeyHint } from "./keys.js";

/** @typedef {import("./work.js").Work} Work */

/** @param {{points: number}} props */
export function Points({ points }) {
  const tint = points < 0 ? "WA" : points > 0 ? "AC" : "none";
  return html`<b class="signed ${tint}">${formatSigned(points)}</b>`;
}

/**
 * What the full mark has besides the tests.
 * @param {Marks | undefined} marks
 */
export function countHandPoints(marks) {
  const tested = marks?.tasks.reduce((sum, task) => sum + (task.max_score ?? 0), 0) ?? 0;
  const rest = (marks?.max_total ?? 0) - tested;
  return rest > 0.02 ? rest : 0;
}

/** @param {{work: Work, rubric: RubricItem[], onEdit: (item?: RubricItem) => void}} props */
export function RubricCard({ work, rubric, onEdit }) {
  return html`<section class="card rubric">
    <header class="row between">
      <h2>Rubric</h2>
      <button class="quiet small" onClick=${() => onEdit()}>Add an item <${KeyHint}>a<//></button>
    </header>
    ${rubric.length === 0 && html`<p class="faint">
      An item adds or deducts points. Everyone who marks this assignment shares the items.
    </p>`}
    <ul class="rows">${rubric.map((item, index) => html`<li key=${item.id}>
      <button class="item" aria-pressed=${String(work.applies(item.id))}
        aria-keyshortcuts=${ITEM_KEYS[index]} onClick=${() => work.toggle(item)}>
        <span class="item-key" aria-hidden="true">${ITEM_KEYS[index]}</span>
        <${Points} points=${item.points} />
        <span class="grow">${item.text}</span>
      </button>
      <button class="quiet small" aria-label="Edit: ${item.text}"
        onClick=${() => onEdit(item)}>Edit</button>
    </li>`)}</ul>
  </section>`;
}

/** @type {(work: Work, what: string, send: import("./work.js").Change["send"]) => Promise<void>} */
export async function changeOrThrow(work, what, send) {
  const failure = await work.change({ what, send });
  if (failure) {
    throw new Error(failure);
  }
}

/** @type {(work: Work, body: {text: string, points: number}, applies: boolean) => Promise<void>} */
async function addItem(work, body, applies) {
  /** @type {RubricItem | undefined} */
  let added;
  await changeOrThrow(work, "the new item", async (marking) => {
    /** @type {RubricItem[]} */
    const rubric = await post(`${work.assignmentPath}/rubric`, body);
    added = rubric.filter((item) => item.text === body.text).pop();
    return { ...marking, rubric };
  });
  if (added && applies) {
    work.toggle(added);
  }
}

/**
 * A sign that is typed before the points chooses between adding and deducting.
 * @param {{work: Work, item?: RubricItem, onClose: () => void}} props no item adds one
 */
export function ItemDialog({ work, item: opened, onClose }) {
  const item = work.marking?.rubric.find((each) => each.id === opened?.id) ?? opened;
  const [adds, setAdds] = useState((opened?.points ?? countHandPoints(work.marking?.marks)) > 0);
  const [isDeleting, setDeleting] = useState(false);
  /** @param {Event} event */
  function takeSign(event) {
    const field = /** @type {HTMLInputElement} */ (event.currentTarget);
    const sign = /^[-−+]/.exec(field.value)?.[0];
    if (sign) {
      setAdds(sign === "+");
      field.value = field.value.slice(1);
    }
  }
  /** @param {Record<string, string>} fields */
  function save({ text, size, applies }) {
    const points = (adds ? 1 : -1) * Number(size?.replace(",", "."));
    if (!item) {
      return addItem(work, { text: text.trim(), points }, !!applies);
    }
    const { id, revision } = item;
    return changeOrThrow(work, "the change to the item", isDeleting
      ? work.assignmentPoster(`rubric/${id}/delete`, { revision })
      : work.assignmentPoster(`rubric/${id}`, { text, points, revision }));
  }
  const verb = item ? (isDeleting ? "Delete the item" : "Save") : "Add";
  return html`<${Dialog} title=${item ? "Edit the item" : "Add an item"} label=${verb} act=${save}
    onClose=${onClose}>
    <${Input} label="What students will read" name="text" required autocomplete="off"
      defaultValue=${opened?.text} />
    <${Input} label=${adds ? "Points to add" : "Points to deduct"} name="size" required
      inputmode="decimal" autocomplete="off" pattern="[0-9]*[.,]?[0-9]+"
      title="A number, such as 2 or 0.5" onInput=${takeSign}
      defaultValue=${opened && String(Math.abs(opened.points))} />
    <div class="row">
      <div class="switch sign" role="group" aria-label="What the item does">
        <button type="button" class="WA" aria-pressed=${String(!adds)}
          onClick=${() => setAdds(false)}>− Deducts</button>
        <button type="button" class="AC" aria-pressed=${String(adds)}
          onClick=${() => setAdds(true)}>+ Adds</button>
      </div>
      <small class="keys">or type − or + before the points</small>
    </div>
    ${item
      ? html`
        <p class="notice ${item.uses > 0 ? "TLE" : "none"}">
          ${item.revision !== opened?.revision &&
            `It now reads: ${formatSigned(item.points)} ${item.text}\n`}
          ${item.uses > 0 ? `This changes ${plural(item.uses, "mark")}.` : "No mark uses it yet."}
        </p>
        <label class="check">
          <input type="checkbox" checked=${isDeleting} onChange=${() => setDeleting(!isDeleting)} />
          Delete it, and take it off every mark
        </label>`
      : html`<label class="check">
          <input type="checkbox" name="applies" defaultChecked /> Tick it for this work
        </label>`}
  <//>`;
}
