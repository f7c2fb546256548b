// The teams of one contest of a site: a member's own, or for a host all of them.

import { useForm, valueOf } from "../lib/action.js";
import { post } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { refresh, useLive } from "../lib/live.js";
import { html, useState } from "../lib/preact.js";
import { Confirm } from "../components/dialog.js";
import { matchesSearch, usePager } from "../components/pager.js";
import { Empty, Failure, Input, Loading, Pill } from "../components/widgets.js";

/** @type {(path: string, body?: object) => Promise<void>} */
async function save(path, body = {}) {
  await post(path, body);
  refresh("state");
}

/** @param {{title: string, verb: string, path: string, children: View}} props */
function TeamForm({ title, verb, path, children }) {
  const form = useForm((fields) => save(path, fields));
  return html`<form class="card stack" onSubmit=${form.submit}>
    <h2>${title}</h2>
    ${children}
    <${Failure} text=${form.error} />
    <div class="row end"><button class="primary" aria-busy=${form.isBusy}>${verb}</button></div>
  </form>`;
}

/** @param {{contest: Contest, me: Account}} props */
function NoTeam({ contest, me }) {
  const mayForm = contest.phase !== "over" && !contest.is_final && contest.team_size > 1;
  const usual = me.team_name ? `with your team, ${me.team_name}` : "as usual";
  if (!mayForm) {
    return html`<p>Teams cannot be formed for this contest now. You take part ${usual}.</p>`;
  }
  return html`
    <p>
      ${`You can form a team of up to ${contest.team_size} for this contest, before any of you ` +
        `submits or asks a question. Otherwise you take part ${usual}.`}
    </p>
    <div class="columns">
      <${TeamForm} title="Make a team" verb="Make" path="ui/teams">
        <${Input} label="The team's name" name="name" required maxlength="100" />
      <//>
      <${TeamForm} title="Join a team" verb="Join" path="ui/teams/join">
        <${Input} label="The code from a teammate" name="code" required autocomplete="off"
          autocapitalize="none" />
      <//>
    </div>`;
}

/** @param {{team: TeamDetail, contest: Contest}} props */
function OwnTeam({ team, contest }) {
  const isOpen = !team.is_active && team.kind === "official" && contest.phase !== "over";
  const hasRoom = team.members.length < contest.team_size;
  return html`<section class="card stack own-team">
    <h2>${team.name}</h2>
    <ul class="rows">${team.members.map(({ name }) => html`<li class="grow">${name}</li>`)}</ul>
    ${isOpen && hasRoom && team.join_code && html`
      <p>Teammates join with the code <code>${team.join_code}</code></p>`}
    <p class="faint">
      ${isOpen
        ? "Teammates see each other's code. Once one of you submits or asks a question, nobody " +
          "can join or leave."
        : "Nobody can join or leave this team now, except through a host."}
    </p>
    ${isOpen && html`<div class="row end">
      <${Confirm} label="Leave" title="Leave ${team.name}?" act=${() => save("ui/teams/leave")}>
        <p>The team gets a new code. If nobody is left in it, it is dissolved.</p>
      <//>
    </div>`}
  </section>`;
}

/** @param {{team?: TeamDetail, contest: Contest}} props */
function EditTeam({ team, contest }) {
  const path = team ? `ui/host/teams/${encodeURIComponent(team.id)}` : "ui/host/teams";
  /** @param {Record<string, string>} fields */
  const act = ({ name, usernames }) =>
    save(path, { name, usernames: usernames.split(/[\s,;]+/).filter(Boolean) });
  return html`<${Confirm} label=${team ? "Edit" : "Make a team"} verb="Save" act=${act}
    kind=${team ? "" : "primary"} title=${team ? `Edit ${team.name}` : "New team"}
    disabled=${contest.is_final || (!team && contest.phase === "over")}>
    <${Input} label="Name" name="name" required maxlength="100" defaultValue=${team?.name} />
    <label class="input">
      Its members' usernames, one to a line
      <textarea name="usernames" rows="4" autocapitalize="none" spellcheck=${false}
        defaultValue=${team?.members.map((each) => each.username).join("\n")} />
    </label>
    <p class="faint">
      ${team?.is_active
        ? "This team has taken part. Anyone you add sees its code and shares its result."
        : "Anyone you add leaves the team that they had formed. A team with nobody is dissolved."}
    </p>
  <//>`;
}

/** @param {{teams: TeamDetail[], contest: Contest}} props */
function AllTeams({ teams, contest }) {
  const [search, setSearch] = useState("");
  const found = teams.filter(({ name, members }) =>
    matchesSearch(search, [name, ...members.flatMap((each) => [each.name, each.username])]));
  const [shown, pager] = usePager(found, search);
  return html`
    <p class="faint">
      ${`Up to ${plural(contest.team_size, "member")} each. Whoever forms no team is listed once ` +
        "they submit or ask a question."}
    </p>
    <${Input} label="Search" type="search" name="search" value=${search}
      onInput=${(/** @type {Event} */ event) => setSearch(valueOf(event))} />
    ${shown.length === 0 ? html`<${Empty}>No teams to show.<//>` : html`
      <ul class="card rows accounts">${shown.map((team) => html`<li key=${team.id} class="row">
        <span class="grow">
          <b>${team.name}</b><br />
          <small>
            ${team.members.map((each) => each.name + (each.is_disabled ? " (disabled)" : ""))
              .join(", ")}
          </small>
        </span>
        ${team.is_active && html`<${Pill} code="AC">has taken part<//>`}
        <${EditTeam} team=${team} contest=${contest} />
      </li>`)}</ul>`}
    ${pager}`;
}

/** @param {{state: State & {me: Account}}} props */
export function TeamsPage({ state: { me, contest } }) {
  /** @type {{data?: TeamDetail[], error?: string}} */
  const { data: teams, error } = useLive("ui/teams", "board", 300);
  let content = html`<${NoTeam} contest=${contest} me=${me} />`;
  if (!teams) {
    content = html`<${Loading} error=${error} />`;
  } else if (me.is_host) {
    content = html`<${AllTeams} teams=${teams} contest=${contest} />`;
  } else if (teams.length > 0) {
    content = html`<${OwnTeam} team=${teams[0]} contest=${contest} />`;
  }
  return html`<div class="page narrow stack">
    <header class="row between">
      <h1>${me.is_host ? "Teams" : "Your team"}</h1>
      ${me.is_host && html`<${EditTeam} contest=${contest} />`}
    </header>
    ${content}
  </div>`;
}
