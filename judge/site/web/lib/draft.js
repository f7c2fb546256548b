// The code being written for a problem. The browser's storage holds it, so all tabs show the same.

import { useState } from "./preact.js";
import { loadItem, loadJson, saveItem, useStorageChanges } from "./storage.js";

/** @typedef {Pick<ProblemDetail, "id" | "starters">} DraftedProblem */

/** @param {string} text as the editor would give it back */
function withPlainLineEnds(text) {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * The draft in one language, and the texts that it replaced, the latest first.
 * @type {(scope: string[], problem: DraftedProblem, language: Language) => StoredDraft}
 */
function openDraft(scope, problem, language) {
  const key = [...scope, "draft", problem.id, language.id];
  const replacedKey = [...scope, "replaced drafts", problem.id, language.id];
  const starter = withPlainLineEnds(problem.starters[language.id]?.code ?? "");
  const code = withPlainLineEnds(loadItem(key) ?? starter);
  return {
    code,
    isUntouched: ["", starter.trim()].includes(code.trim()),
    replaced: loadJson(replacedKey, []),
    save: (text) => saveItem(key, text),
    saveReplaced: (texts) => saveItem(replacedKey, JSON.stringify([...new Set(texts)])),
  };
}

/**
 * @typedef {object} StoredDraft
 * @property {string} code
 * @property {boolean} isUntouched it is empty, or the starter code
 * @property {string[]} replaced
 * @property {(text: string) => boolean} save
 * @property {(texts: string[]) => boolean} saveReplaced
 */

/** @type {(draft: StoredDraft, text: string) => boolean} whether all was stored */
function replaceKeeping(draft, text) {
  const kept = draft.isUntouched ? draft.replaced : [draft.code, ...draft.replaced];
  const isKept = draft.saveReplaced(kept.filter((each) => each !== text));
  return draft.save(text) && isKept;
}

/** @type {(scope: string[], problem: DraftedProblem) => string[][]} its own, and the general */
function listChoiceKeys(scope, problem) {
  return [[...scope, "language", problem.id], [...scope, "language"]];
}

/**
 * What useDraft would start with, for a problem whose editor need not be on the page.
 * @param {string[]} scope
 * @param {DraftedProblem} problem
 * @param {Language[]} languages
 */
export function readDraft(scope, problem, languages) {
  const [own, general] = listChoiceKeys(scope, problem).map((key) => loadItem(key));
  const language = languages.find((each) => each.id === (own ?? general)) ?? languages[0];
  const { code, isUntouched } = openDraft(scope, problem, language);
  return { language, code, isUntouched };
}

/** @type {(scope: string[], problem: DraftedProblem, language: Language, text: string) => void} */
export function replaceDraft(scope, problem, language, text) {
  saveItem(listChoiceKeys(scope, problem)[0], language.id);
  replaceKeeping(openDraft(scope, problem, language), withPlainLineEnds(text));
}

/**
 * The chosen language and its draft, both remembered by this browser.
 * @param {string[]} scope the start of the keys: whose drafts they are, and for what
 * @param {DraftedProblem} problem
 * @param {Language[]} languages
 */
export function useDraft(scope, problem, languages) {
  const choiceKeys = listChoiceKeys(scope, problem);
  const [chosen, setChosen] = useState(() => loadItem(choiceKeys[0]) ?? loadItem(choiceKeys[1]));
  const [previous, setPrevious] = useState(
    /** @type {{language: Language, code: string} | null} */ (null));
  const [isSaved, setSaved] = useState(true);
  const redraw = useStorageChanges();
  const language = languages.find((each) => each.id === chosen) ?? languages[0];
  const { code, isUntouched, replaced } = openDraft(scope, problem, language);

  /** @type {(target: Language, write: (draft: StoredDraft) => boolean) => void} */
  function change(target, write) {
    saveItem(choiceKeys[0], target.id);
    setChosen(target.id);
    setSaved(write(openDraft(scope, problem, target)));
    redraw();
  }
  return {
    language,
    starter: problem.starters[language.id],
    isSaved,
    code,
    isUntouched,
    replacedCount: replaced.length,
    /** The draft in the language that was chosen before, while this one has none of its own. */
    previous: isUntouched && previous?.language.id !== language.id ? previous : null,
    /** @param {string} id */
    choose(id) {
      setPrevious(isUntouched ? previous : { language, code });
      choiceKeys.forEach((each) => saveItem(each, id));
      setChosen(id);
    },
    /**
     * A tab that slept may have missed what another one stored. That is kept, not overwritten.
     * @type {(text: string, before?: string) => void}
     */
    edit(text, before = code) {
      change(language, (now) => now.code === before ? now.save(text) : replaceKeeping(now, text));
    },
    /** @type {(text: string, target: Language) => void} */
    replace(text, target) {
      change(target, (now) => replaceKeeping(now, withPlainLineEnds(text)));
    },
    /** The present text goes to the end of the replaced ones, so each comes up in turn. */
    bringBack() {
      change(language, (now) => {
        const [first = now.code, ...rest] = now.replaced;
        const isKept = now.saveReplaced(now.isUntouched ? rest : [...rest, now.code]);
        return now.save(first) && isKept;
      });
    },
    discardReplaced() {
      change(language, (now) => now.saveReplaced([]));
    },
  };
}
