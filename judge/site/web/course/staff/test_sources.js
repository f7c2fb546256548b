// The ways to give an assignment its problems and tests, at first or as a correction.

import { useAction } from "../../lib/action.js";
import { post, postFile } from "../../lib/api.js";
import { useLive } from "../../lib/live.js";
import { html, useState } from "../../lib/preact.js";
import { packFolder } from "../../lib/tar.js";
import { ProblemPicker } from "../../components/problem_picker.js";
import { ArchiveButton } from "../../components/problem_upload.js";
import { Failure, Input, Loading } from "../../components/widgets.js";
import { ExerciseSource } from "./exercise_form.js";
import { withValue } from "./parts.js";

/**
 * @typedef {object} SourceProps
 * @property {SiteState} state
 * @property {Course} course
 * @property {StaffAssignment} [assignment] the one that is corrected
 * @property {string} verb
 * @property {Send} send
 */

/**
 * Calls `request` with the path of `route`. A new assignment's id is made from `name`.
 * @callback Send
 * @param {string} name
 * @param {"form" | "upload" | "library"} route
 * @param {(path: string) => Promise<StaffAssignment>} request
 * @returns {Promise<void>}
 */

/** @type {import("../../components/problem_picker.js").PickerField} */
const POINTS = {
  key: "points",
  unit: "points",
  label: (name) => `Points for ${name}`,
  hint: "Type what each problem is worth. With none, the problem's own score counts.",
};

/** @param {{isBusy: boolean}} props */
function Preparing({ isBusy }) {
  return html`<p class="faint ${isBusy ? "busy" : ""}" role="status">
    ${isBusy && "Preparing the tests. That can take a minute."}
  </p>`;
}

/** @param {SourceProps} props */
function UploadSource({ assignment, send }) {
  const sending = useAction();
  const [onlyTask] = assignment?.tasks.length === 1 ? assignment.tasks : [];
  const [points, setPoints] = useState(String(onlyTask?.max_score ?? ""));
  /** @param {File} file */
  const upload = (file) => send(file.name.replace(/(\.tar)?\.\w+$/, ""), "upload", (path) =>
    postFile(`${path}&${new URLSearchParams({ file: file.name, points })}`, file));
  return html`<section class="card stack">
    <p>
      Choose a folder that has an <code>assignment.yaml</code> and its problems, or the folder
      ${" of one problem. Its tests can be inputs and answers, or unit tests."}
    </p>
    <${Input} label="Points, if it is one problem" name="points" type="number" min="0.01" step="any"
      placeholder="Its own score, often 100" value=${points} onInput=${withValue(setPoints)} />
    <div class="row">
      <${ArchiveButton} label="Choose a zip" kind="primary"
        take=${(/** @type {File[]} */ [file]) => file && sending.run(() => upload(file))} />
      <${ArchiveButton} label="Choose a folder" isFolder
        take=${(/** @type {File[]} */ files) => sending.run(() => packFolder(files).then(upload))}
      />
    </div>
    <${Preparing} isBusy=${sending.isBusy} />
    <${Failure} text=${sending.error} />
  </section>`;
}

/** @param {SourceProps} props */
function LibrarySource({ assignment, send, verb }) {
  /** @type {{data?: Library, error?: string}} */
  const { data: library, error } = useLive("ui/host/library", "state");
  const [title, setTitle] = useState("");
  const [chosen, setChosen] = useState(/** @type {ChosenProblem[]} */ (
    assignment?.source === "library"
      ? assignment.tasks.map(({ task, max_score: points }) => ({ id: task, points }))
      : []));
  const sending = useAction();
  if (!library) {
    return html`<${Loading} error=${error} />`;
  }
  const problems = chosen.map(({ id, points = null }) => ({ id, points }));
  const save = () => send(title, "library", (path) => post(path, { problems }));
  return html`<form class="stack" onSubmit=${sending.onSubmit(save)}>
    ${!assignment && html`<div class="card">
      <${Input} label="Title" name="title" required maxlength="100" value=${title}
        onInput=${withValue(setTitle)} />
    </div>`}
    <${ProblemPicker} library=${library.problems} chosen=${chosen} setChosen=${setChosen}
      field=${POINTS} />
    <${Preparing} isBusy=${sending.isBusy} />
    <${Failure} text=${sending.error} />
    <div class="row end">
      <button class="primary" disabled=${chosen.length === 0} aria-busy=${sending.isBusy}>
        ${verb}
      </button>
    </div>
  </form>`;
}

const SOURCES = {
  form: { title: "Write it", view: ExerciseSource },
  upload: { title: "Upload", view: UploadSource },
  library: { title: "Library", view: LibrarySource },
};

/** @param {SourceProps & {children?: View}} props */
export function TestSources({ children, ...props }) {
  const first = props.assignment?.source ?? "form";
  const [source, setSource] = useState(first === "folder" ? "upload" : first);
  return html`
    <div class="row between sources">
      <div class="switch" role="group" aria-label="Where the tests come from">
        ${Object.entries(SOURCES).map(([name, { title }]) => html`
          <button aria-pressed=${String(name === source)}
            onClick=${() => setSource(/** @type {typeof source} */ (name))}>${title}</button>`)}
      </div>
      ${children}
    </div>
    <${SOURCES[source].view} ...${props} />`;
}
