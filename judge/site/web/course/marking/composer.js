// Typing a comment or an answer. A marker's earlier comments are offered again.

import { valueOf } from "../../lib/action.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/preact.js";
import { loadJson, saveItem } from "../../lib/storage.js";
import { KeyHint } from "./keys.js";

const MOST_KEPT = 200;
const MOST_OFFERED = 4;

/** @type {(state: SiteState, assignmentPath: string) => string[]} */
export function earlierCommentsKey(state, assignmentPath) {
  return [assignmentPath, state.me?.username ?? "", "comments"];
}

/** @type {(key: string[]) => string[]} the latest first */
const loadEarlier = (key) => loadJson(key, []);

/** @type {(key: string[], text: string) => void} */
export function rememberComment(key, text) {
  const others = loadEarlier(key).filter((each) => each !== text);
  saveItem(key, JSON.stringify([text, ...others].slice(0, MOST_KEPT)));
}

/**
 * A field, and under it the earlier comments that have every word typed so far.
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.text
 * @param {(text: string) => void} props.onChange
 * @param {string[]} [props.earlierKey]
 */
export function CommentField({ label, text, onChange, earlierKey }) {
  /** @type {{current: HTMLElement}} */
  const field = useRef();
  const words = text.toLowerCase().split(/\s+/);
  const offered = (earlierKey ? loadEarlier(earlierKey) : []).filter((each) =>
    each !== text && words.every((word) => each.toLowerCase().includes(word)));
  /** @param {string} earlier */
  function use(earlier) {
    field.current.focus();
    onChange(earlier);
  }
  return html`
    <label class="input">${label}
      <textarea ref=${field} rows="3" value=${text}
        onInput=${(/** @type {Event} */ event) => onChange(valueOf(event))} />
    </label>
    ${offered.length > 0 && html`<div class="earlier-comments" role="group" aria-label="Use again">
      <small>Use again <${KeyHint}>Tab<//></small>
      ${offered.slice(0, MOST_OFFERED).map((each) =>
        html`<button type="button" title=${each} onClick=${() => use(each)}>${each}</button>`)}
    </div>`}`;
}

/**
 * @param {object} props
 * @param {import("./work.js").Work} props.work
 * @param {import("./work.js").Draft} props.draft
 * @param {string} props.label
 * @param {string[]} [props.earlierKey]
 */
export function Composer({ work, draft, label, earlierKey }) {
  /** @type {{current: HTMLElement}} */
  const form = useRef();
  const [, setText] = useState(draft.text);
  useLayoutEffect(() => {
    if (draft.wantsFocus) {
      draft.wantsFocus = false;
      form.current.querySelector("textarea")?.focus({ preventScroll: true });
      form.current.scrollIntoView({ block: "nearest" });
    }
  });
  /** @param {Event} event */
  function save(event) {
    event.preventDefault();
    if (draft.text.trim()) {
      if (earlierKey) {
        rememberComment(earlierKey, draft.text);
      }
      work.saveDraft(draft);
    } else if (draft.commentId !== undefined) {
      work.saveDraft(Object.assign(draft, { text: "" }));
    } else {
      work.closeDraft(draft);
    }
  }
  /** @param {KeyboardEvent} event */
  function cancelByKey(event) {
    if (event.key !== "Escape" || event.isComposing) {
      return;
    }
    if (work.error) {
      work.warn("");
    } else {
      work.closeDraft(draft);
    }
  }
  return html`<form class="composer" ref=${form} onSubmit=${save} onKeyDown=${cancelByKey}>
    <${CommentField} label=${label} text=${draft.text} earlierKey=${earlierKey}
      onChange=${(/** @type {string} */ text) => setText(draft.text = text)} />
    <div class="row">
      <button class="primary">Save <${KeyHint}>Ctrl+Enter<//></button>
      <button type="button" onClick=${() => work.closeDraft(draft)}>
        Cancel <${KeyHint}>Esc<//>
      </button>
    </div>
  </form>`;
}
