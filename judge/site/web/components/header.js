// The bar above every page: the contest, the sections, the clock and the account.

import { post } from "../lib/api.js";
import { useNowMs } from "../lib/clock.js";
import { formatCountdown } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { link, siteRoot } from "../lib/route.js";
import { switchTheme } from "../lib/theme.js";
import { toast } from "./toasts.js";

const LAST_MINUTES_MS = 5 * 60000;

/** @param {{contest: Contest}} props */
export function Clock({ contest }) {
  const now = useNowMs();
  if (contest.is_practice) {
    return html`<span class="pill pending">Practice</span>`;
  }
  if (contest.phase === "over" || contest.start_ms === null) {
    const ended = contest.is_final ? "Final" : "Contest over";
    const words = contest.phase === "over" ? ended : "Not started";
    return html`<span class="clock"><b>${words}</b></span>`;
  }
  const isRunning = contest.phase === "running";
  const leftMs = contest.start_ms + (isRunning ? contest.duration_ms : 0) - now;
  const isUrgent = isRunning && leftMs < LAST_MINUTES_MS;
  return html`<span class="clock ${isUrgent ? "urgent" : ""}" role="timer">
    <b>${formatCountdown(leftMs)}</b> <small>${isRunning ? "left" : "to start"}</small>
  </span>`;
}

/** @param {{contest: Contest}} props */
function Progress({ contest }) {
  const share = (useNowMs() - (contest.start_ms ?? 0)) / contest.duration_ms;
  const width = `${Math.min(100, share * 100).toFixed(1)}%`;
  return html`<div class="progress" style=${{ width }} />`;
}

/** @type {(me: Account | null, contest: Contest, site: Site | null) => Record<string, string>} */
function listSections(me, contest, site) {
  if (!me) {
    return { problems: "Log in", scoreboard: "Scoreboard" };
  }
  return {
    problems: "Problems",
    submissions: "Submissions",
    clarifications: "Clarifications",
    ...(contest.origin !== "library" && { scoreboard: "Scoreboard" }),
    ...(site && contest.origin !== "library" && { teams: me.is_host ? "Teams" : "Team" }),
    ...(me.is_host && { host: "Control", accounts: "Accounts", log: "Log" }),
  };
}

function logOut() {
  post("ui/logout").then(() => location.replace("./"), (error) => toast(error.message, "WA"));
}

/**
 * @param {object} props
 * @param {string} props.name
 * @param {Account | null} props.me
 * @param {View} props.links
 * @param {View} [props.clock]
 * @param {View} [props.progress]
 */
function Bar({ name, me, links, clock, progress }) {
  return html`<header class="top">
    <button class="skip" onClick=${() => document.querySelector("main")?.focus()}>
      Skip to the content
    </button>
    <a class="brand" href=${link()}><img src="static/icon.svg" alt="" /><b>${name}</b></a>
    <nav aria-label="Sections">${links}</nav>
    ${clock}
    <div class="account">
      ${me && html`<span class="who">${me.name}</span>`}
      <button class="quiet theme" aria-label="Switch between light and dark"
        title="Light or dark" onClick=${switchTheme} />
      ${me && html`<button class="quiet" onClick=${logOut}>Log out</button>`}
    </div>
    ${progress}
  </header>`;
}

/** @param {{name: string, section: string, children: View}} props */
function SectionLink({ name, section, children }) {
  return html`<a href=${link(name)} aria-current=${name === section ? "page" : undefined}>
    ${children}
  </a>`;
}

/** @param {{state: SiteState, sections: Record<string, {title: string}>, section: string}} props */
export function SiteHeader({ state: { me, site }, sections, section }) {
  const links = Object.entries(sections).map(([name, { title }]) =>
    html`<${SectionLink} name=${name} section=${section}>${title}<//>`);
  return html`<${Bar} name=${site.name} me=${me} links=${links} />`;
}

/** @param {{state: State, section: string, unread: number}} props */
export function Header({ state: { me, site, contest }, section, unread }) {
  const links = html`
    ${site && html`<a href=${siteRoot()}>Home</a>`}
    ${Object.entries(listSections(me, contest, site)).map(([name, title]) => html`
      <${SectionLink} name=${name} section=${section}>
        ${title}
        ${name === "clarifications" && unread > 0 &&
          html` <span class="badge" title="New messages">${unread}</span>`}
      <//>`)}`;
  const isTimed = contest.phase === "running" && !contest.is_practice;
  return html`<${Bar} name=${contest.name} me=${me} links=${links}
    clock=${html`<${Clock} contest=${contest} />`}
    progress=${isTimed && html`<${Progress} contest=${contest} />`} />`;
}
