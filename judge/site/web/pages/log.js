// What hosts have done, newest first, and the download of a backup.

import { useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { link, useRoute } from "../lib/route.js";
import { Empty, Loading } from "../components/widgets.js";

/** @param {{entry: LogEntry, namesContest: boolean}} props */
function LogRow({ entry, namesContest }) {
  const time = new Date(entry.time_ms)
    .toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const facts = [time, entry.host ?? "A command on the server", namesContest && entry.contest];
  return html`<li>${entry.text}<br /><small>${facts.filter(Boolean).join(" · ")}</small></li>`;
}

/** @param {{state: State | SiteState}} props */
export function LogPage({ state }) {
  const [, before] = useRoute();
  const path = before ? `ui/host/log?before=${encodeURIComponent(before)}` : "ui/host/log";
  /** @type {{data?: {entries: LogEntry[], has_more: boolean}, error?: string}} */
  const { data, error } = useLive(path, "state");
  const last = data?.entries[data.entries.length - 1];
  const scope = state.site && state.contest ? " in this contest" : "";
  return html`<div class="page narrow stack">
    <header class="row between">
      <div>
        <h1>Log</h1>
        <p class="faint">What hosts have done${scope}.</p>
      </div>
      <a class="button" href="ui/host/backup" download
        title="It has every login and the secret tests, so keep it private">Download a backup</a>
    </header>
    ${!data && html`<${Loading} error=${error} />`}
    ${data && !last && html`<${Empty}>Nothing yet.<//>`}
    ${last && html`<ul class="card rows host-log">${data.entries.map((entry) =>
      html`<${LogRow} key=${entry.id} entry=${entry} namesContest=${!state.contest} />`)}</ul>`}
    <div class="row between">
      ${before ? html`<a href=${link("log")}>Newest</a>` : html`<span />`}
      ${last && data.has_more && html`<a href=${link("log", last.id)}>Older</a>`}
    </div>
  </div>`;
}
