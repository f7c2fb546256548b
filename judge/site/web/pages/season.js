// The season's table.

import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { Empty, Loading } from "../components/widgets.js";

export function SeasonPage() {
  /** @type {{data?: SeasonRow[], error?: string}} */
  const { data: rows, error } = useLive("ui/season", "state");
  return html`<div class="page stack">
    <header>
      <h1>Season</h1>
      <p class="faint">
        A contest gives you 100 points, less the percentage of its teams that finished ahead of
        yours. If you solved nothing, it gives none. Your rating is the sum.
      </p>
    </header>
    ${!rows && html`<${Loading} error=${error} />`}
    ${rows?.length === 0 && html`<${Empty}>
      A contest counts once a host has finalized and unfrozen it.
    <//>`}
    ${!!rows?.length && html`<div class="card flush scroll"><table class="season">
      <thead><tr>
        <th aria-label="Rank">#</th><th>Member</th><th>Contests</th><th>Rating</th>
      </tr></thead>
      <tbody>${rows.map((row) => html`<tr class=${row.is_viewer ? "mine" : ""}>
        <td>${row.rank}</td>
        <td class="name">${row.name}</td>
        <td>${row.contests}</td>
        <td><b>${row.rating.toFixed(1)}</b></td>
      </tr>`)}</tbody>
    </table></div>`}
  </div>`;
}
