// Where a solution is written or uploaded, tried and submitted.

import { useAction, valueOf } from "../lib/action.js";
import { post } from "../lib/api.js";
import { useDraft } from "../lib/draft.js";
import { useEditorRequests } from "../lib/editor_request.js";
import { plural } from "../lib/format.js";
import { html, useEffect, useRef, useState } from "../lib/preact.js";
import { encodeFiles, fileOf, guessLanguage, modeOf } from "../lib/sources.js";
import { accountKey, useStored } from "../lib/storage.js";
import { submitOnce } from "../lib/submit.js";
import { Editor } from "./code.js";
import {
  DraftHint, LanguageChoice, ResetButton, UnsavedWarning, UploadButton,
} from "./editor_controls.js";
import { SubmitStatus } from "./submit_status.js";
import { TrialResult } from "./trial_run.js";

/** @typedef {{files: File[], languageId: string}} Upload with no id, the server detects it */
/** @typedef {{isUsed: boolean, text: string}} OwnInput */

/** @param {{files: File[], onDiscard: () => void}} props */
function Uploads({ files, onDiscard }) {
  return html`<div class="uploads">
    ${files.map((file) =>
      html`<p><code>${file.name}</code> <small>${plural(file.size, "byte")}</small></p>`)}
    <p class="faint">Run and Submit use this upload. Your draft is kept.</p>
    <button onClick=${onDiscard}>Back to the editor</button>
  </div>`;
}

/**
 * The program that Run and Submit send: the upload if there is one, and otherwise the draft.
 * @param {EditorProps} props
 */
function useProgram({ state, problem, languages }) {
  const draft = useDraft(accountKey(state), problem, languages);
  const [upload, setUpload] = useState(/** @type {Upload | null} */ (null));
  const languageId = upload?.languageId ?? draft.language.id;
  return {
    draft,
    upload,
    languageId,
    isStarter: !upload && Boolean(draft.starter) && draft.isUntouched,
    /** @param {File[]} files none go back to the draft */
    chooseFiles(files) {
      const guessed = guessLanguage(files, languages, draft.language);
      setUpload(files.length > 0 ? { files, languageId: guessed?.id ?? "" } : null);
    },
    /** @param {string} id */
    chooseLanguage: (id) => upload ? setUpload({ ...upload, languageId: id }) : draft.choose(id),
    /** @param {SubmissionDetail} submission one of several files becomes an upload */
    restore({ files, language: id }) {
      const language = languages.find((each) => each.id === id) ?? draft.language;
      if (files.length === 1) {
        setUpload(null);
        draft.replace(files[0].text, language);
      } else {
        const made = files.map(({ name, text }) => new File([text], name));
        setUpload({ files: made, languageId: language.id });
      }
    },
    async encode() {
      const chosen = upload?.files ?? [fileOf(draft.code, draft.language, draft.starter?.file)];
      const files = await encodeFiles(chosen, state.contest.max_source_kib);
      return { problem: problem.id, language: languageId || undefined, files };
    },
  };
}

/** @param {{program: ReturnType<typeof useProgram>, languages: Language[]}} props */
function SourceToolbar({ program, languages }) {
  const { draft, upload } = program;
  return html`<div class="row toolbar">
    <${LanguageChoice} languages=${languages} chosen=${program.languageId}
      mayDetect=${Boolean(upload)} onChoose=${program.chooseLanguage} />
    <span class="grow" />
    <${UploadButton} onChoose=${program.chooseFiles} />
    <${ResetButton} draft=${draft} disabled=${Boolean(upload)} />
  </div>`;
}

/**
 * @typedef {object} EditorProps
 * @property {State} state
 * @property {ProblemDetail} problem
 * @property {Language[]} languages
 * @property {Submission[]} submissions the team's, to this problem
 * @property {View} children
 */

/** @param {EditorProps} props */
export function SolutionEditor(props) {
  const { state, problem, languages, submissions, children } = props;
  const program = useProgram(props);
  const { draft, upload } = program;
  const [input, setInput] = useStored(accountKey(state, "own input", problem.id),
    /** @type {OwnInput} */ ({ isUsed: false, text: "" }));
  const usesInput = input.isUsed && problem.takes_input;
  const [trial, setTrial] = useState(/** @type {Trial | null} */ (null));
  const [receipt, setReceipt] = useState(
    /** @type {import("../lib/submit.js").Receipt | null} */ (null));
  const [askedRuns, setAskedRuns] = useState(0);
  const running = useAction();
  const submitting = useAction();
  /** @type {{current: HTMLElement}} */
  const card = useRef();
  /** @type {{current: HTMLElement}} */
  const runButton = useRef();

  const run = () => running.run(async () => {
    setTrial(null);
    setReceipt(null);
    submitting.clearError();
    const body = { ...await program.encode(), input: usesInput ? input.text : undefined };
    setTrial(await post("ui/trials", body));
  });
  const submit = (isAnother = false) => submitting.run(async () => {
    setTrial(null);
    running.clearError();
    if (program.isStarter) {
      throw new Error("this is still the starter code: write your solution first");
    }
    setReceipt(await submitOnce(state, await program.encode(), isAnother));
  });
  useEditorRequests(problem.id, ({ submission, input: text }) => {
    if (text === undefined || draft.isUntouched) {
      program.restore(submission);
    }
    if (text !== undefined) {
      setInput({ isUsed: true, text });
      setAskedRuns(askedRuns + 1);
    }
    setReceipt(null);
    card.current.scrollIntoView({ block: "nearest" });
  });
  useEffect(() => {
    if (askedRuns > 0) {
      run();
    }
  }, [askedRuns]);

  return html`<div class="stack">
    <section class="card flush solution" aria-label="Your solution" ref=${card}>
      <${SourceToolbar} program=${program} languages=${languages} />
      ${!upload && html`<${DraftHint} draft=${draft} />`}
      ${upload
        ? html`<${Uploads} files=${upload.files} onDiscard=${() => program.chooseFiles([])} />`
        : html`<${Editor} key=${draft.language.id} code=${draft.code} mode=${modeOf(draft.language)}
            onChange=${draft.edit} onRun=${run} onLeave=${() => runButton.current.focus()} />`}
      <div class="row toolbar">
        <button ref=${runButton} aria-busy=${running.isBusy} onClick=${run}>
          ${usesInput ? "Run" : "Run samples"}
        </button>
        ${problem.takes_input && html`<label class="check">
          <input type="checkbox" checked=${usesInput}
            onChange=${() => setInput({ ...input, isUsed: !usesInput })} />
          Own input
        </label>`}
        <small class="grow keys">
          <kbd>Ctrl</kbd> <kbd>Enter</kbd> runs, <kbd>Esc</kbd> leaves
        </small>
        <button class="primary" aria-busy=${submitting.isBusy} onClick=${() => submit()}>
          Submit
        </button>
      </div>
      <${SubmitStatus} state=${state} error=${submitting.error || running.error} receipt=${receipt}
        submissions=${submissions} onSubmitAnother=${() => submit(true)} />
      ${usesInput && html`<textarea class="own-input" aria-label="Your input" rows="4"
        placeholder="What your program will read" spellcheck=${false} value=${input.text}
        onInput=${(/** @type {Event} */ event) => setInput({ ...input, text: valueOf(event) })} />`}
    </section>
    <${UnsavedWarning} draft=${draft} />
    ${trial && html`<${TrialResult} trial=${trial} />`}
    ${children}
  </div>`;
}
