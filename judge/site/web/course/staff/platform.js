// Files to and from Canvas, Moodle or Blackboard: the gradebook, the work and its times.

import { useAction } from "../../lib/action.js";
import { post, postFile } from "../../lib/api.js";
import { formatNames, plural } from "../../lib/format.js";
import { html, useState } from "../../lib/preact.js";
import { encodeFile } from "../../lib/sources.js";
import { ArchiveButton } from "../../components/problem_upload.js";
import { Failure, Input } from "../../components/widgets.js";
import { Warnings, withValue } from "./parts.js";

/** @typedef {import("./assignment.js").TabProps} TabProps */
/** @typedef {{text: string, warnings: string[], unknown?: string[]}} Outcome */

const DOWNLOAD_MS = 60000;

/** @type {(name: string, base64: string) => void} */
function saveFile(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([bytes]));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
}

/**
 * @param {object} props
 * @param {string} props.title
 * @param {string} props.label of the button
 * @param {(file: File, enrols: boolean) => Promise<Outcome>} props.send
 * @param {View} props.children
 */
function FileCard({ title, label, send, children }) {
  const [sent, setSent] = useState(/** @type {Outcome & {file: File} | null} */ (null));
  const sending = useAction();
  /** @type {(file: File, enrols?: boolean) => Promise<void>} */
  const start = (file, enrols = false) => sending.run(async () => {
    setSent(null);
    setSent({ ...await send(file, enrols), file });
  });
  return html`<section class="card stack file-card">
    <h2>${title}</h2>
    ${children}
    <div class="row">
      <${ArchiveButton} label=${label} kind=${sending.isBusy ? "busy" : ""}
        take=${(/** @type {File[]} */ [file]) => file && start(file)} />
    </div>
    <${Failure} text=${sending.error} />
    <p class=${sent && `notice ${sent.unknown ? "TLE" : "AC"}`} role="status">${sent?.text}</p>
    ${sent?.unknown && html`
      <p>${formatNames(sent.unknown)}</p>
      <div class="row">
        <button class="primary" onClick=${() => start(sent.file, true)}>
          Add them and go on
        </button>
        <button onClick=${() => setSent(null)}>Cancel</button>
      </div>`}
    <${Warnings} texts=${sent?.warnings} />
  </section>`;
}

/** @param {TabProps} props */
function Gradebook({ path }) {
  const [column, setColumn] = useState("");
  /** @param {File} file */
  async function fill(file) {
    /** @type {FilledGradebook} */
    const filled =
      await post(path("gradebook"), { ...await encodeFile(file), column: column || undefined });
    const name = file.name.replace(/(\.\w+)?$/, "-filled$1");
    saveFile(name, filled.base64);
    const text = `The marks are in the column "${filled.column}" of ${name}, in your downloads.`;
    return { text, warnings: filled.warnings };
  }
  return html`<${FileCard} title="Fill in a gradebook" label="Choose the sheet" send=${fill}>
    <p class="faint">
      Export the sheet from Canvas, Moodle or Blackboard. You get it back filled in, to import.
    </p>
    <${Input} label="Column" name="column" placeholder="Found by the assignment's title"
      value=${column} onInput=${withValue(setColumn)} />
  <//>`;
}

/** @param {TabProps} props */
function Download({ path, update }) {
  /** @type {(file: File, enrols: boolean) => Promise<Outcome>} */
  async function send(file, enrols) {
    const query = new URLSearchParams({ file: file.name, enrol: `${enrols}` });
    /** @type {DownloadImport} */
    const reply = await postFile(`${path("download")}?${query}`, file);
    const { unknown, warnings } = reply;
    if (!reply.is_stored) {
      const text = `Nothing is stored yet. The zip has ${plural(unknown.length, "student")} ` +
        "whom the course does not. Import your roster under People first, or add them now.";
      return { text, warnings, unknown };
    }
    update();
    const text = `Taken in from ${reply.platform}: ${plural(reply.student_count, "student")}, ` +
      `${plural(reply.new_attempt_count, "new attempt")}.`;
    return { text, warnings };
  }
  return html`<${FileCard} title="Take in work from your platform" label="Choose the zip"
    send=${send}>
    <p class="faint">If students hand in there, download their work as a zip to mark it here.</p>
  <//>`;
}

/** @param {TabProps} props */
function Times({ change }) {
  /** @param {File} file */
  async function send(file) {
    const { count, warnings } = await change("times", await encodeFile(file));
    return { text: `${plural(count, "time")} taken in.`, warnings };
  }
  return html`<${FileCard} title="Say when that work was handed in" label="Choose the times"
    send=${send}>
    <p class="faint">
      If the zip does not say, a late penalty needs a CSV of the times, or Moodle's worksheet.
    </p>
  <//>`;
}

/** @param {TabProps} props */
export function PlatformTab(props) {
  const { course, assignment, path } = props;
  return html`
    <${Gradebook} ...${props} />
    ${assignment.feedback_platform && html`<section class="card row">
      <div class="grow">
        <h2>Feedback</h2>
        <p class="faint">A file for each student, to upload to ${assignment.feedback_platform}.</p>
      </div>
      <a class="button" href=${path("report", "feedback.zip")} download>Download feedback.zip</a>
    </section>`}
    ${course.role === "teacher" && html`<div class="columns">
      <${Download} ...${props} /><${Times} ...${props} />
    </div>`}`;
}
