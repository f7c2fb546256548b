// The student's group for one assignment.

import { useForm } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { formatNames } from "../../lib/format.js";
import { html } from "../../lib/preact.js";
import { Confirm } from "../../components/dialog.js";
import { Failure, Input } from "../../components/widgets.js";
import { assignmentPath, reload } from "../requests.js";
import { isPastDue } from "./assignment_list.js";

/** @typedef {(body: object) => Promise<void>} ChangeGroup */

/** @param {{change: ChangeGroup, mayJoin: boolean}} props */
function GroupForms({ change, mayJoin }) {
  const creating = useForm(({ name }) => change({ action: "create", name }));
  const joining = useForm(({ code }) => change({ action: "join", code: code.trim() }));
  return html`<div class="columns">
    <form class="stack" onSubmit=${creating.submit}>
      <div class="field-row">
        <${Input} label="A new group's name" name="name" required autocomplete="off" />
        <button aria-busy=${creating.isBusy}>Make a group</button>
      </div>
      <${Failure} text=${creating.error} />
    </form>
    ${mayJoin && html`<form class="stack" onSubmit=${joining.submit}>
      <div class="field-row">
        <${Input} label="A group's code" name="code" required autocomplete="off"
          autocapitalize="none" spellcheck=${false} />
        <button aria-busy=${joining.isBusy}>Join the group</button>
      </div>
      <${Failure} text=${joining.error} />
    </form>`}
  </div>`;
}

/** @param {{assignment: StudentAssignment, mayChange: boolean}} props */
export function GroupCard({ assignment, mayChange }) {
  const { group, group_size: size } = assignment;
  const path = assignmentPath(assignment.course.id, assignment.id);
  /** @type {ChangeGroup} */
  const change = (body) => post(`${path}/group`, body).then(() => reload(path));
  const isInTime = !assignment.is_released && !isPastDue(assignment);
  const mayMove = assignment.attempts.length === 0;
  if (!group) {
    return size > 1 && isInTime && html`<section class="card group">
      <h2>Group</h2>
      <p>
        You may work alone, or in a group of up to ${size}.
        ${mayMove
          ? " Form it before you hand in."
          : " You have handed in, so others must join you."}
      </p>
      ${mayChange && html`<${GroupForms} change=${change} mayJoin=${mayMove} />`}
    </section>`;
  }
  const isOpen = group.join_code && isInTime;
  const mayLeave = mayChange && isOpen && mayMove;
  return html`<section class="card group">
    <header class="row between">
      <h2>Group: ${group.name}</h2>
      ${mayLeave && html`<${Confirm} label="Leave the group" kind="quiet" verb="Leave"
        title="Leave ${group.name}?" act=${() => change({ action: "leave" })}>
        <p>You then work alone, or join another group.</p>
      <//>`}
    </header>
    <p>${formatNames(group.members)}. What any member hands in counts for all.</p>
    ${isOpen && group.members.length < size && html`<p>
      Others join with the code <code class="group-code">${group.join_code}</code>, up to ${size}
      ${" members in all."}
    </p>`}
  </section>`;
}
