// What the server's routes under /ui send. Fields named *_ms are Unix times or spans.

/** The server announces all but the queue and single paths, which are polled. */
type Topic = "state" | "board" | "submissions" | "clarifications" | "queue" | `path ${string}`;

interface Account {
  id: number;
  username: string;
  name: string;
  team_id: string | null;
  team_name: string | null;
  is_host: boolean;
  is_disabled?: boolean;
}

interface ListedAccount extends Account {
  is_listed: boolean;
  password_source: "file" | "stored" | "none";
}

interface Slip { name: string; username: string; password: string; team_name: string | null }

interface PlannedMember extends Omit<Slip, "password"> {
  line: number;
  status: "new" | "known" | "refused";
  note: string;
  is_host: boolean;
  /** Only a new member's. */
  password?: string;
}

interface ImportPlan {
  rows: PlannedMember[];
  header_line: number;
  used_columns: string[];
  unused_columns: string[];
}

interface Contest {
  id: string;
  name: string;
  origin: "files" | "browser" | "library";
  by_score: boolean;
  is_practice: boolean;
  is_rated: boolean;
  allows_signup: boolean;
  start_ms: number | null;
  duration_ms: number;
  /** Since the start. */
  freeze_at_ms: number | null;
  penalty_minutes: number;
  phase: "before" | "running" | "over";
  is_frozen: boolean;
  is_final: boolean;
  shows_solutions: boolean;
  submissions_per_minute: number;
  team_size: number;
  max_source_kib: number;
}

interface Problem { id: string; label: string; name: string; rgb: string | null }
interface Language { id: string; name: string; extensions: string[] }

interface State {
  now_ms: number;
  me: Account | null;
  /** Null for a contest's folder. */
  site: Site | null;
  contest: Contest;
  team: Team | null;
  problems: Problem[];
  languages: Language[];
}

interface Site { name: string; allows_signup: boolean; languages: { id: string; name: string }[] }

interface Team {
  id: string;
  name: string;
  kind: "official" | "upsolving" | "virtual";
  has_taken_part: boolean;
}

interface TeamDetail extends Omit<Team, "has_taken_part"> {
  join_code: string | null;
  /** It has submitted or asked a question. */
  is_active: boolean;
  members: { name: string; username?: string; is_disabled: boolean }[];
}

/** The state at the top of a site. */
interface SiteState { now_ms: number; me: Account | null; site: Site; contest: null }

interface ListedContest { contest: Contest; team: Team | null }

interface PastProblem extends Problem {
  contest: string;
  contest_name: string;
  has_tried: boolean;
  has_solved: boolean;
}

interface SeasonRow {
  rank: number;
  name: string;
  is_viewer: boolean;
  contests: number;
  rating: number;
}

interface Statement { html: string | null; pdf: string | null }
interface Sample {
  name: string;
  code?: string;
  input?: string;
  answer?: string;
  interaction?: string;
}

interface ProblemDetail {
  id: string;
  label: string;
  name: string;
  seconds: number;
  memory_mib: number;
  is_interactive: boolean;
  is_output_only: boolean;
  input_file?: string;
  output_file?: string;
  takes_input: boolean;
  statement: Statement | null;
  editorial: Statement | null;
  samples: Sample[];
  attachments: string[];
  languages: string[];
  starters: Record<string, { file: string; code: string; or_program?: boolean } | undefined>;
}

interface Submission {
  id: number;
  team_id: string | null;
  author: string;
  problem: string;
  language: string;
  time_ms: number;
  contest_ms: number;
  counts: boolean;
  is_running: boolean;
  verdict: string | null;
  words: string;
  score: number | null;
  max_score: number | null;
  cpu_ms: number | null;
}

interface SubmissionDetail extends Submission {
  files: { name: string; text: string }[];
  view: Feedback | null;
  full?: FullVerdict | RefusedVerdict | null;
  history?: { verdict: string; time_ms: number }[];
}

interface Field { label: string; text: string }

interface TestFeedback {
  title: string;
  code: string;
  words: string;
  passed: boolean;
  points: false | { earned: number; most: number };
  cpu_ms?: number;
  detail?: string;
  hint?: string;
  fields?: Field[];
}

interface Feedback {
  message: string;
  log: string;
  is_long?: boolean;
  tests: TestFeedback[];
  groups: { title: string; code?: string; earned: number; most: number }[];
  secret?: { good: number; all: number };
}

/** Part of a verdict line of docs/verdict.schema.json. */
interface FullVerdict {
  type: "verdict";
  judge_message: string;
  isolation: string;
  worker?: string;
  compile: { toolchain: string };
  tests: {
    name: string;
    verdict: string;
    message: string;
    judge_message: string;
    cpu_ms: number;
    memory_kib: number;
  }[];
}

/** In its place, if the submission could not be judged at all. */
interface RefusedVerdict { type: "error"; message: string }

interface Fault { headline: string; line: number; source: string; detail: string; meaning: string }

interface Growth {
  is_bare: boolean;
  summary: string;
  measure: string;
  times: { size: number; cpu_ms: number; stopped: boolean }[];
}

interface Explanation {
  fields?: Field[];
  /** The name of the test that the fields show, if the search found no input of its own. */
  test?: string;
  /** The whole failing input, if it can be given to a trial run. */
  input?: string;
  fault?: Fault;
  growth?: Growth;
  notes: string[];
}

interface TrialRun {
  name: string;
  code: string;
  words: string;
  detail: string;
  input: string | null;
  expected: string | null;
  output: string | null;
  errors: string | null;
  test_code?: string;
  cpu_ms: number;
  memory_kib: number;
}

interface Trial { code: string; words: string; message: string; log: string; runs: TrialRun[] }

interface Clarification {
  id: number;
  from_team_id: string | null;
  to_team_id: string | null;
  reply_to_id: number | null;
  problem: string | null;
  author: string;
  text: string;
  time_ms: number;
  is_answered: boolean;
}

interface BoardCell {
  problem_id: string;
  num_judged: number;
  num_pending: number;
  solved?: boolean;
  score?: number;
  time?: number;
  first_to_solve?: boolean;
}

interface BoardRow {
  rank: number;
  team_id: string;
  score: { num_solved?: number; total_time?: number; score?: number };
  problems: BoardCell[];
}

interface Board { is_frozen: boolean; teams: Record<string, string>; rows: BoardRow[] }

/** A row of a board by its index, and perhaps one of its cells. */
interface BoardCursor { place: number; problem?: string }

/** As judge/site/contest/standings/resolver.h describes them. */
interface ResolverStep {
  place: number;
  reveals?: { cell: BoardCell; score: BoardRow["score"]; to: number; ties: [number, boolean][] };
}

/** The frozen board, and the way from there to the final one. */
interface Resolution {
  teams: Record<string, string>;
  rows: BoardRow[];
  steps: ResolverStep[];
  digest: string;
}

interface Queue {
  workers: number;
  waiting: number;
  running: number;
  judged: number;
  errors: number;
  oldest_ms: number | null;
  trouble: string | null;
  outdated: Record<string, number>;
}

interface LogEntry {
  id: number;
  time_ms: number;
  host: string | null; // null for a command on the server's machine
  contest: string | null;
  text: string;
}
