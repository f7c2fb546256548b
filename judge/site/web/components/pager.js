// Showing a long list a part at a time.

import { html, useState } from "../lib/preact.js";

const PAGE_SIZE = 50;

/**
 * @template T
 * @param {T[]} items
 * @param {string} filter when it changes, the list starts again
 * @returns {[T[], View]} those to show, and the buttons that turn the page
 */
export function usePager(items, filter) {
  const [place, setPlace] = useState({ filter, start: 0 });
  const start = place.filter === filter && place.start < items.length ? place.start : 0;
  const end = Math.min(start + PAGE_SIZE, items.length);
  /** @param {number} step */
  const turn = (step) => setPlace({ filter, start: start + step * PAGE_SIZE });
  return [items.slice(start, end), html`${items.length > PAGE_SIZE && html`<div class="row end">
    <small role="status">${start + 1}–${end} of ${items.length}</small>
    <button disabled=${start === 0} onClick=${() => turn(-1)}>Previous</button>
    <button disabled=${end === items.length} onClick=${() => turn(1)}>Next</button>
  </div>`}`];
}

/**
 * Whether `texts` have each word of `search`, whatever the letter case and the accents.
 * @type {(search: string, texts: (string | null | undefined)[]) => boolean}
 */
export function matchesSearch(search, texts) {
  /** @param {string} text */
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  const whole = fold(texts.join(" "));
  return fold(search).split(" ").every((word) => whole.includes(word));
}
