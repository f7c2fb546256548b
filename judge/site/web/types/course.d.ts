// What the server's routes for courses send to everyone in a course. staff.d.ts has the rest.
// COURSE stands for ui/courses/ID, and ASSIGNMENT for COURSE/assignments/ID.

/** A site's hosts are the teachers of every course. */
type CourseRole = "teacher" | "assistant" | "student";

/** GET COURSE, and a list of them from GET ui/courses. */
interface Course {
  id: string;
  name: string;
  /** Such as Europe/Paris. Pages show the course's times in it. */
  time_zone: string;
  role: CourseRole;
  /** Only for a teacher; null while there is none. */
  join_code?: string | null;
  /** By due date. A student gets only those that are published and have opened. */
  assignments: ListedAssignment[];
  /** Only for a teacher: the folders in courses/ID that could not be read, and why. */
  warnings?: string[];
}

interface ListedAssignment {
  id: string;
  title: string;
  is_published: boolean;
  opens_ms: number | null;
  /** The viewer's own, with any extension. */
  due_ms: number | null;
  is_extended: boolean;
  /** The last moment at which late work is taken; null if there is none. */
  closes_ms: number | null;
  /** Whether the viewer's marks are out. */
  is_released: boolean;
  max_score: number | null;
  /** The viewer's own, or their group's. */
  attempt_count: number;
  /** Only for staff. */
  counts?: { students: number; handed_in: number; waiting: number; open_regrades: number };
}

/** Percentages are from 0 to 100. With max_days 0 no late work is taken; with null, any. */
interface LatePolicy {
  flat_percent: number;
  daily_percent: number;
  max_days: number | null;
  grace_minutes: number;
}

/**
 * GET ASSIGNMENT. Staff get what a student would, for trial attempts of their own, which never
 * count. With ?student=ID they get that student's page. That also goes for an attempt.
 */
interface StudentAssignment extends ListedAssignment {
  now_ms: number;
  course: { id: string; name: string; time_zone: string; role: CourseRole };
  /** Whose page this is, if not the viewer's. */
  student_name: string | null;
  late: LatePolicy;
  /** The share, from 0 to 100, that a hand-in at this moment would lose. */
  penalty_percent: number;
  best_counts: boolean;
  /** Null for no limit. A judge error uses none. */
  attempts_left: number | null;
  /** Why nothing can be handed in now; null if it can. */
  refusal: string | null;
  max_upload_kib: number;
  tasks: AssignmentTask[];
  languages: Language[];
  /** The oldest first. */
  attempts: ListedAttempt[];
  /** 1 for work that is done alone. */
  group_size: number;
  /** A group from the roster has no join code, and cannot be left. */
  group: { name: string; join_code: string | null; members: string[] } | null;
  /** Null until they are released. */
  marks: ReleasedMarks | null;
  regrades: Regrade[];
}

/**
 * Its files are at ASSIGNMENT/tasks/PLACE/files/NAME and ASSIGNMENT/tasks/PLACE/attachments/NAME.
 * `name` is the problem's title.
 */
interface AssignmentTask extends Omit<ProblemDetail, "id" | "label" | "editorial"> {
  place: number;
  task: string;
  max_score: number | null;
  /** What to call the files, such as "leap.*"; null if any name will do. */
  file_names: string | null;
}

/**
 * POST ASSIGNMENT/attempts gives one, once it is on the disk. The body is {files: [{name, text} or
 * {name, base64}], token}. A name may have folders in it, and archives are unpacked. A second
 * request with the same token gives the same attempt.
 */
interface ListedAttempt {
  /** From 1, among the student's or the group's. */
  number: number;
  time_ms: number | null;
  author: string;
  /** A digest of the files. */
  receipt: string;
  file_names: string[];
  is_late: boolean;
  is_judged: boolean;
  /** The tasks that it counts for; null while that would tell of secret tests. */
  counts_for: string[] | null;
  /** By task, once it is judged. */
  results: TaskSummary[];
}

interface TaskSummary {
  task: string;
  /** A verdict, or "none". */
  code: string;
  words: string;
  /** Before any late penalty; null until it may be known. */
  score: number | null;
  /** The attempt has nothing for the task. */
  is_absent: boolean;
}

/** GET ASSIGNMENT/attempts/NUMBER. A file is at ASSIGNMENT/attempts/NUMBER/files/NAME. */
interface AttemptDetail extends ListedAttempt {
  files: HandedInFile[];
  tasks: TaskFeedback[];
  /** Ask again in a while: an explanation is being sought. */
  is_explaining: boolean;
}

/** `text` is null for a document, or a file that is binary or very long. */
interface HandedInFile { name: string; size: number; text: string | null }

interface TaskFeedback extends TaskSummary {
  max_score: number | null;
  /** Why nothing was judged, or why the teacher will look at it. */
  note: string | null;
  view: Feedback | null;
  /** How many secret tests have results that wait for the release of marks. */
  withheld_count: number;
  explanation: Explanation | null;
}

interface Marks {
  /** Null while a person must look, and for one who is excused. */
  total: number | null;
  max_total: number | null;
  is_excused: boolean;
  /** Whether the teacher has set the total by hand. */
  is_set: boolean;
  tasks: TaskMark[];
  /** The rubric's items that apply. They lose `penalty_percent`, as the tests' points do. */
  items: { id: number; text: string; points: number }[];
  penalty_percent: number;
  comments: MarkComment[];
}

interface TaskMark {
  task: string;
  status: "missing" | "did not compile" | "graded" | "needs a look";
  /** The number of the attempt that counts. */
  attempt: number | null;
  /** From the tests alone, before and after the late penalty. */
  earned: number | null;
  score: number | null;
  max_score: number | null;
  penalty_percent: number;
  doubt: string | null;
}

/** One on the whole work has no attempt, file or line. */
interface MarkComment {
  id: number;
  attempt: number | null;
  file: string | null;
  line: number | null;
  text: string;
  /** These two are only for staff. */
  author?: string;
  may_change?: boolean;
}

interface ReleasedMarks extends Marks {
  /** Empty unless the teacher has released them too. */
  solutions: { task: string; files: HandedInFile[] }[];
}

/** POST ASSIGNMENT/regrades with {text}. A student may have one without an answer. */
interface Regrade {
  id: number;
  text: string;
  time_ms: number;
  answer: string | null;
  answered_ms: number | null;
  /** These two are only for staff. */
  student?: { id: number; name: string };
  answered_by?: string | null;
}

/** GET COURSE/totals. A student gets their own row, with only the marks that are released. */
interface TermTotals {
  assignments: { id: string; title: string; max_score: number | null; is_released: boolean }[];
  rows: {
    id: number;
    name: string;
    student_id: string;
    /** By assignment. */
    marks: { score: number | null; status: TaskMark["status"] | "excused" | "not released" }[];
    /** Both leave out what is excused or not released. Null while a mark needs a look. */
    total: number | null;
    max_total: number | null;
  }[];
}
