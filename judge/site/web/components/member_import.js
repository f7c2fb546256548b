// Importing members from a spreadsheet: choosing it, and seeing what will happen.

import { useAction, useForm } from "../lib/action.js";
import { post } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { html, useLayoutEffect, useState } from "../lib/preact.js";
import { startAtTop } from "../lib/route.js";
import { addMembers } from "../lib/slips.js";
import { encodeFile } from "../lib/sources.js";
import { usePager } from "./pager.js";
import { Failure, Input, Pill } from "./widgets.js";

const MAX_KIB = 1024;
const STATUSES = {
  refused: { words: "refused", code: "WA" },
  new: { words: "new", code: "AC" },
  known: { words: "already there", code: "none" },
};
const LEFT_OUT = { words: "left out", code: "none" };

/** @type {(file: File) => Promise<ImportPlan>} */
async function askForPlan(file) {
  if (file.size > MAX_KIB * 1024) {
    throw new Error(`${file.name}: is larger than the limit of ${MAX_KIB} KiB; save only the ` +
      "columns that are needed, as CSV");
  }
  return post("ui/host/import-plan", await encodeFile(file));
}

/** @param {{label: string, read: (file: File) => Promise<void>, children: View}} props */
export function ChooseSheet({ label, read, children }) {
  const upload = useAction();
  const paste = useForm(({ cells }) => read(new File([cells], "Pasted cells")));
  /** @param {Event} event */
  function choose(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const [file] = Array.from(input.files ?? []);
    // It is emptied so that the same file can be chosen again once it is mended.
    upload.run(() => read(file).finally(() => input.value = ""));
  }
  return html`<form class="card stack" onSubmit=${paste.submit}>
    <p>${children}</p>
    <${Input} label=${label} type="file" onChange=${choose} />
    <${Failure} text=${upload.error} />
    <label class="input">
      Or paste the cells, with their header
      <textarea name="cells" rows="7" required spellcheck=${false} autocomplete="off" />
    </label>
    <${Failure} text=${paste.error} />
    <div class="row end">
      <button class="primary" aria-busy=${paste.isBusy || upload.isBusy}>Read the cells</button>
    </div>
  </form>`;
}

/** @param {{row: PlannedMember, isLeftOut: boolean, onToggle: () => void}} props */
function PlannedRow({ row, isLeftOut, onToggle }) {
  const { words, code } = isLeftOut ? LEFT_OUT : STATUSES[row.status];
  const isNew = row.status === "new";
  return html`<li class="row">
    <input type="checkbox" aria-label="Add ${row.name}" checked=${isNew && !isLeftOut}
      disabled=${!isNew} onChange=${onToggle} />
    <small class="sheet-line">Line ${row.line}</small>
    <span class="grow">
      <b>${row.name}</b>${" "}
      <small>${[row.username, row.team_name].filter(Boolean).join(" · ")}</small>
      <p class="sentence faint">${row.note}</p>
    </span>
    ${row.is_host && html`<${Pill} code="pending">host<//>`}
    <${Pill} code=${code}>${words}<//>
  </li>`;
}

/** @param {PlannedMember[]} rows */
function describeTeams(rows) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const name of rows.flatMap((row) => row.team_name?.toLowerCase() ?? [])) {
    sizes.set(name, (sizes.get(name) ?? 0) + 1);
  }
  return sizes.size > 0 && `${plural(sizes.size, "team")}, with up to ` +
    `${plural(Math.max(...sizes.values()), "new member")} in one. Teammates see each other's code.`;
}

/** @param {{plan: ImportPlan, onAdd: () => void, onBack: () => void}} props */
function Plan({ plan, onAdd, onBack }) {
  const [leftOut, setLeftOut] = useState(/** @type {PlannedMember[]} */ ([]));
  const [refused, fresh, known] = Object.keys(STATUSES)
    .map((status) => plan.rows.filter((row) => row.status === status));
  const added = fresh.filter((row) => !leftOut.includes(row));
  const hosts = added.filter((row) => row.is_host).map((row) => row.name);
  const [shown, pager] = usePager([...refused, ...fresh, ...known], "");
  /** @param {PlannedMember} row */
  const toggle = (row) => setLeftOut(
    leftOut.includes(row) ? leftOut.filter((each) => each !== row) : [...leftOut, row]);
  function add() {
    addMembers(added);
    onAdd();
  }
  return html`
    <section class="card stack plan">
      <h2 role="status">
        ${fresh.length} new, ${known.length} already there, ${refused.length} refused
      </h2>
      <p>Columns used, from line ${plan.header_line}: ${plan.used_columns.join(", ")}.</p>
      ${plan.unused_columns.length > 0 &&
        html`<p>Columns not used: ${plan.unused_columns.join(", ")}.</p>`}
      <p>${describeTeams(added)}</p>
      ${hosts.length > 0 && html`<p class="notice TLE">
        These will be hosts, who see and control everything: ${hosts.join(", ")}.
      </p>`}
      <div class="row end">
        <button onClick=${onBack}>Choose another sheet</button>
        <button class="primary" disabled=${added.length === 0} onClick=${add}>
          Add ${plural(added.length, "member")}
        </button>
      </div>
    </section>
    ${shown.length > 0 && html`<ul class="card rows accounts">
      ${shown.map((row) => html`<${PlannedRow} key=${row.line} row=${row}
        isLeftOut=${leftOut.includes(row)} onToggle=${() => toggle(row)} />`)}
    </ul>`}
    ${pager}`;
}

/** @param {{onClose: () => void}} props */
export function MemberImport({ onClose }) {
  const [plan, setPlan] = useState(/** @type {ImportPlan | null} */ (null));
  useLayoutEffect(startAtTop, [plan]);
  return html`<div class="page narrow stack">
    <header class="row between">
      <h1>Import members</h1>
      <button onClick=${onClose}>Cancel</button>
    </header>
    ${plan
      ? html`<${Plan} plan=${plan} onAdd=${onClose} onBack=${() => setPlan(null)} />`
      : html`<${ChooseSheet} label="A CSV file, of up to 5,000 members"
          read=${(/** @type {File} */ file) => askForPlan(file).then(setPlan)}>
          ${"The sheet needs a header with Name, Username or Email. It may also have First name, " +
            "Last name, Password, Team and Role. Missing usernames and passwords are made. You " +
            "see what will happen before anything is stored."}
        <//>`}
  </div>`;
}
