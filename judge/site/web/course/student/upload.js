// The files that were chosen to be handed in, in place of the editor's text.

import { plural } from "../../lib/format.js";
import { html } from "../../lib/preact.js";
import { ARCHIVE_NAME } from "../../lib/sources.js";
import { UploadButton } from "../../components/editor_controls.js";
import { isNamedFor } from "./task_files.js";

const TOOL_FOLDER = /(?:^|\/)(\.git|\.idea|\.vscode|\.?venv|__pycache__|node_modules)\//;

/** @typedef {{files: File[], leftOut: string[]}} Upload `leftOut` names the folders of tools */

/**
 * A file of a folder is named by its path. It replaces an earlier one of that name.
 * @type {(upload: Upload | null, chosen: File[]) => Upload | null}
 */
export function addFiles(upload, chosen) {
  const files = new Map(upload?.files.map((file) => [file.name, file]));
  const leftOut = new Set(upload?.leftOut);
  for (const file of chosen) {
    const name = file.webkitRelativePath || file.name;
    const tool = TOOL_FOLDER.exec(name);
    if (tool) {
      leftOut.add(tool[1]);
    } else {
      files.set(name, new File([file], name));
    }
  }
  return chosen.length > 0 ? { files: [...files.values()], leftOut: [...leftOut] } : upload;
}

/** @param {{onChoose: (files: File[]) => void}} props */
export function UploadButtons({ onChoose }) {
  return html`
    <${UploadButton} onChoose=${onChoose} />
    <span class="optional"><${UploadButton} onChoose=${onChoose} takesFolder /></span>`;
}

/** @param {{task: AssignmentTask, files: File[]}} props */
function TaskCoverage({ task, files }) {
  const count = files.filter((file) => isNamedFor(task, file.name)).length;
  const hasArchive = files.some((file) => ARCHIVE_NAME.test(file.name));
  const absence = hasArchive
    ? `included if the archive has ${task.file_names}`
    : `not included: no file is called ${task.file_names}`;
  return html`<li>
    <b>${task.name}</b> <small>${count > 0 ? plural(count, "file") : absence}</small>
  </li>`;
}

/**
 * @param {object} props
 * @param {AssignmentTask[]} props.tasks
 * @param {Upload} props.upload
 * @param {(upload: Upload | null) => void} props.onChange
 */
export function UploadView({ tasks, upload, onChange }) {
  const { files, leftOut } = upload;
  /** @param {File} gone */
  const remove = (gone) => onChange({ leftOut, files: files.filter((file) => file !== gone) });
  return html`
    <div class="row toolbar">
      <button onClick=${() => onChange(null)}>Back to the editor</button>
      <span class="grow" />
      <${UploadButtons} onChoose=${(/** @type {File[]} */ more) =>
        onChange(addFiles(upload, more))} />
    </div>
    <div class="chosen-files">
      <ul class="rows">${files.map((file) => html`<li class="row">
        <code class="grow">${file.name}</code><small>${plural(file.size, "byte")}</small>
        <button class="quiet small" aria-label="Remove ${file.name}" onClick=${() => remove(file)}>
          Remove
        </button>
      </li>`)}</ul>
      ${leftOut.length > 0 && html`<p class="faint">Left out: ${leftOut.join(", ")}.</p>`}
      <p class="faint">“Hand in” sends only these files. Your drafts are kept.</p>
    </div>
    ${tasks.some((task) => task.file_names) && html`<div class="included">
      <b>In this attempt</b>
      <ul>${tasks.map((task) => html`<${TaskCoverage} task=${task} files=${files} />`)}</ul>
    </div>`}`;
}
