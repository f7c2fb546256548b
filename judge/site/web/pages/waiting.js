// What a team sees before the start.

import { useNowMs } from "../lib/clock.js";
import { describeRules, formatCountdown, formatSpan } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { link } from "../lib/route.js";

/** @param {{state: State}} props */
export function WaitingPage({ state: { contest, me, site, team } }) {
  const now = useNowMs();
  return html`<section class="waiting">
    <p class="faint">Welcome, ${me?.name}</p>
    <h1>${contest.name}</h1>
    ${contest.start_ms === null
      ? html`<p class="soon">Waiting for the host to start</p>`
      : html`<p class="countdown" role="timer">${formatCountdown(contest.start_ms - now)}</p>`}
    <p>The problems will appear here by themselves.</p>
    ${site && contest.team_size > 1 && html`<p>
      <a href=${link("teams")}>${team ? `Your team: ${team.name}` : "Form a team"}</a>
    </p>`}
    <p class="faint">
      ${!contest.is_practice && `The contest lasts ${formatSpan(contest.duration_ms)}. `}
      ${describeRules(contest)}
    </p>
  </section>`;
}
