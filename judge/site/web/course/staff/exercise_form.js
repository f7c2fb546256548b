// The form for a first exercise. The teacher's solution makes the answers while they type.

import { useAction } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { html, useEffect, useRef, useState } from "../../lib/preact.js";
import { modeOfFile } from "../../lib/sources.js";
import { useStored } from "../../lib/storage.js";
import { Editor } from "../../components/code.js";
import { LanguageChoice } from "../../components/editor_controls.js";
import { Failure, Input } from "../../components/widgets.js";
import { coursePath } from "../requests.js";
import { withValue } from "./parts.js";

const TYPING_PAUSE_MS = 700;
/** @type {Record<string, string | undefined>} where a language's id is not its extension */
const EXTENSIONS = {
  python3: "py", pypy3: "py", javascript: "js", typescript: "ts", rust: "rs",
};

/** @param {ExerciseForm} form all that the answers depend on */
function describeRun({ language, solution, inputs }) {
  return JSON.stringify([language, solution, inputs.map(({ text }) => text)]);
}

/**
 * An answer is given only for the very solution and input that made it.
 * @param {Course} course
 * @param {ExerciseForm} form
 */
function useAnswers(course, form) {
  const [made, setMade] = useState({ form, answers: /** @type {string[]} */ ([]) });
  const [failure, setFailure] = useState({ run: "", text: "" });
  const [isBusy, setBusy] = useState(false);
  const run = describeRun(form);
  const isSameSolution =
    made.form.language === form.language && made.form.solution === form.solution;
  /** @type {(string | undefined)[]} */
  const answers = form.inputs.map(({ text }) => isSameSolution
    ? made.answers[made.form.inputs.findIndex((input) => input.text === text)]
    : undefined);
  const error = failure.run === run ? failure.text : "";
  const isWanted = form.solution.trim() !== "" && !error && answers.includes(undefined);
  function ask() {
    setBusy(true);
    post(coursePath(course.id, "answers"), form)
      .then((reply) => setMade({ form, answers: reply.answers }))
      .catch(({ message }) => setFailure({ run, text: message }))
      .finally(() => setBusy(false));
  }
  useEffect(() => {
    const timer = isWanted && !isBusy ? setTimeout(ask, TYPING_PAUSE_MS) : 0;
    return () => clearTimeout(timer);
  }, [run, isWanted, isBusy]);
  return { answers, error, isWanted, retry: () => setFailure({ run: "", text: "" }) };
}

/**
 * @param {object} props
 * @param {number} props.number
 * @param {ExerciseForm["inputs"][0]} props.input
 * @param {string | undefined} props.answer
 * @param {string} props.absence why there is no answer
 * @param {(input: ExerciseForm["inputs"][0]) => void} props.onChange
 * @param {(() => void) | false} props.onRemove
 */
function InputRow({ number, input, answer, absence, onChange, onRemove }) {
  return html`<li class="exercise-input">
    <label class="input">Input ${number}
      <textarea name="input-${number}" rows="3" spellcheck=${false} autocapitalize="none"
        value=${input.text} onInput=${withValue((text) => onChange({ ...input, text }))} />
    </label>
    <div class="input">Answer ${number}
      ${answer
        ? html`<pre class="box answer" tabindex="0">${answer}</pre>`
        : html`<p class="box faint">${answer === "" ? "It prints nothing." : absence}</p>`}
    </div>
    <div class="row between">
      <select name="kind-${number}" aria-label="Who sees input ${number}"
        value=${input.is_example ? "example" : "secret"}
        onChange=${withValue((kind) => onChange({ ...input, is_example: kind === "example" }))}>
        <option value="example">An example for students</option>
        <option value="secret">A secret test</option>
      </select>
      <button type="button" class="quiet" aria-label="Remove input ${number}" disabled=${!onRemove}
        onClick=${onRemove || undefined}>Remove</button>
    </div>
  </li>`;
}

