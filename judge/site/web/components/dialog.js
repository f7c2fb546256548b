// Asking before something is done.

import { useForm } from "../lib/action.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { Failure } from "./widgets.js";

/**
 * @typedef {object} ConfirmProps
 * @property {string} label of the button that asks
 * @property {string} [fullLabel] for a screen reader, where a list repeats the label
 * @property {string} title
 * @property {string} [verb] of the button that confirms, if not the label
 * @property {(fields: Record<string, string>) => Promise<unknown>} act
 * @property {View} children the consequences, and any inputs
 * @property {string} [kind] the first button's class
 * @property {boolean} [disabled]
 */

/**
 * It is open for as long as it is drawn. Without `act` it only tells something.
 * @param {Partial<ConfirmProps> & {onClose: () => void}} props
 */
export function Dialog({ label, title, verb = label, act, children, onClose }) {
  /** @type {{current: HTMLDialogElement}} */
  const dialog = useRef();
  const close = () => dialog.current?.close();
  const form = useForm(async (fields) => act?.(fields).then(close));
  useLayoutEffect(() => dialog.current.showModal(), []);
  return html`<dialog ref=${dialog} class="card" aria-label=${title} onclose=${onClose}>
    <form class="stack" onSubmit=${form.submit}>
      <h2>${title}</h2>
      ${children}
      <${Failure} text=${form.error} />
      <div class="row end">
        <button type="button" onClick=${close}>${act ? "Cancel" : "Close"}</button>
        ${act && html`<button class="primary" aria-busy=${form.isBusy}>${verb}</button>`}
      </div>
    </form>
  </dialog>`;
}

/**
 * A button that acts once the user has confirmed. A refusal is shown in the dialog.
 * @param {ConfirmProps} props
 */
export function Confirm(props) {
  const [isOpen, setOpen] = useState(false);
  return html`
    <button type="button" class=${props.kind} disabled=${props.disabled}
      aria-label=${props.fullLabel} onClick=${() => setOpen(true)}>${props.label}</button>
    ${isOpen && html`<${Dialog} ...${props} onClose=${() => setOpen(false)} />`}`;
}
