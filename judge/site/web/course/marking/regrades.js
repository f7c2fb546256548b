// Requests for a regrade: one student's beside their work, and the queue of them all.

import { useForm } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { html, useState } from "../../lib/preact.js";
import { Empty, Failure, Loading, Pill } from "../../components/widgets.js";
import { assignmentPath, reload, usePolled } from "../requests.js";
import { formatCourseTime } from "../time.js";
import { CommentField, Composer } from "./composer.js";
import { assignmentLink, Trail } from "./frame.js";
import { KeyHint, submitByKey } from "./keys.js";

/** @typedef {import("./frame.js").PageProps} PageProps */

/** @param {{regrade: Regrade, timeZone: string}} props */
function Exchange({ regrade, timeZone }) {
  const { text, time_ms: timeMs, answer, answered_ms: answeredMs } = regrade;
  return html`<div>
    <div class="message">
      <span class="faint">${formatCourseTime(timeMs, timeZone)}</span>
      <p class="lines">${text}</p>
    </div>
    ${answeredMs !== null && html`<div class="message">
      <b>${regrade.answered_by}</b> <span class="faint">
        ${formatCourseTime(answeredMs, timeZone)}
      </span>
      <p class="lines">${answer}</p>
    </div>`}
  </div>`;
}

/** @param {{work: import("./work.js").Work, regrade: Regrade, timeZone: string}} props */
export function RegradeCard({ work, regrade, timeZone }) {
  const draft = [...work.drafts].find((each) => each.regradeId === regrade.id);
  const isSending = work.changes.some((change) => change.draft?.regradeId === regrade.id);
  const answer = () => work.openDraft({ text: "", regradeId: regrade.id });
  return html`<section class="card stack regrade-request">
    <header class="row between">
      <h2>Regrade request</h2>
      ${regrade.answer === null
        ? html`<button class="quiet small" disabled=${isSending} onClick=${answer}>
            Answer <${KeyHint}>r<//>
          </button>`
        : html`<${Pill} code="AC">answered<//>`}
    </header>
    <${Exchange} regrade=${regrade} timeZone=${timeZone} />
    ${draft && html`<${Composer} key=${draft} work=${work} draft=${draft} label="Your answer" />`}
  </section>`;
}

/** @param {{page: PageProps, path: string, regrade: Regrade}} props */
function QueuedRegrade({ page, path, regrade }) {
  const { id, student, answer } = regrade;
  const [text, setText] = useState("");
  const form = useForm(() =>
    post(`${path}/${id}`, { answer: text }).then(() => setText("")).finally(() => reload(path)));
  return html`<section class="card stack regrade-request">
    <header class="row">
      <h2>${student?.name}</h2>
      <${Pill} code=${answer === null ? "TLE" : "AC"}>${answer === null ? "open" : "answered"}<//>
      <span class="grow" />
      <a class="button" href=${assignmentLink(page, "mark", student?.id ?? "")}>Open the work</a>
    </header>
    <${Exchange} regrade=${regrade} timeZone=${page.course.time_zone} />
    ${(answer === null || text) &&
      html`<form class="composer" onSubmit=${form.submit} onKeyDown=${submitByKey}>
        <${CommentField} label="Your answer" text=${text} onChange=${setText} />
        <${Failure} text=${form.error} />
        <div class="row">
          <button class="primary" aria-busy=${form.isBusy}>Send the answer</button>
          <small>An answer changes no mark. Open the work for that.</small>
        </div>
      </form>`}
  </section>`;
}

/** @param {PageProps} page */
export function RegradesPage(page) {
  const path = assignmentPath(page.course.id, page.assignmentId, "regrades");
  /** @type {{data?: Regrade[], error?: string}} */
  const { data: regrades, error } = usePolled(path);
  return html`<div class="page narrow stack">
    <header><${Trail} page=${page} /><h1>Regrade requests</h1></header>
    ${!regrades && html`<${Loading} error=${error} />`}
    ${regrades?.length === 0 && html`<${Empty}>Nobody has asked for a regrade.<//>`}
    ${regrades?.map((regrade) =>
      html`<${QueuedRegrade} key=${regrade.id} page=${page} path=${path} regrade=${regrade} />`)}
  </div>`;
}
