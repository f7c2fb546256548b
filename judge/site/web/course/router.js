// Which page each address of the courses shows, and to whom.

import { html } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { Empty, Loading } from "../components/widgets.js";
import { AlikePage } from "./marking/alike.js";
import { NextUnmarkedPage } from "./marking/next.js";
import { MarkingPage } from "./marking/page.js";
import { RegradesPage } from "./marking/regrades.js";
import { coursePath, usePolled } from "./requests.js";
import { StudentAssignmentPage } from "./student/assignment.js";
import { StudentCoursePage } from "./student/course.js";
import { CoursesPage } from "./student/courses.js";
import { StaffAssignmentPage } from "./staff/assignment.js";
import { StaffCoursePage } from "./staff/assignments.js";
import { CourseSettingsPage, NewCoursePage } from "./staff/course_settings.js";
import { CourseLogPage } from "./staff/log.js";
import { NewAssignmentPage } from "./staff/new_assignment.js";
import { PeoplePage } from "./staff/people.js";
import { RosterPage } from "./staff/roster.js";
import { StaffTotalsPage } from "./staff/totals.js";

const STAFF = ["teacher", "assistant"];
const TEACHER = ["teacher"];

/**
 * The first row that fits is taken. A page gets `state`, and each :name as a prop; a last * takes
 * any further parts, as `rest`. Under course/ it also gets `course`, and `roles` says who sees it.
 * @type {{address: string, page: Function, roles?: string[]}[]}
 */
const ROUTES = [
  { address: "courses", page: CoursesPage },
  { address: "course/:courseId", page: StudentCoursePage, roles: ["student"] },
  { address: "course/:courseId/a/:assignmentId", page: StudentAssignmentPage, roles: ["student"] },
  { address: "course/:courseId/a/:assignmentId/view", page: StudentAssignmentPage, roles: STAFF },
  {
    address: "course/:courseId/a/:assignmentId/view/:studentId",
    page: StudentAssignmentPage,
    roles: STAFF,
  },
  { address: "courses/new", page: NewCoursePage },
  { address: "course/:courseId", page: StaffCoursePage, roles: STAFF },
  { address: "course/:courseId/people", page: PeoplePage, roles: STAFF },
  { address: "course/:courseId/totals", page: StaffTotalsPage, roles: STAFF },
  { address: "course/:courseId/log/*", page: CourseLogPage, roles: STAFF },
  { address: "course/:courseId/roster", page: RosterPage, roles: TEACHER },
  { address: "course/:courseId/settings", page: CourseSettingsPage, roles: TEACHER },
  { address: "course/:courseId/new", page: NewAssignmentPage, roles: TEACHER },
  { address: "course/:courseId/a/:assignmentId", page: StaffAssignmentPage, roles: STAFF },
  ...["settings", "tests", "gradebook"].map((tab) => (
    { address: `course/:courseId/a/:assignmentId/${tab}`, page: StaffAssignmentPage, roles: STAFF }
  )),
  { address: "course/:courseId/a/:assignmentId/mark", page: NextUnmarkedPage, roles: STAFF },
  { address: "course/:courseId/a/:assignmentId/mark/:studentId", page: MarkingPage, roles: STAFF },
  { address: "course/:courseId/a/:assignmentId/alike/*", page: AlikePage, roles: STAFF },
  { address: "course/:courseId/a/:assignmentId/regrades", page: RegradesPage, roles: STAFF },
];

function MissingPage() {
  return html`<${Empty}>There is no such page. <a href=${link("courses")}>Go to Courses</a><//>`;
}

/** @type {(address: string, route: string[]) => object | null} the props, if the route fits */
function match(address, route) {
  const parts = address.split("/");
  const hasRest = parts[parts.length - 1] === "*";
  const fixed = hasRest ? parts.slice(0, -1) : parts;
  const isLongEnough = hasRest ? route.length >= fixed.length : route.length === fixed.length;
  if (!isLongEnough || fixed.some((part, at) => !part.startsWith(":") && part !== route[at])) {
    return null;
  }
  const named = fixed.flatMap((part, at) => part[0] === ":" ? [[part.slice(1), route[at]]] : []);
  return { ...Object.fromEntries(named), rest: route.slice(fixed.length) };
}

/** @param {{state: SiteState, route: string[]}} props */
export function CoursePages({ state, route }) {
  const path = route[0] === "course" && route[1] ? coursePath(route[1]) : null;
  /** @type {{data?: Course, error?: string}} */
  const { data: course, error } = usePolled(path);
  if (path && !course) {
    return html`<div class="page">
      <${Loading} error=${error} />
      ${error && html`<${Empty}><a href=${link("courses")}>Go to Courses</a><//>`}
    </div>`;
  }
  const found = ROUTES.find(({ address, roles }) =>
    match(address, route) && (!roles || roles.includes(course?.role ?? "")));
  return html`<${found?.page ?? MissingPage} key=${route.join("/")} state=${state} course=${course}
    ...${found && match(found.address, route)} />`;
}
