// The keys of the marking page. Those pressed on the way to the next student wait for that work.

import { html, useLayoutEffect, useRef } from "../../lib/preact.js";
import { Dialog } from "../../components/dialog.js";
import { toast } from "../../components/toasts.js";

export const ITEM_KEYS = [..."1234567890"];

/** @type {Record<string, string | undefined>} */
const SYNONYMS = { ArrowDown: "j", ArrowUp: "k", ArrowLeft: "[", ArrowRight: "]" };
const REPEATING_KEYS = [..."jkJK"];
const HELP = [
  ["1 … 9, 0", "Tick or untick an item of the rubric"],
  ["a", "Add an item to the rubric"],
  ["j, k or ↓, ↑", "Go down or up a line; with Shift, ten lines"],
  ["f", "Go to the next file"],
  ["c", "Comment on the line"],
  ["e", "Edit your comment on the line"],
  ["w", "Comment on the whole work"],
  ["Tab, Enter", "In a comment: use an earlier one"],
  ["Ctrl+Enter", "Save what you have typed"],
  ["Esc", "Cancel it, or dismiss a message"],
  ["t", "Show or hide the tests"],
  ["v", "View another attempt"],
  ["s", "Set the total by hand, or excuse"],
  ["r", "Answer the request for a regrade"],
  ["d", "Done, and go to the next unmarked"],
  ["n", "Skip to the next unmarked"],
  ["u", "Take back “done”"],
  ["[, ] or ←, →", "Go to the previous or next student"],
  ["?", "Show these keys"],
];

/** @type {{address: string, keys: string[]} | null} from the page that was left */
let handedOver = null;

/** @param {{children: string}} props */
export function KeyHint({ children }) {
  return html`<kbd class="keys" aria-hidden="true">${children}</kbd>`;
}

/** @param {{onClose: () => void}} props */
export function KeysDialog({ onClose }) {
  return html`<${Dialog} title="Keys" onClose=${onClose}>
    <table class="key-list"><tbody>
      ${HELP.map(([keys, words]) => html`<tr><th scope="row">${keys}</th><td>${words}</td></tr>`)}
    </tbody></table>
  <//>`;
}

/** @param {KeyboardEvent} event in a form, which Ctrl+Enter sends */
export function submitByKey(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    /** @type {Element} */ (event.target).closest("form")?.requestSubmit();
  }
}

/** @param {string[]} keys */
function reportUnused(keys) {
  if (keys.length > 0) {
    toast(`These keys came before a work was shown, and did nothing: ${keys.join(" ")}`, "TLE");
  }
}

/** @type {(event: KeyboardEvent) => string | null} null if it is not meant for the page */
function keyOf(event) {
  const hasModifier = !event.getModifierState("AltGraph") &&
    (event.ctrlKey || event.metaKey || (event.altKey && !"[]".includes(event.key)));
  const isInField = /** @type {Element} */ (event.target).closest("form, select");
  if (hasModifier || (isInField && !isInField.closest("dialog:not([open])")) ||
      document.querySelector("dialog[open]")) {
    return null;
  }
  const synonym = SYNONYMS[event.key];
  const key = synonym && event.shiftKey ? synonym.toUpperCase() : synonym ?? event.key;
  return key === "Escape" || (key.length === 1 && key !== " ") ? key : null;
}

/**
 * @param {Record<string, (() => void) | undefined> | null} commands by key; null while loading
 * @returns {(find: () => Promise<string | null>) => void} goes to the address that is found
 */
export function useKeys(commands) {
  /** The keys that wait; null while they are obeyed at once. */
  const held = useRef(/** @type {string[] | null} */ ([]));
  useLayoutEffect(() => {
    held.current = handedOver?.address === location.hash ? handedOver.keys : [];
    handedOver = null;
    return () => reportUnused(held.current === handedOver?.keys ? [] : held.current ?? []);
  }, []);
  useLayoutEffect(() => {
    if (!commands) {
      return;
    }
    // Two presses of "done" in a row must not pass a work that nobody has seen.
    const keys = held.current ?? [];
    held.current = null;
    for (let count = 0; keys.length > 0 && !held.current; count++) {
      if (![...ITEM_KEYS, ..."n[]", count > 0 && "d"].includes(keys[0])) {
        break;
      }
      commands[keys.splice(0, 1)[0]]?.();
    }
    if (held.current) {
      held.current = keys;
    } else {
      reportUnused(keys);
    }
  }, [!commands]);
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      submitByKey(event);
      const key = keyOf(event);
      if (key === null || !(held.current || commands?.[key])) {
        return;
      }
      event.preventDefault();
      if (held.current && !event.repeat) {
        held.current.push(key);
      } else if (!held.current && (!event.repeat || REPEATING_KEYS.includes(key))) {
        commands?.[key]?.();
      }
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return async (find) => {
    if (held.current) {
      return;
    }
    held.current = [];
    const origin = location.hash;
    const address = await find();
    if (address && location.hash === origin) {
      handedOver = { address, keys: held.current };
      location.hash = address;
    } else {
      reportUnused(held.current);
      held.current = null;
    }
  };
}
