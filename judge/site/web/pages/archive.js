// The problems of a site's past contests, with how this member stands on each.

import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { contestLink } from "../lib/route.js";
import { Balloon, Empty, Loading, Pill } from "../components/widgets.js";

/** @param {{problem: PastProblem}} props */
function Status({ problem }) {
  if (problem.has_solved) {
    return html`<${Pill} code="AC">solved<//>`;
  }
  return problem.has_tried && html`<${Pill} code="WA">tried<//>`;
}

export function ArchivePage() {
  /** @type {{data?: PastProblem[], error?: string}} */
  const { data: problems, error } = useLive("ui/archive", "state");
  return html`<div class="page stack">
    <h1>Archive</h1>
    ${!problems && html`<${Loading} error=${error} />`}
    ${problems?.length === 0 && html`<${Empty}>A contest's problems come here when it ends.<//>`}
    ${!!problems?.length && html`<ul class="card flush problems">
      ${problems.map((problem) => html`<li key="${problem.contest}/${problem.id}">
        <a href=${contestLink(problem.contest, "problems", problem.id)}>
          <${Balloon} problem=${problem} />
          <span class="grow"><b>${problem.name}</b><small>${problem.contest_name}</small></span>
          <${Status} problem=${problem} />
        </a>
      </li>`)}
    </ul>`}
  </div>`;
}
