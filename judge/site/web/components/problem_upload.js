// Sending problems' archives to the library, one after another, and what became of each.

import { postFile } from "../lib/api.js";
import { makeId, numberId } from "../lib/ids.js";
import { refresh } from "../lib/live.js";
import { html, useRef, useState } from "../lib/preact.js";
import { CheckFindings, CheckSummary } from "./check_report.js";
import { Failure, Pill } from "./widgets.js";

const MAX_ARCHIVE_MIB = 512;

/**
 * @typedef {object} Upload
 * @property {File} file
 * @property {string} id
 * @property {boolean} [replace]
 * @property {boolean} [anyway]
 * @property {{is_stored: boolean, check: CheckReport}} [reply]
 * @property {import("../lib/api.js").RequestError} [error]
 */

/**
 * Polygon adds a revision to the name, as in sum-7$linux.zip, and a browser numbers a second copy.
 * @type {(file: File, taken: string[]) => string}
 */
export function suggestId({ name }, taken) {
  const stem = name.replace(/(-\d+\$\w+)?( ?\(\d+\))?(\.tar)?\.\w+$/, "");
  return makeId(stem) ?? numberId("problem", taken);
}

/** @type {(upload: Upload) => Promise<Upload>} */
async function transmit(upload) {
  const { file, id, replace = false, anyway = false } = upload;
  const query =
    new URLSearchParams({ file: file.name, replace: `${replace}`, anyway: `${anyway}` });
  try {
    if (file.size > MAX_ARCHIVE_MIB * 2 ** 20) {
      throw new Error(`it is larger than the limit of ${MAX_ARCHIVE_MIB} MiB; copy it into the ` +
        "site's problems/ folder instead");
    }
    return { ...upload, reply: await postFile(`ui/host/library/${id}/upload?${query}`, file) };
  } catch (error) {
    return { ...upload, error: /** @type {Upload["error"]} */ (error) };
  }
}

export function useUploads() {
  const [uploads, setUploads] = useState(/** @type {Upload[]} */ ([]));
  const last = useRef(Promise.resolve());
  /** @param {Upload} upload */
  const show = (upload) => setUploads((shown) => shown.some(({ file }) => file === upload.file)
    ? shown.map((each) => each.file === upload.file ? upload : each)
    : [...shown, upload]);
  /** @param {Upload} upload */
  function send({ file, id, replace, anyway }) {
    const upload = { file, id, replace, anyway };
    show(upload);
    last.current = last.current.then(() => transmit(upload)).then(show)
      .then(() => refresh("state"));
  }
  return { uploads, send };
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} [props.kind]
 * @param {boolean} [props.multiple]
 * @param {boolean} [props.isFolder] a folder is chosen, and all its files are taken
 * @param {(files: File[]) => void} props.take
 */
export function ArchiveButton({ label, kind = "", multiple = false, isFolder = false, take }) {
  /** @param {Event} event */
  function choose(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    take(Array.from(input.files ?? []));
    input.value = "";
  }
  return html`<label class="button ${kind}">
    ${label}<input type="file" class="unseen" multiple=${multiple} onChange=${choose}
      webkitdirectory=${isFolder} />
  </label>`;
}

/** @param {{upload: Upload}} props */
function Outcome({ upload: { reply, error, replace } }) {
  if (!reply && !error) {
    return html`<${Pill} code="pending busy">checking<//>`;
  }
  const done = replace ? "replaced" : "added";
  return reply?.is_stored
    ? html`<${Pill} code="AC">${done}<//>`
    : html`<${Pill} code="WA">not ${done}<//>`;
}

/** @param {{upload: Upload, send: (upload: Upload) => void}} props */
export function UploadRow({ upload, send }) {
  const { file, id, reply, error } = upload;
  const isHeldBack = reply && !reply.is_stored && reply.check.is_usable;
  return html`<li class="stack">
    <div class="row">
      <b class="grow">${file.name}</b>
      ${reply && html`<${CheckSummary} check=${reply.check} />`}
      <${Outcome} upload=${upload} />
      ${error?.status === 409 && html`
        <button onClick=${() => send({ ...upload, replace: true })}>Replace ${id}</button>`}
      ${isHeldBack && html`
        <button onClick=${() => send({ ...upload, anyway: true })}>Replace it anyway</button>`}
    </div>
    <${Failure} text=${error?.message} />
    ${reply && html`<${CheckFindings} check=${reply.check} />`}
    ${reply?.is_stored && upload.replace && html`<p class="notice pending">
      Earlier verdicts stay until you rejudge them, on each contest's Control page.
    </p>`}
  </li>`;
}
