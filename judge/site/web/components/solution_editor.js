// Where a solution is written or uploaded, tried and submitted.

import { useAction, valueOf } from "../lib/action.js";
import { post } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { refresh } from "../lib/live.js";
import { html, useRef, useState } from "../lib/preact.js";
import { encodeFiles, fileOf, guessLanguage, modeOf } from "../lib/sources.js";
import { accountKey, loadItem, saveItem } from "../lib/storage.js";
import { Editor } from "./code.js";
import { Confirm } from "./dialog.js";
import { TrialResult } from "./trial_run.js";
import { Failure } from "./widgets.js";

/** @typedef {{language: Language, code: string}} Draft */

/**
 * The chosen language and its draft, both remembered by this browser.
 * @param {State} state
 * @param {ProblemDetail} problem
 * @param {Language[]} languages
 */
function useDraft(state, problem, languages) {
  const choiceKeys = [accountKey(state, "language", problem.id), accountKey(state, "language")];
  const [chosen, setChosen] = useState(() => loadItem(choiceKeys[0]) ?? loadItem(choiceKeys[1]));
  const [edits, setEdits] = useState(/** @type {Record<string, string | undefined>} */ ({}));
  const [previous, setPrevious] = useState(/** @type {Draft | null} */ (null));
  const [isSaved, setSaved] = useState(true);
  const language = languages.find((each) => each.id === chosen) ?? languages[0];
  const key = accountKey(state, "draft", problem.id, language.id);
  const starter = problem.starters[language.id];
  const code = edits[language.id] ?? loadItem(key) ?? starter?.code ?? "";
  const isUntouched = code.trim() === (starter?.code ?? "").trim();
  return {
    language,
    starter,
    isSaved,
    code,
    isUntouched,
    /** The draft in the language that was chosen before, while this one has none of its own. */
    previous: isUntouched && previous?.language.id !== language.id ? previous : null,
    /** @param {string} id */
    choose(id) {
      setPrevious(isUntouched ? previous : { language, code });
      choiceKeys.forEach((each) => saveItem(each, id));
      setChosen(id);
    },
    /** @param {string} text */
    edit(text) {
      saveItem(choiceKeys[0], language.id);
      setSaved(saveItem(key, text));
      setEdits((last) => ({ ...last, [language.id]: text }));
    },
  };
}

/** @param {{draft: ReturnType<typeof useDraft>}} props */
function DraftHint({ draft }) {
  const { previous } = draft;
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

/** @param {{onChoose: (files: File[]) => void}} props */
function UploadButton({ onChoose }) {
  /** @param {Event} event */
  function change(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    onChoose(Array.from(input.files ?? []));
    input.value = "";
  }
  return html`<label class="button quiet">
    Upload files<input class="unseen" type="file" multiple onChange=${change} />
  </label>`;
}

/** @param {{files: File[], onDiscard: () => void}} props */
function Uploads({ files, onDiscard }) {
  return html`<div class="uploads">
    ${files.map((file) =>
      html`<p><code>${file.name}</code> <small>${plural(file.size, "byte")}</small></p>`)}
    <p class="faint">Run and Submit use this upload. Your draft is kept.</p>
    <button onClick=${onDiscard}>Back to the editor</button>
  </div>`;
}

/** @param {{input: string | null, onChange: (input: string | null) => void}} props */
function OwnInput({ input, onChange }) {
  return html`<label class="check">
    <input type="checkbox" checked=${input !== null}
      onChange=${() => onChange(input === null ? "" : null)} />
    Own input
  </label>`;
}

/** @param {{state: State, problem: ProblemDetail, languages: Language[], children: View}} props */
export function SolutionEditor({ state, problem, languages, children }) {
  const draft = useDraft(state, problem, languages);
  const { language } = draft;
  const [uploads, setUploads] = useState(/** @type {File[]} */ ([]));
  const [input, setInput] = useState(/** @type {string | null} */ (null));
  const [trial, setTrial] = useState(/** @type {Trial | null} */ (null));
  const running = useAction();
  const submitting = useAction();
  /** @type {{current: HTMLElement}} */
  const runButton = useRef();

  /** @type {(path: string, more?: object) => Promise<any>} */
  async function send(path, more = {}) {
    setTrial(null);
    running.clearError();
    submitting.clearError();
    const typed = fileOf(draft.code, language, draft.starter?.file);
    const chosen = uploads.length > 0 ? uploads : [typed];
    const files = await encodeFiles(chosen, state.contest.max_source_kib);
    return post(path, { problem: problem.id, language: language.id, files, ...more });
  }
  const run = () =>
    running.run(() => send("ui/trials", { input: input ?? undefined }).then(setTrial));
  const submit = () => submitting.run(async () => {
    if (uploads.length === 0 && draft.starter && draft.isUntouched) {
      throw new Error("this is still the starter code: write your solution first");
    }
    await send("ui/submissions");
    setUploads([]);
    refresh("submissions");
  });
  /** @param {File[]} files */
  function upload(files) {
    setUploads(files);
    draft.choose(guessLanguage(files, languages, language).id);
  }

  return html`<div class="stack">
    <section class="card flush solution" aria-label="Your solution">
      <div class="row toolbar">
        <select aria-label="Language" value=${language.id}
          onChange=${(/** @type {Event} */ event) => draft.choose(valueOf(event))}>
          ${languages.map((each) => html`<option value=${each.id}>${each.name}</option>`)}
        </select>
        <span class="grow" />
        <${UploadButton} onChoose=${upload} />
        <${Confirm} label="Reset" kind="quiet" title="Start again?" disabled=${uploads.length > 0}
          act=${async () => draft.edit(draft.starter?.code ?? "")}>
          <p>The starter code replaces your ${language.name} draft of this problem.</p>
        <//>
      </div>
      ${uploads.length === 0 && html`<${DraftHint} draft=${draft} />`}
      ${uploads.length > 0
        ? html`<${Uploads} files=${uploads} onDiscard=${() => setUploads([])} />`
        : html`<${Editor} key=${language.id} code=${draft.code} mode=${modeOf(language)}
            onChange=${draft.edit} onRun=${run} onLeave=${() => runButton.current.focus()} />`}
      <div class="row toolbar">
        <button ref=${runButton} aria-busy=${running.isBusy} onClick=${run}>
          ${input === null ? "Run samples" : "Run"}
        </button>
        ${!problem.is_interactive && html`<${OwnInput} input=${input} onChange=${setInput} />`}
        <small class="grow keys">
          <kbd>Ctrl</kbd> <kbd>Enter</kbd> runs, <kbd>Esc</kbd> leaves
        </small>
        <button class="primary" aria-busy=${submitting.isBusy} onClick=${submit}>Submit</button>
      </div>
      ${input !== null && html`<textarea class="own-input" aria-label="Your input" rows="4"
        placeholder="What your program will read" spellcheck=${false} value=${input}
        onInput=${(/** @type {Event} */ event) => setInput(valueOf(event))} />`}
    </section>
    <${Failure} text=${draft.isSaved ? "" : "this browser cannot save your draft: keep a copy"} />
    <${Failure} text=${submitting.error || running.error} />
    ${trial && html`<${TrialResult} trial=${trial} />`}
    ${children}
  </div>`;
}
