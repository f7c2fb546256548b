// The contest's pages start here. pages/ has one module for each address, components/ has what
// they are built from, and lib/ has no markup. Markup is made only by html``, which keeps every
// value as text. The one exception is the server's HTML of a statement, in components/statement.js.

import { nowMs } from "./lib/clock.js";
import { refresh, useEvents, useLive } from "./lib/live.js";
import { useNewItems, useUnread } from "./lib/notifications.js";
import { html, render, useEffect } from "./lib/preact.js";
import { link, siteRoot, useRoute } from "./lib/route.js";
import { startTheme } from "./lib/theme.js";
import { AccountsPage } from "./pages/accounts.js";
import { BookletPage } from "./pages/booklet.js";
import { ClarificationsPage } from "./pages/clarifications.js";
import { ContestSettingsPage } from "./pages/contest_form.js";
import { HostPage } from "./pages/host.js";
import { LogPage } from "./pages/log.js";
import { LoginPage } from "./pages/login.js";
import { ProblemPage } from "./pages/problem.js";
import { ProblemsPage } from "./pages/problems.js";
import { ResolverPage } from "./pages/resolver.js";
import { ScoreboardPage } from "./pages/scoreboard.js";
import { SubmissionPage } from "./pages/submission.js";
import { AllSubmissionsPage, OwnSubmissionsPage } from "./pages/submissions.js";
import { TeamsPage } from "./pages/teams.js";
import { WaitingPage } from "./pages/waiting.js";
import { SiteHome } from "./site_home.js";
import { Header } from "./components/header.js";
import { Toasts, toast } from "./components/toasts.js";
import { Empty, Loading } from "./components/widgets.js";

/** @type {(state: State, route: string[]) => Function} */
function choosePage({ me, contest }, [section = "problems", id]) {
  if (section === "scoreboard") {
    return ScoreboardPage;
  }
  if (!me) {
    return LoginPage;
  }
  const problems = id ? ProblemPage : ProblemsPage;
  const mustWait = contest.phase === "before" && !me.is_host;
  const submissions = me.is_host ? AllSubmissionsPage : OwnSubmissionsPage;
  /** @type {Map<string, Function | false>} */
  const pages = new Map(Object.entries({
    problems: mustWait ? WaitingPage : problems,
    booklet: mustWait ? WaitingPage : BookletPage,
    submissions: id ? SubmissionPage : submissions,
    clarifications: ClarificationsPage,
    teams: TeamsPage,
    login: AfterLoginPage,
    host: me.is_host && HostPage,
    settings: me.is_host && ContestSettingsPage,
    resolver: me.is_host && ResolverPage,
    accounts: me.is_host && AccountsPage,
    log: me.is_host && LogPage,
  }));
  return pages.get(section) || MissingPage;
}

function AfterLoginPage() {
  useEffect(() => location.replace(link()), []);
  return null;
}

function MissingPage() {
  return html`<${Empty}>There is no such page. <a href=${link()}>Go to the problems</a><//>`;
}

/** @type {(state: State, own?: Submission[], messages?: Clarification[]) => void} */
function useToasts({ me, problems, contest }, own, messages) {
  /** @param {Submission} each */
  const resultOf = ({ verdict, score }) =>
    verdict && contest.by_score ? `${verdict} ${score}` : verdict;
  useNewItems(own, resultOf, (each) => {
    const name = problems.find((problem) => problem.id === each.problem)?.name ?? each.problem;
    toast(`${name}: ${each.words}`, each.verdict ?? "pending", link("submissions", each.id));
  });
  useNewItems(messages, (each) => each.text, (each) => {
    if ((each.from_team_id !== null) === me?.is_host) {
      toast(`${each.author}: ${each.text}`, "pending", link("clarifications"));
    }
  });
}

/** @param {{state: State}} props */
function ContestPages({ state }) {
  const { me, contest } = state;
  const route = useRoute();
  /** @type {{data?: Submission[]}} */
  const listed = useLive(me && "ui/submissions", "submissions", me?.is_host ? 1000 : 150);
  const own = listed.data?.filter((each) => each.team_id === me?.team_id);
  const messages = useLive(me && "ui/clarifications", "clarifications").data;
  const unread = useUnread(state, messages ?? [], route[0] === "clarifications");
  useToasts(state, own, messages);
  useEffect(() => {
    document.title = unread > 0 ? `(${unread}) ${contest.name}` : contest.name;
  }, [unread, contest.name]);
  return html`
    <${Header} state=${state} section=${route[0] ?? "problems"} unread=${unread} />
    <main tabindex="-1">
      <${choosePage(state, route)} key=${route.join("/")}
        state=${state} id=${route[1]} own=${own} messages=${messages} />
    </main>
    <${Toasts} />`;
}

/**
 * Asks for the state again when the start, the freeze or the end is due.
 * @param {Contest} contest
 */
function refreshAtNextPhase({ start_ms: startMs, freeze_at_ms: freezeAtMs, duration_ms: endMs }) {
  const DAY_MS = 86400000;
  const moments = startMs === null ? [] : [0, freezeAtMs ?? 0, endMs].map((at) => startMs + at);
  const waits = moments.map((moment) => moment - nowMs()).filter((wait) => wait > 0);
  const timer = setTimeout(() => refresh("state"), Math.min(DAY_MS, ...waits) + 100);
  return () => clearTimeout(timer);
}

function App() {
  /** @type {{data?: State | SiteState, error?: string}} */
  const { data: state, error } = useLive("ui/state", "state");
  const isLost = useEvents(state?.me?.id);
  useEffect(() => state?.contest ? refreshAtNextPhase(state.contest) : undefined, [state]);
  return html`
    ${isLost && state &&
      html`<p class="offline" role="alert">The connection is lost. Reconnecting…</p>`}
    ${state
      ? html`<${state.contest ? ContestPages : SiteHome} key=${state.me?.id ?? "guest"}
          state=${state} />`
      : html`<main>
          <${Loading} error=${error} />
          ${error && html`<${Empty}><a href=${siteRoot()}>Go to the home page</a><//>`}
        </main>`}`;
}

startTheme();
render(html`<${App} />`, /** @type {Element} */ (document.getElementById("app")));
