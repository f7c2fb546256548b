// One submission: its verdict and its source.

import { openInEditor } from "../lib/editor_request.js";
import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { OUTPUT_FILES, modeOf } from "../lib/sources.js";
import { Listing } from "../components/code.js";
import { Copyable } from "../components/copyable.js";
import { ExplanationCard } from "../components/explanation.js";
import { FeedbackCard, FullVerdictCard, RefusedCard } from "../components/feedback.js";
import { describeWhen, languageName } from "../components/submission_table.js";
import { Rejudge } from "../components/rejudge.js";
import { JudgeErrorNotice, Loading, ProblemLink, Verdict } from "../components/widgets.js";

const NOTHING_TO_EXPLAIN = [null, "AC", "CE", "JE"];

/** @param {{state: State, submission: SubmissionDetail}} props */
function Summary({ state, submission }) {
  const { contest, me } = state;
  const { id, author, language } = submission;
  const facts = [author, languageName(state, language), describeWhen(contest, submission)];
  return html`<header class="row between">
    <div>
      <h1>Submission ${id} <${Verdict} submission=${submission} contest=${contest} /></h1>
      <p class="row">
        <${ProblemLink} state=${state} id=${submission.problem} />
        <span class="faint">${facts.join(" · ")}${!submission.counts && " · unranked"}</span>
      </p>
    </div>
    <div class="row">
      ${language !== OUTPUT_FILES &&
        html`<button onClick=${() => openInEditor({ submission })}>Open in the editor</button>`}
      ${me?.is_host && html`<${Rejudge} what="submission ${id}" scope=${{ submission: id }}
        contest=${contest} />`}
    </div>
  </header>`;
}

/** @param {{state: State, id: string}} props */
export function SubmissionPage({ state, id }) {
  const path = `ui/submissions/${encodeURIComponent(id)}`;
  /** @type {{data?: SubmissionDetail, error?: string}} */
  const { data: submission, error } = useLive(path, "submissions", 500);
  if (!submission) {
    return html`<div class="page"><${Loading} error=${error} /></div>`;
  }
  const { view, full, history, files, verdict } = submission;
  const mode = modeOf(state.languages.find((each) => each.id === submission.language));
  const mayExplain = submission.language !== OUTPUT_FILES &&
    (state.contest.shows_solutions || state.me?.is_host);
  return html`<div class="page stack">
    <${Summary} state=${state} submission=${submission} />
    ${verdict === "JE" && !state.me?.is_host && html`<${JudgeErrorNotice} />`}
    ${mayExplain && !NOTHING_TO_EXPLAIN.includes(verdict) &&
      html`<${ExplanationCard} state=${state} submission=${submission} />`}
    ${view && html`<${FeedbackCard} view=${view}
      hidesTests=${submission.cpu_ms === null && verdict !== "CE"} />`}
    ${full?.type === "error" && html`<${RefusedCard} refused=${full} />`}
    ${full?.type === "verdict" && html`<${FullVerdictCard} full=${full} history=${history} />`}
    ${files.map(({ name, text }) => html`<${Copyable} key=${name} title=${name} text=${text}>
      <${Listing} text=${text} mode=${mode} />
    <//>`)}
  </div>`;
}
