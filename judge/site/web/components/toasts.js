// Short messages in a corner of the screen, which screen readers announce.

import { html, useLayoutEffect, useState } from "../lib/preact.js";

const SHOWN_MS = 6000;
const MOST_SHOWN = 3;

/** @typedef {{text: string, kind: string, href?: string}} Toast */

/** @type {((toast: Toast) => void) | undefined} */
let show;

/** @type {(text: string, kind?: string, href?: string) => void} */
export function toast(text, kind = "AC", href = undefined) {
  show?.({ text, kind, href });
}

export function Toasts() {
  const [shown, setShown] = useState(/** @type {Toast[]} */ ([]));
  /** @param {Toast} gone */
  const remove = (gone) => setShown((last) => last.filter((each) => each !== gone));
  useLayoutEffect(() => {
    show = (added) => {
      setShown((last) => [...last, added].slice(-MOST_SHOWN));
      setTimeout(() => remove(added), SHOWN_MS);
    };
  }, []);
  return html`<div class="toasts" role="status">
    ${shown.map((each) => html`
      <div key=${each} class="toast ${each.kind}" onClick=${() => remove(each)}>
        ${each.href ? html`<a href=${each.href}>${each.text}</a>` : html`<span>${each.text}</span>`}
      </div>`)}
  </div>`;
}
