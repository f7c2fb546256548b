// Small things that most pages show.

import { formatScore } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { link } from "../lib/route.js";

/** @param {{text?: string}} props */
export function Failure({ text }) {
  // A path or a file name keeps its letter case.
  const style = /^[a-z]+[ ,]/.test(text ?? "") ? "sentence" : "";
  return text ? html`<p class="notice WA ${style}" role="alert">${text}</p>` : null;
}

/** @param {{error?: string}} props */
export function Loading({ error }) {
  return error ? html`<${Failure} text=${error} />` : html`<p class="empty loading">Loading…</p>`;
}

/** @param {{children: View}} props */
export function Empty({ children }) {
  return html`<p class="empty">${children}</p>`;
}

/** @param {{code: string, children: View}} props */
export function Pill({ code, children }) {
  return html`<span class="pill ${code}">${children}</span>`;
}

/** @param {{submission: Submission, contest: Contest}} props */
export function Verdict({ submission, contest }) {
  const { verdict, words, score, max_score: most } = submission;
  if (!verdict) {
    return html`<${Pill} code="pending busy">${submission.is_running ? "judging" : "waiting"}<//>`;
  }
  const points = contest.by_score && score !== null &&
    ` · ${formatScore(score)}${most === null ? "" : ` / ${formatScore(most)}`}`;
  return html`<${Pill} code=${verdict}>${words}${points}<//>`;
}

export function JudgeErrorNotice() {
  return html`<p class="notice JE">
    ${"The judge could not judge this submission. That is not your program's fault, and it does " +
      "not count as a try. A host can mend the cause and rejudge it: ask in "}
    <a href=${link("clarifications")}>Clarifications</a>.
  </p>`;
}

/** @param {string} rgb as #rgb or #rrggbb */
function isLight(rgb) {
  const digits = rgb.length === 4 ? rgb.replace(/\w/g, "$&$&") : rgb;
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140;
}

/** @param {{problem: Problem}} props */
export function Balloon({ problem: { label, rgb } }) {
  const style = rgb ? { backgroundColor: rgb, color: isLight(rgb) ? "#12151c" : "#fff" } : {};
  return html`<span class="balloon" style=${style}>${label}</span>`;
}

/** @param {{state: State, id: string}} props */
export function ProblemLink({ state, id }) {
  const problem = state.problems.find((each) => each.id === id);
  return problem
    ? html`<a class="problem-link" href=${link("problems", id)}>
        <${Balloon} problem=${problem} />${problem.name}
      </a>`
    : id;
}

/** @param {{label: string, [attribute: string]: unknown}} props */
export function Input({ label, ...attributes }) {
  return html`<label class="input">${label}<input ...${attributes} /></label>`;
}

/** @param {{fields?: Field[]}} props */
export function Fields({ fields = [] }) {
  return html`<div class="fields">
    ${fields.map(({ label, text }) =>
      html`<div><h4>${label}</h4><pre class="box" tabindex="0">${text}</pre></div>`)}
  </div>`;
}

/** @param {{log: string}} props */
export function CompilerLog({ log }) {
  return log
    ? html`<h4>What the compiler said</h4><pre class="box" tabindex="0">${log}</pre>`
    : null;
}
