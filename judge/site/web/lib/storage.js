// What this browser remembers. Its storage may be full or forbidden: the pages work without it.

/** @type {(key: string[]) => string | null} */
export function loadItem(key) {
  try {
    return localStorage.getItem(JSON.stringify(key));
  } catch {
    return null;
  }
}

/** @type {(key: string[], value: string) => boolean} whether it was stored */
export function saveItem(key, value) {
  try {
    localStorage.setItem(JSON.stringify(key), value);
    return true;
  } catch {
    return false;
  }
}

/** @type {(state: State, ...names: string[]) => string[]} */
export function accountKey(state, ...names) {
  return [state.contest.id, state.me?.username ?? "", ...names];
}
