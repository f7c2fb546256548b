// The pages at the top of a site, outside any contest.

import { get } from "./lib/api.js";
import { refresh } from "./lib/live.js";
import { html, useEffect, useState } from "./lib/preact.js";
import { link, useRoute } from "./lib/route.js";
import { CoursePages } from "./course/router.js";
import { JoinPage } from "./course/student/join.js";
import { AccountsPage } from "./pages/accounts.js";
import { ArchivePage } from "./pages/archive.js";
import { NewContestPage } from "./pages/contest_form.js";
import { ContestsPage } from "./pages/contests.js";
import { LibraryPage } from "./pages/library.js";
import { LogPage } from "./pages/log.js";
import { LoginPage } from "./pages/login.js";
import { SeasonPage } from "./pages/season.js";
import { SiteHeader } from "./components/header.js";
import { Toasts } from "./components/toasts.js";
import { Loading } from "./components/widgets.js";

/** Nothing announces that a contest has started or ended by its clock. */
const POLL_MS = 15000;
/** The first parts of the addresses that belong to the section "courses". */
const COURSE_PARTS = ["courses", "course", "join"];

/** Whether the viewer is in a course, and no contest is on or to come. */
async function startsAtCourses() {
  /** @type {[Course[], ListedContest[]]} */
  const [courses, contests] = await Promise.all([get("ui/courses"), get("ui/contests")]);
  return courses.length > 0 &&
    contests.every(({ contest }) => contest.phase === "over" || contest.is_practice);
}

/** @param {{state: SiteState}} props */
function FirstPage({ state }) {
  const [isForCourses, setForCourses] = useState(/** @type {boolean | null} */ (null));
  useEffect(() => {
    startsAtCourses().then(setForCourses, () => setForCourses(false));
  }, []);
  useEffect(() => {
    if (isForCourses) {
      location.replace(link("courses"));
    }
  }, [isForCourses]);
  return html`<${isForCourses === false ? ContestsPage : Loading} state=${state} />`;
}

/** @type {(me: Account | null, route: string[]) => Function | null} if it is no section's own */
function findOtherPage(me, [first]) {
  if (first === "join") {
    return JoinPage;
  }
  if (first === "new" && me?.is_host) {
    return NewContestPage;
  }
  return me && !first ? FirstPage : null;
}

/** @type {(me: Account | null) => Record<string, {title: string, page: Function}>} */
function listSections(me) {
  if (!me) {
    return { contests: { title: "Log in", page: LoginPage } };
  }
  return {
    contests: { title: "Contests", page: ContestsPage },
    courses: { title: "Courses", page: CoursePages },
    archive: { title: "Archive", page: ArchivePage },
    season: { title: "Season", page: SeasonPage },
    ...(me.is_host && { library: { title: "Library", page: LibraryPage } }),
    ...(me.is_host && { accounts: { title: "Accounts", page: AccountsPage } }),
    ...(me.is_host && { log: { title: "Log", page: LogPage } }),
  };
}

/** @param {{state: SiteState}} props */
export function SiteHome({ state }) {
  const sections = listSections(state.me);
  const route = useRoute();
  const asked = COURSE_PARTS.includes(route[0]) ? "courses" : route[0] ?? "";
  const section = Object.keys(sections).includes(asked) ? asked : "contests";
  const page = findOtherPage(state.me, route) ?? sections[section].page;
  useEffect(() => {
    document.title = state.site.name;
    const timer = section === "contests" ? setInterval(() => refresh("state"), POLL_MS) : 0;
    return () => clearInterval(timer);
  }, [state.site.name, section]);
  return html`
    <${SiteHeader} state=${state} sections=${sections} section=${section} />
    <main tabindex="-1"><${page} state=${state} route=${route} /></main>
    <${Toasts} />`;
}
