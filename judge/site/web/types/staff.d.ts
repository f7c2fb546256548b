// What the server's routes for courses send to teachers and assistants alone. See course.d.ts.

/** A list from GET COURSE/people. One who was removed keeps their work, and has no access. */
interface CoursePerson {
  id: number;
  username: string;
  name: string;
  role: "assistant" | "student" | "removed";
  /** The course platform's; "" if there is none. */
  student_id: string;
  group: string;
  has_password: boolean;
}

/** POST COURSE/roster with {name, base64, dry_run}. */
interface RosterImport {
  platform: string;
  rows: {
    /** Null in a dry run for a new account, and if it is refused. */
    id: number | null;
    name: string;
    student_id: string;
    username: string;
    group: string;
    /** A new account, a member of the site, or one who is in the course already. */
    status: "new" | "member" | "enrolled" | "refused";
    note: string;
  }[];
  /** The course's students who are not in the sheet. They stay. */
  unlisted: string[];
}

/**
 * POST ASSIGNMENT/settings takes any of these. Times are in the course's zone, as
 * 2026-03-01T23:59:00, and "" for none.
 */
interface AssignmentSettings {
  title: string;
  is_published: boolean;
  opens: string;
  due: string;
  late: LatePolicy;
  best_counts: boolean;
  /** 0 for no limit. */
  max_attempts: number;
  group_size: number;
  /** What the rubric can add to the full mark. */
  hand_points: number;
  /** Secret tests' results are shown at once, as far as `reveal` allows. */
  shows_tests: boolean;
}

/** GET ASSIGNMENT/staff, and the reply to each change of the assignment. */
interface StaffAssignment extends ListedAssignment {
  course: StudentAssignment["course"];
  settings: AssignmentSettings;
  source: "upload" | "library" | "form" | "folder";
  /** What the form was last given, if that is the source. */
  form: ExerciseForm | null;
  shows_solution: boolean;
  tasks: {
    task: string;
    max_score: number | null;
    test_count: number;
    shown_test_count: number;
    has_solver: boolean;
  }[];
  warnings: string[];
  /** Why nothing can be judged; null if all is well. */
  trouble: string | null;
  /** New tests wait to be accepted. */
  has_correction: boolean;
  /** From whose download the work was taken, if it takes a zip of feedback. */
  feedback_platform: string | null;
}

/** POST ASSIGNMENT/form. POST COURSE/answers takes it too, and gives {answers: string[]}. */
interface ExerciseForm {
  title: string;
  /** Markdown. */
  statement: string;
  /** A language's id. */
  language: string;
  solution: string;
  points: number;
  inputs: { text: string; is_example: boolean }[];
}

/** GET ASSIGNMENT/correction. */
interface Correction {
  /** Send it back to accept exactly these changes. */
  digest: string;
  /** Attempts still to be judged on the new tests. It cannot be accepted before that is 0. */
  waiting: number;
  max_before: number | null;
  max_after: number | null;
  changes: { id: number; name: string; before: number | null; after: number | null }[];
  warnings: string[];
}

/** GET ASSIGNMENT/marks. */
interface ClassMarks {
  max_total: number | null;
  rows: {
    id: number;
    name: string;
    student_id: string;
    group: string | null;
    status: TaskMark["status"] | "excused" | "waiting";
    /** Why it needs a look. */
    reason: string;
    is_late: boolean;
    attempt_count: number;
    /** As a time of the settings; "" for none. */
    extension: string;
    total: number | null;
    is_marked: boolean;
    marked_by: string | null;
    has_open_regrade: boolean;
  }[];
  /** Those whose programs fail alike, the largest set first. A group stands once. */
  alike: { task: string; description: string; students: { id: number; name: string }[] }[];
}

/** A list from GET ASSIGNMENT/rubric. */
interface RubricItem { id: number; text: string; points: number; revision: number; uses: number }

/** GET ASSIGNMENT/students/ID, and the reply to each change under it. */
interface Marking {
  student: { id: number; name: string };
  group: { name: string; members: string[] } | null;
  /** Each change must name it, and gets 409 if somebody else has changed this work since. */
  revision: number;
  is_marked: boolean;
  marked_by: string | null;
  /** It was marked, but then handed in again. */
  has_newer_attempt: boolean;
  /** Somebody else who has lately been given this work as their next. */
  claimed_by: string | null;
  /** The student's own, also in a group; null unless it is set. */
  set_score: number | null;
  rubric: RubricItem[];
  marks: Marks;
  attempts: ListedAttempt[];
  /** Those that count, with every test's result. Any other is at students/ID/attempts/NUMBER. */
  shown_attempts: AttemptDetail[];
  regrades: Regrade[];
}

/** POST ASSIGNMENT/download. Nothing is stored while `unknown` has a name, unless ?enrol=true. */
interface DownloadImport {
  is_stored: boolean;
  platform: string;
  student_count: number;
  new_attempt_count: number;
  unknown: string[];
  warnings: string[];
}

/** POST ASSIGNMENT/gradebook with {name, base64, column}. */
interface FilledGradebook { base64: string; column: string; warnings: string[] }

/** A list from GET COURSE/log, the latest first. ?before=ID gives the next 200. */
interface CourseLogEntry {
  id: number;
  time_ms: number;
  /** Null for the server itself. */
  author: string | null;
  assignment: string | null;
  student: string | null;
  text: string;
}
