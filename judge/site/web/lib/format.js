// Numbers, times and rules as people read them.

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {number} spanMs as in 1:05:09 */
export function formatSpan(spanMs) {
  const seconds = Math.max(0, Math.floor(spanMs / 1000));
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60];
  const padded = parts.map((part) => String(part).padStart(2, "0"));
  return [Math.floor(seconds / 3600), ...padded].join(":");
}

/** @param {number} leftMs rounded up, so that 0:00:00 means that the time has come */
export function formatCountdown(leftMs) {
  const days = Math.floor(leftMs / DAY_MS);
  return days >= 2 ? plural(days, "day") : formatSpan(leftMs + 999);
}

/** @param {number} timeMs shown with its date unless that is today's */
export function formatTime(timeMs) {
  const time = new Date(timeMs);
  const isToday = time.toDateString() === new Date().toDateString();
  const date = /** @type {const} */ ({ month: "short", day: "numeric" });
  return time.toLocaleString([], { hour: "numeric", minute: "2-digit", ...(isToday ? {} : date) });
}

/** @param {number} score */
export function formatScore(score) {
  return String(Math.round(score * 100) / 100);
}

/** @type {(cpuMs: number, memoryKib: number) => string} */
export function formatUsage(cpuMs, memoryKib) {
  return `${Math.ceil(cpuMs)} ms, ${Math.ceil(memoryKib / 1024)} MiB`;
}

/** @type {(count: number, one: string, many?: string) => string} */
export function plural(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {string[]} names a roster's may be like "Lee, Ann" */
export function formatNames(names) {
  return names.join(names.some((name) => name.includes(",")) ? "; " : ", ");
}

/** @param {Contest} contest */
export function describeRules(contest) {
  return contest.by_score
    ? "The most points win. Wrong tries cost nothing."
    : "The most problems solved win, then the least time. A wrong try at a problem that you go " +
      `on to solve adds ${plural(contest.penalty_minutes, "minute")}.`;
}
