// What the routes send by which a host keeps a site's problems and contests.

interface CheckReport {
  checked_ms: number;
  passed: boolean;
  is_usable: boolean;
  errors: string[];
  warnings: string[];
  skipped: string[];
  time_limit: { cpu_ms: number; source: string } | null;
  submissions: Record<"name" | "expected" | "verdict" | "mismatch" | "reason", string>[];
}

interface LibraryProblem {
  id: string;
  name: string;
  is_hidden: boolean;
  is_bundled: boolean;
  /** From 1 to 5, or 0 if none is stated. */
  difficulty: number;
  topics: string[];
  check: CheckReport | null;
  contests: Pick<Contest, "id" | "name" | "phase">[];
}

interface Library { problems: LibraryProblem[]; misnamed: string[] }

/** An entry of problems.yaml, or with `points` one of an assignment's problems. */
interface ChosenProblem {
  id: string;
  label?: string;
  rgb?: string;
  time_limit?: number | null;
  points?: number | null;
}

/** The keys of contest.yaml. */
interface ContestSettings {
  name: string;
  start_time: string | null;
  duration: string;
  scoreboard_freeze_duration: string;
  scoreboard_type: "pass-fail" | "score";
  penalty_time: number;
  team_size: number;
  rated: boolean;
  show_tests: boolean;
  languages?: string[];
  problems: ChosenProblem[];
}
