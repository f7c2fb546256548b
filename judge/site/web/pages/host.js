// The host's controls: the clock, the queue, the problems and the exports.

import { post } from "../lib/api.js";
import { formatSpan, formatTime, plural } from "../lib/format.js";
import { refresh, useLive } from "../lib/live.js";
import { html, useEffect, useState } from "../lib/preact.js";
import { link, siteRoot } from "../lib/route.js";
import { Confirm } from "../components/dialog.js";
import { Rejudge } from "../components/rejudge.js";
import { toast } from "../components/toasts.js";
import { Unfreeze } from "../components/unfreeze.js";
import { Failure, Input, Loading, ProblemLink } from "../components/widgets.js";
import { ResolverLink } from "./resolver.js";

const QUEUE_POLL_MS = 1000;

/** @param {string} name */
async function command(name, body = {}) {
  await post(`ui/host/${name}`, body);
  refresh("state");
}

/** @param {Contest} contest */
function describePhase({ start_ms: startMs, duration_ms: durationMs, phase, is_final: isFinal }) {
  if (startMs === null) {
    return `Not started. It will last ${formatSpan(durationMs)}.`;
  }
  const end = formatTime(startMs + durationMs);
  return {
    before: `Starts at ${formatTime(startMs)} and ends at ${end}.`,
    running: `Running since ${formatTime(startMs)}, until ${end}.`,
    over: `Ended at ${end}. The results are ${isFinal ? "final" : "not final yet"}.`,
  }[phase];
}

/** @param {Contest} contest */
function describeFreeze(contest) {
  if (contest.is_frozen) {
    return "The scoreboard is frozen.";
  }
  return contest.freeze_at_ms === null || contest.phase === "over"
    ? "The scoreboard shows every result."
    : `The scoreboard's freeze is set for ${formatSpan(contest.freeze_at_ms)} after the start.`;
}

/** @param {{problem: Problem, queue?: Queue}} props */
function OutdatedNotice({ problem, queue }) {
  const count = queue?.outdated[problem.id];
  if (!count) {
    return null;
  }
  const text = `${problem.name} has ${plural(count, "verdict")} from before it changed. ` +
    "Rejudge it to bring the standings up to date.";
  return html`<p class="notice TLE outdated">${text}</p>`;
}

/** @param {{state: State, queue?: Queue}} props */
function Controls({ state, queue }) {
  const { contest, problems } = state;
  const { phase, is_frozen: isFrozen, is_final: isFinal } = contest;
  /** @param {Record<string, string>} fields */
  const extend = ({ minutes }) => command("extend", { minutes: Number(minutes) });
  return html`<div class="row">
    <${Confirm} label="Start" title="Start the contest now?" disabled=${phase !== "before"}
      kind=${phase === "before" ? "primary" : ""} act=${() => command("start")}>
      <p>Teams see the problems and the clock runs. This cannot be undone.</p>
    <//>
    <${Confirm} label="Extend" title="Extend the contest?" disabled=${phase === "over"}
      act=${extend}>
      <${Input} label="Minutes to add" name="minutes" type="number" min="1"
        defaultValue="10" required />
    <//>
    <${Confirm} label="End now" title="End the contest now?" disabled=${phase !== "running"}
      act=${() => command("end")}>
      <p>The clock stops for every team, and later submissions are not ranked.</p>
      <p>This cannot be undone.</p>
    <//>
    <${Confirm} label="Freeze" title="Freeze the scoreboard now?"
      disabled=${phase !== "running" || isFrozen} act=${() => command("freeze")}>
      <p>New submissions show as pending on the scoreboard. Teams still get their own verdicts.</p>
    <//>
    <${ResolverLink} state=${state} />
    <${Unfreeze} contest=${contest} />
    <${Confirm} label="Finalize" title="Make the results final?"
      disabled=${phase !== "over" || isFinal} act=${() => command("finalize")}>
      <p>They then stay as they are, unless you reopen them.</p>
      <p>A frozen scoreboard stays frozen until you unfreeze it.</p>
      ${problems.map((problem) => html`<${OutdatedNotice} problem=${problem} queue=${queue} />`)}
    <//>
    <${Confirm} label="Reopen" title="Reopen the results?" disabled=${!isFinal}
      act=${() => command("reopen")}>
      <p>The clock stays stopped, but the standings can change until you finalize them again.</p>
    <//>
  </div>`;
}

