// The controls around an editor: its language, its drafts, and uploading files instead.

import { valueOf } from "../lib/action.js";
import { plural } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { Confirm } from "./dialog.js";
import { Failure } from "./widgets.js";

/** @typedef {ReturnType<typeof import("../lib/draft.js").useDraft>} Draft */

/** @param {{draft: Draft}} props */
export function DraftHint({ draft }) {
  const { previous, replacedCount } = draft;
  if (replacedCount > 0) {
    return html`<div class="row toolbar draft-hint">
      <small class="grow">Kept: ${plural(replacedCount, "earlier draft")}.</small>
      <button onClick=${draft.bringBack}>Bring back</button>
      <${Confirm} label="Discard" kind="quiet" act=${async () => draft.discardReplaced()}
        title="Discard ${plural(replacedCount, "earlier draft")}?">
        <p>The code that is now in the editor stays.</p>
      <//>
    </div>`;
  }
  if (previous) {
    return html`<p class="row toolbar draft-hint">
      <small class="grow">Your code is kept under ${previous.language.name}.</small>
      <button onClick=${() => draft.edit(previous.code)}>Use it as ${draft.language.name}</button>
    </p>`;
  }
  return draft.starter?.or_program && html`<p class="toolbar draft-hint">
    <small>Fill in the function, or replace it with a whole program that reads the input.</small>
  </p>`;
}

/** @param {{onChoose: (files: File[]) => void, takesFolder?: boolean}} props */
export function UploadButton({ onChoose, takesFolder = false }) {
  /** @param {Event} event */
  function change(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    onChoose(Array.from(input.files ?? []));
    input.value = "";
  }
  return html`<label class="button quiet">
    ${takesFolder ? "Upload a folder" : "Upload files"}
    <input class="unseen" type="file" multiple webkitdirectory=${takesFolder} onChange=${change} />
  </label>`;
}

/**
 * @param {object} props
 * @param {Language[]} props.languages
 * @param {string} props.chosen
 * @param {boolean} props.mayDetect
 * @param {(id: string) => void} props.onChoose
 */
export function LanguageChoice({ languages, chosen, mayDetect, onChoose }) {
  return html`<select aria-label="Language" value=${chosen}
    onChange=${(/** @type {Event} */ event) => onChoose(valueOf(event))}>
    ${mayDetect && html`<option key="" value="">Detect the language</option>`}
    ${languages.map((each) => html`<option key=${each.id} value=${each.id}>${each.name}</option>`)}
  </select>`;
}

/** @param {{draft: Draft, disabled?: boolean}} props */
export function ResetButton({ draft, disabled }) {
  return html`<${Confirm} label="Reset" kind="quiet" title="Start again?" disabled=${disabled}
    act=${async () => draft.edit(draft.starter?.code ?? "")}>
    <p>The starter code replaces your ${draft.language.name} draft of this problem.</p>
  <//>`;
}

/** @param {{draft: Draft}} props */
export function UnsavedWarning({ draft }) {
  const text = draft.isSaved ? "" : "this browser cannot save your draft: keep a copy";
  return html`<${Failure} text=${text} />`;
}
