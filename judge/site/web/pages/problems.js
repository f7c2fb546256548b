// The list of problems, with how this team stands on each.

import { describeRules, formatScore, plural } from "../lib/format.js";
import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { Balloon, Pill } from "../components/widgets.js";

/** @param {{tries: Submission[], contest: Contest}} props */
function ProblemStatus({ tries, contest }) {
  if (tries.length === 0) {
    return null;
  }
  const accepted = tries.filter((each) => each.verdict === "AC");
  const scored = tries.filter((each) => each.score !== null && each.verdict !== "JE");
  if (contest.by_score && scored.length > 0) {
    const best = Math.max(...scored.map((each) => each.score ?? 0));
    const code = best >= (scored[0].max_score ?? Infinity) ? "AC" : "TLE";
    return html`<${Pill} code=${best > 0 ? code : "WA"}>best ${formatScore(best)}<//>`;
  }
  if (accepted.length > 0) {
    const isLate = contest.phase === "over" && !accepted.some((each) => each.counts);
    return html`<${Pill} code="AC">${isLate ? "solved afterwards" : "solved"}<//>`;
  }
  if (tries.some((each) => !each.verdict)) {
    return html`<${Pill} code="pending busy">judging<//>`;
  }
  const judged = tries.filter((each) => each.verdict !== "JE");
  return judged.length > 0
    ? html`<${Pill} code="WA">${plural(judged.length, "try", "tries")}<//>`
    : html`<${Pill} code="JE">not judged<//>`;
}

/** @type {(board: Board, problem: Problem, contest: Contest) => string} */
function describeSolvers(board, problem, contest) {
  const cells = board.rows.flatMap((row) => row.problems);
  const count = cells.filter((cell) =>
    cell.problem_id === problem.id && (cell.solved || (cell.score ?? 0) > 0)).length;
  const verb = contest.by_score ? "Scored" : "Solved";
  return count > 0 ? `${verb} by ${plural(count, "team")}` : `Not ${verb.toLowerCase()} yet`;
}

/** @param {{state: State, own?: Submission[]}} props */
export function ProblemsPage({ state: { contest, problems }, own = [] }) {
  const isRanked = contest.origin !== "library";
  const board = useLive(isRanked ? "ui/board" : null, "board").data;
  return html`<div class="page stack">
    <header><h1>Problems</h1><p class="faint">${isRanked && describeRules(contest)}</p></header>
    ${contest.phase === "before" && html`<p class="notice pending">
      Teams see the problems once you <a href=${link("host")}>start the contest</a>.
    </p>`}
    ${contest.phase === "over" && html`<p class="notice pending">
      The contest is over. You can go on solving, without changing the scoreboard.
      ${contest.shows_solutions &&
        " Editorials and explanations are open, unless a running contest has the same problem."}
    </p>`}
    <ul class="card flush problems">
      ${problems.map((problem) => html`<li key=${problem.id}>
        <a href=${link("problems", problem.id)}>
          <${Balloon} problem=${problem} />
          <span class="grow">
            <b>${problem.name}</b>
            <small>${board ? describeSolvers(board, problem, contest) : "\u00a0"}</small>
          </span>
          <${ProblemStatus} contest=${contest}
            tries=${own.filter((each) => each.problem === problem.id)} />
        </a>
      </li>`)}
    </ul>
    ${isRanked && html`<p><a href=${link("booklet")}>Print all the problems</a></p>`}
  </div>`;
}
