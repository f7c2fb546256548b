// What this browser remembers. Its storage may be full or forbidden: the pages work without it.

import { useLayoutEffect, useState } from "./preact.js";

/** @type {Map<string, string>} what could not be stored, kept until the page is closed */
const unsaved = new Map();

/** @typedef {"localStorage" | "sessionStorage"} StorageName the second is one tab's own */

/** @type {(key: string[], storage?: StorageName) => string | null} */
export function loadItem(key, storage = "localStorage") {
  const name = JSON.stringify(key);
  try {
    return unsaved.get(name) ?? window[storage].getItem(name);
  } catch {
    return null;
  }
}

/** @type {(key: string[], value: string, storage?: StorageName) => boolean} whether it is stored */
export function saveItem(key, value, storage = "localStorage") {
  const name = JSON.stringify(key);
  try {
    window[storage].setItem(name, value);
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, value);
    return false;
  }
}

/** @type {<T>(key: string[], absent: T, storage?: StorageName) => T} */
export function loadJson(key, absent, storage = "localStorage") {
  try {
    return JSON.parse(loadItem(key, storage) ?? "null") ?? absent;
  } catch {
    return absent;
  }
}

/** Draws the component again when another tab stores something, or on a call of the result. */
export function useStorageChanges() {
  const [, setCount] = useState(0);
  const redraw = () => setCount((count) => count + 1);
  useLayoutEffect(() => {
    addEventListener("storage", redraw);
    return () => removeEventListener("storage", redraw);
  }, []);
  return redraw;
}

/**
 * Like useState, for a value that outlasts the component and a reload.
 * @type {<T>(key: string[], absent: T, storage?: StorageName) => [T, (value: T) => void]}
 */
export function useStored(key, absent, storage = "localStorage") {
  const redraw = useStorageChanges();
  return [loadJson(key, absent, storage), (value) => {
    saveItem(key, JSON.stringify(value), storage);
    redraw();
  }];
}

/**
 * A key of this account's own, in this contest alone.
 * @type {(state: State, ...names: string[]) => string[]}
 */
export function accountKey(state, ...names) {
  return [state.contest.id, state.me?.username ?? "", ...names];
}
