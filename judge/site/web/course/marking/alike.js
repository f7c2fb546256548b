// Students whose programs fail alike, and one comment or item of the rubric for them all.

import { useForm, valueOf } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { plural } from "../../lib/format.js";
import { html, useState } from "../../lib/preact.js";
import { Empty, Failure, Loading, Pill } from "../../components/widgets.js";
import { assignmentPath, usePolled } from "../requests.js";
import { formatSigned } from "../scores.js";
import { CommentField, earlierCommentsKey, rememberComment } from "./composer.js";
import { assignmentLink, Trail } from "./frame.js";
import { submitByKey } from "./keys.js";

/** @typedef {import("./frame.js").PageProps} PageProps */
/** @typedef {ClassMarks["alike"][number]} AlikeSet */

/** @type {(marks: ClassMarks, studentId: number) => AlikeSet[]} theirs, or their group's */
export function setsOf({ rows, alike }, studentId) {
  const group = rows.find((row) => row.id === studentId)?.group;
  const ids = rows.filter((row) => row.id === studentId || (group && row.group === group))
    .map((row) => row.id);
  return alike.filter((set) => set.students.some((student) => ids.includes(student.id)));
}

/** @param {{page: PageProps, set: AlikeSet, rubric: RubricItem[]}} props */
function AlikeCard({ page, set, rubric }) {
  const path = assignmentPath(page.course.id, page.assignmentId);
  const earlierKey = earlierCommentsKey(page.state, path);
  const everyone = set.students.map((student) => student.id);
  const [chosen, setChosen] = useState(everyone);
  const [text, setText] = useState("");
  const [item, setItem] = useState("");
  const [receipt, setReceipt] = useState("");
  const students = everyone.filter((id) => chosen.includes(id));
  const form = useForm(async () => {
    setReceipt("");
    if (!text.trim() && !item) {
      throw new Error("write a comment or choose an item first");
    }
    await post(`${path}/alike`,
      { students, ...(text.trim() && { text }), ...(item && { item: Number(item) }) });
    if (text.trim()) {
      rememberComment(earlierKey, text);
    }
    setText("");
    setItem("");
    setReceipt(`Saved for ${plural(students.length, "student")}.`);
  });
  /** @param {number} id */
  const toggle = (id) =>
    setChosen(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]);
  const isAll = students.length === everyone.length;
  return html`<section class="card stack alike">
    <header class="row">
      <h2>${set.task}</h2>
      <${Pill} code="WA">${plural(everyone.length, "student")}<//>
      <span class="grow" />
      <button class="quiet small" onClick=${() => setChosen(isAll ? [] : everyone)}>
        ${isAll ? "Untick all" : "Tick all"}
      </button>
    </header>
    <p class="lines sentence">${set.description}</p>
    <ul class="alike-students">${set.students.map(({ id, name }) => html`<li key=${id}>
      <label class="check grow">
        <input type="checkbox" checked=${chosen.includes(id)} onChange=${() => toggle(id)} />${name}
      </label>
      <a href=${assignmentLink(page, "mark", id)} aria-label="View the work of ${name}">View</a>
    </li>`)}</ul>
    <form class="composer" onSubmit=${form.submit} onKeyDown=${submitByKey}>
      <${CommentField} label="Comment" text=${text} onChange=${setText} earlierKey=${earlierKey} />
      <label class="input">Item of the rubric
        <select value=${item} onChange=${(/** @type {Event} */ event) => setItem(valueOf(event))}>
          <option value="">None</option>
          ${rubric.map((each) =>
            html`<option value=${each.id}>${formatSigned(each.points)} ${each.text}</option>`)}
        </select>
      </label>
      <${Failure} text=${form.error} />
      <div class="row">
        <button class="primary" aria-busy=${form.isBusy} disabled=${students.length === 0}>
          Give to ${plural(students.length, "student")}
        </button>
        <span role="status">${receipt}</span>
      </div>
    </form>
  </section>`;
}

/** @param {PageProps & {rest: string[]}} page the sets of the student in `rest` come first */
export function AlikePage(page) {
  const path = assignmentPath(page.course.id, page.assignmentId);
  /** @type {{data?: ClassMarks, error?: string}} */
  const { data: marks, error } = usePolled(`${path}/marks`);
  const rubric = usePolled(`${path}/rubric`).data ?? [];
  const sets = marks ? [...new Set([...setsOf(marks, Number(page.rest[0])), ...marks.alike])] : [];
  return html`<div class="page narrow stack">
    <header>
      <${Trail} page=${page} />
      <h1>Programs that fail alike</h1>
      <p class="faint">Each student sees only the comment, and not who else got it.</p>
    </header>
    ${!marks && html`<${Loading} error=${error} />`}
    ${marks?.alike.length === 0 && html`<${Empty}>No two programs fail alike.<//>`}
    ${sets.map((set) => html`<${AlikeCard} key="${set.task} ${set.description}" page=${page}
      set=${set} rubric=${rubric} />`)}
  </div>`;
}
