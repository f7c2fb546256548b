// Ids for addresses and folders, made from what people call things.

const MAX_ID_CHARS = 36;

/** @param {string} name gives null if it has letters that an id cannot have */
export function makeId(name) {
  const words = name.normalize("NFKD").replace(/\p{M}/gu, "").match(/\w+/g);
  if (!words || /[^\P{L}\w]/u.test(name.normalize("NFKD"))) {
    return null;
  }
  return words.join("-").slice(0, MAX_ID_CHARS);
}

/** @type {(stem: string, taken: string[], first?: number) => string} the first that is free */
export function numberId(stem, taken, first = 1) {
  const suffix = `-${first}`;
  const id = stem.slice(0, MAX_ID_CHARS - suffix.length) + suffix;
  return taken.includes(id) ? numberId(stem, taken, first + 1) : id;
}

/** @type {(name: string, kind: string, taken: string[]) => string} in small letters */
export function makeFreeId(name, kind, taken) {
  const id = makeId(name.toLowerCase());
  if (id === null) {
    return numberId(kind, taken);
  }
  return taken.includes(id) ? numberId(id, taken, 2) : id;
}