/** @param {{course: Course, form: ExerciseForm, change: (part: object) => void}} props */
function Inputs({ course, form, change }) {
  const { inputs } = form;
  const { answers, error, isWanted, retry } = useAnswers(course, form);
  const absence = isWanted ? "Running your solution…" : "None yet.";
  /** @type {(at: number, ...put: ExerciseForm["inputs"]) => void} */
  const replace = (at, ...put) =>
    change({ inputs: [...inputs.slice(0, at), ...put, ...inputs.slice(at + 1)] });
  function add() {
    replace(inputs.length, { text: "", is_example: false });
    const selector = `[name=input-${inputs.length + 1}]`;
    setTimeout(() => /** @type {HTMLElement?} */ (document.querySelector(selector))?.focus(), 20);
  }
  return html`<section class="card stack">
    <div>
      <h2>Tests</h2>
      <p class="faint">Type what a program will read. Your solution makes each answer.</p>
    </div>
    <ol class="rows">${inputs.map((input, at) => html`
      <${InputRow} number=${at + 1} input=${input} answer=${answers[at]} absence=${absence}
        onChange=${(/** @type {typeof input} */ changed) => replace(at, changed)}
        onRemove=${inputs.length > 1 && (() => replace(at))} />`)}
    </ol>
    <${Failure} text=${error} />
    <div class="row">
      <button type="button" onClick=${add}>Add an input</button>
      ${error && html`<button type="button" onClick=${retry}>Run it again</button>`}
    </div>
  </section>`;
}

/** @param {Site} site */
function makeBlankForm({ languages }) {
  const language = (languages.find(({ id }) => id === "python3") ?? languages[0])?.id ?? "";
  const inputs = [{ text: "", is_example: true }];
  return { title: "", statement: "", language, solution: "", points: 10, inputs };
}

/**
 * What is typed is kept in this tab until it is saved.
 * @param {import("./test_sources.js").SourceProps} props
 */
export function ExerciseSource({ state, course, assignment, send, verb }) {
  const key = ["exercise", state.me?.username ?? "", course.id, assignment?.id ?? ""];
  const first = { ...assignment?.form ?? makeBlankForm(state.site), ...(assignment &&
    { title: assignment.title }) };
  const [draft, setDraft] =
    useStored(key, /** @type {ExerciseForm | null} */ (null), "sessionStorage");
  const form = draft ?? first;
  /** @param {Partial<ExerciseForm>} part */
  const change = (part) => setDraft({ ...form, ...part });
  const saving = useAction();
  /** @type {{current: HTMLFormElement}} */
  const element = useRef();
  const leaveEditor = () => element.current["input-1"].focus();
  const save = () => send(form.title, "form", (path) =>
    post(path, { ...form, points: Number(form.points) })).then(() => setDraft(null));
  return html`<form class="stack" ref=${element} onSubmit=${saving.onSubmit(save)}>
    <section class="card stack">
      <div class="settings">
        <${Input} label="Title" name="title" required maxlength="100" value=${form.title}
          onInput=${withValue((title) => change({ title }))} />
        <${Input} label="Points" name="points" type="number" min="0.01" step="any" required
          value=${form.points}
          onInput=${withValue((points) => change({ points: /** @type {any} */ (points) }))} />
      </div>
      <label class="input">The task, in Markdown
        <textarea name="statement" rows="6" required value=${form.statement}
          onInput=${withValue((statement) => change({ statement }))} />
      </label>
    </section>
    <section class="card flush solution">
      <div class="row toolbar">
        <h2 class="grow">Your solution</h2>
        <small class="keys"><kbd>Esc</kbd> leaves the editor</small>
        <${LanguageChoice} languages=${state.site.languages} chosen=${form.language}
          onChoose=${(/** @type {string} */ language) => change({ language })} />
      </div>
      <${Editor} key=${form.language} code=${form.solution}
        mode=${modeOfFile(`main.${EXTENSIONS[form.language] ?? form.language}`)}
        onChange=${(/** @type {string} */ solution) => change({ solution })}
        onRun=${leaveEditor} onLeave=${leaveEditor} />
    </section>
    <${Inputs} course=${course} form=${form} change=${change} />
    <${Failure} text=${saving.error} />
    <div class="row end"><button class="primary" aria-busy=${saving.isBusy}>${verb}</button></div>
  </form>`;
}
