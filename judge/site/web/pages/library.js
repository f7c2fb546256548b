// The host's list of a site's problems.

import { useAction, valueOf } from "../lib/action.js";
import { post } from "../lib/api.js";
import { refresh, useLive } from "../lib/live.js";
import { html, useState } from "../lib/preact.js";
import { contestLink, startAtTop } from "../lib/route.js";
import { CheckFindings, CheckSummary } from "../components/check_report.js";
import { Confirm } from "../components/dialog.js";
import { Visibility, describeUse, searchProblems } from "../components/library_problem.js";
import { ArchiveButton, UploadRow, suggestId, useUploads } from "../components/problem_upload.js";
import { Failure, Input, Loading } from "../components/widgets.js";

/** @param {{problem: LibraryProblem, replace: (file: File) => void}} props */
function ProblemRow({ problem, replace }) {
  const { id, name, check } = problem;
  const checking = useAction();
  /** @param {string} action */
  const command = (action) => post(`ui/host/library/${id}/${action}`).then(() => refresh("state"));
  const coming = problem.contests.filter(({ phase }) => phase === "before");
  return html`<li><details>
    <summary class="row">
      <span class="grow"><b>${name}</b><small>${describeUse(problem)}</small></span>
      <${CheckSummary} check=${check} />
      <${Visibility} problem=${problem} />
    </summary>
    <div class="stack">
      <div class="row">
        <a class="button" href=${contestLink("library", "problems", id)}>Preview</a>
        <button aria-busy=${checking.isBusy} onClick=${() => checking.run(() => command("check"))}>
          Check
        </button>
        ${problem.is_hidden
          ? html`<${Confirm} label="Open" title="Open ${name} to members?"
              act=${() => command("open")}>
              <p>It joins the archive, where members can solve it and read its editorial.</p>
              ${coming.map((contest) =>
                html`<p class="notice TLE">It is a problem of ${contest.name}, still to come.</p>`)}
            <//>`
          : html`<button onClick=${() => checking.run(() => command("hide"))}>Hide</button>`}
        <${ArchiveButton} label="Replace" take=${(/** @type {File[]} */ [file]) => replace(file)} />
        <${Confirm} label="Remove" title="Remove ${name}?" disabled=${problem.is_bundled}
          act=${() => command("remove")}>
          <p>Its files are moved to problems/.old in the site's folder.</p>
        <//>
      </div>
      <${Failure} text=${checking.error} />
      ${check && html`<${CheckFindings} check=${check} />`}
    </div>
  </details></li>`;
}

export function LibraryPage() {
  /** @type {{data?: Library, error?: string}} */
  const { data: library, error } = useLive("ui/host/library", "state");
  const { uploads, send } = useUploads();
  const [wanted, setWanted] = useState("");
  if (!library) {
    return html`<div class="page"><${Loading} error=${error} /></div>`;
  }
  /** @param {File[]} files */
  const add = (files) => {
    const taken = [...library.problems, ...uploads].map(({ id }) => id);
    for (const file of files) {
      const id = suggestId(file, taken);
      taken.push(id);
      send({ file, id });
    }
  };
  /** @type {(id: string, file: File) => void} the outcome is shown above the list */
  const replace = (id, file) => {
    send({ file, id, replace: true });
    startAtTop();
  };
  return html`<div class="page stack">
    <header class="row between">
      <div>
        <h1>Library</h1>
        <p class="faint">A problem is hidden until a contest starts with it, or you open it.</p>
      </div>
      <${ArchiveButton} label="Upload zips" kind="primary" multiple take=${add} />
    </header>
    ${uploads.length > 0 && html`<ul class="card rows sent-problems" aria-live="polite">
      ${uploads.map((upload) => html`<${UploadRow} upload=${upload} send=${send} />`)}
    </ul>`}
    ${library.misnamed.map((name) => html`<p class="notice TLE">
      ${`problems/${name} is left out. Rename it to at most 36 plain letters, digits and dashes.`}
    </p>`)}
    <${Input} label="Find a problem" type="search" value=${wanted}
      onInput=${(/** @type {Event} */ event) => setWanted(valueOf(event))} />
    <ul class="card rows library">
      ${searchProblems(library.problems, wanted).map((problem) => html`
        <${ProblemRow} key=${problem.id} problem=${problem}
          replace=${(/** @type {File} */ file) => replace(problem.id, file)} />`)}
    </ul>
  </div>`;
}
