// An assignment's rules and marks in plain words.

import { plural } from "../../lib/format.js";
import { formatPercent } from "../scores.js";
import { formatCourseTime } from "../time.js";

/** @param {LatePolicy} late */
function describePenalty({ flat_percent: flat, daily_percent: daily }) {
  const losses = [
    flat > 0 && `${formatPercent(flat)} of its mark`,
    daily > 0 && `${formatPercent(daily)} for each day or part of a day`,
  ].filter(Boolean);
  return `Late work loses ${losses.join(", plus ") || "nothing"}.`;
}

/** @param {StudentAssignment} assignment */
export function describeLatePolicy(assignment) {
  const { late, due_ms: dueMs, closes_ms: closesMs, course } = assignment;
  if (dueMs === null) {
    return "";
  }
  const takesLate = late.max_days !== 0;
  return [
    late.grace_minutes > 0 &&
      `Up to ${plural(late.grace_minutes, "minute")} after the due time still counts as on time.`,
    takesLate ? describePenalty(late) : "Late work is not taken.",
    takesLate && closesMs !== null && !assignment.is_released &&
      `It is taken until ${formatCourseTime(closesMs, course.time_zone)}.`,
  ].filter(Boolean).join(" ");
}

/** @param {StudentAssignment} assignment */
export function describeAttemptRules(assignment) {
  const { best_counts: bestCounts, tasks, attempts_left: left, refusal } = assignment;
  const which = bestCounts ? "best" : "latest";
  const rule = tasks.length > 1
    ? `For each task, the ${which} attempt that includes it counts.`
    : `The ${which} attempt counts.`;
  const limit = left === null ? "any number of attempts" : `${plural(left, "attempt")} left`;
  return refusal ? rule : `${rule} You have ${limit}.`;
}

/** @type {(assignment: StudentAssignment, task: string) => string} */
export function titleOfTask({ tasks }, task) {
  return tasks.find((each) => each.task === task)?.name ?? task;
}