/** @param {{queue?: Queue, error?: string}} props */
function QueueCard({ queue, error }) {
  const figures = queue && {
    "Waiting": queue.waiting,
    "Longest wait": queue.waiting > 0 ? `${Math.round((queue.oldest_ms ?? 0) / 1000)} s` : "–",
    "Workers busy": `${queue.running} of ${queue.workers}`,
    "Judged": queue.judged,
    "Judge errors": queue.errors,
  };
  return html`<section class="card queue">
    <h2>Queue</h2>
    <${Failure} text=${queue?.trouble} />
    ${figures
      ? html`<dl class="figures">${Object.entries(figures).map(([name, value]) =>
          html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`
      : html`<${Loading} error=${error} />`}
  </section>`;
}

/** @param {{state: State, problem: Problem, queue?: Queue}} props */
function ProblemRow({ state, problem, queue }) {
  const [warnings, setWarnings] = useState(/** @type {string[]} */ ([]));
  async function reload() {
    const reply = await post("ui/host/reload", { problem: problem.id });
    setWarnings(reply.warnings);
    toast(`Reloaded ${problem.name}`);
  }
  return html`<li>
    <div class="row">
      <span class="grow"><${ProblemLink} state=${state} id=${problem.id} /></span>
      <${Confirm} label="Reload" title="Reload ${problem.name}?" act=${reload}>
        <p>Its files are read again. Earlier verdicts stay until you rejudge.</p>
      <//>
      <${Rejudge} what=${problem.name} scope=${{ problem: problem.id }} contest=${state.contest} />
    </div>
    <${OutdatedNotice} problem=${problem} queue=${queue} />
    ${warnings.map((warning) => html`<p class="notice TLE">${warning}</p>`)}
  </li>`;
}

/** @param {{contest: Contest}} props */
function ExportCard({ contest }) {
  const id = encodeURIComponent(contest.id);
  const feed = `${siteRoot()}api/contests/${id}/event-feed?stream=false`;
  const exports = [
    ["Results", "ui/host/results.csv", "results.csv", "The unfrozen standings, for a spreadsheet"],
    ["Submissions", "ui/host/submissions.zip", "submissions.zip", "The sources, for judge grade"],
    ["Event feed", feed, "event-feed.ndjson", "CLICS, for a resolver or judge standings"],
  ];
  return html`<section class="card">
    <h2>Export</h2>
    <ul class="rows exports">${exports.map(([title, href, file, purpose]) => html`<li class="row">
      <span class="grow"><b>${title}</b><br /><small>${purpose}</small></span>
      <a class="button" href=${href} download=${file} aria-label="Download ${file}">Download</a>
    </li>`)}</ul>
  </section>`;
}

/** @param {{state: State}} props */
export function HostPage({ state }) {
  const { contest } = state;
  /** @type {{data?: Queue, error?: string}} */
  const { data: queue, error } = useLive("ui/host/queue", "queue");
  useEffect(() => {
    const timer = setInterval(() => refresh("queue"), QUEUE_POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return html`<div class="page stack">
    <header class="row between">
      <h1>Control</h1>
      ${contest.origin === "browser" &&
        html`<a class="button" href=${link("settings")}>Settings</a>`}
    </header>
    <section class="card controls">
      <h2>${contest.is_practice ? "Practice" : "Contest"}</h2>
      ${contest.is_practice
        ? html`<p>There is no clock: the problems are open for as long as the server runs.</p>`
        : html`<p>${describePhase(contest)} ${describeFreeze(contest)}</p>
            <${Controls} state=${state} queue=${queue} />`}
    </section>
    <${QueueCard} queue=${queue} error=${error} />
    <div class="columns">
      <section class="card">
        <header class="row between">
          <h2>Problems</h2>
          <${Rejudge} label="Rejudge all" what="every submission"
            scope=${{ all: true }} contest=${contest} />
        </header>
        <ul class="rows">${state.problems.map((problem) =>
          html`<${ProblemRow} key=${problem.id} state=${state} problem=${problem}
            queue=${queue} />`)}</ul>
      </section>
      <${ExportCard} contest=${contest} />
    </div>
  </div>`;
}
