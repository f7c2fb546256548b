// Copying to the clipboard.

import { html, useState } from "../lib/preact.js";

/**
 * navigator.clipboard exists only under TLS or on localhost, and a room's contest has neither.
 * @param {string} text
 */
function copy(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

/** @param {{title: string, text: string, children?: View}} props shows the text by default */
export function Copyable({ title, text, children }) {
  const [label, setLabel] = useState("Copy");
  function click() {
    setLabel(copy(text) ? "Copied" : "Cannot copy");
    setTimeout(() => setLabel("Copy"), 1500);
  }
  return html`<figure class="copyable">
    <figcaption>
      ${title}
      <button class="quiet small" aria-label="${label}: ${title}" onClick=${click}>${label}</button>
    </figcaption>
    ${children ?? html`<pre tabindex="0">${text}</pre>`}
  </figure>`;
}
