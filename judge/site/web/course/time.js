// Times in a course's own zone, whatever this device's is.

import { plural } from "../lib/format.js";

/**
 * The date, the time and the zone. Seconds are shown if there are any, or if they are asked for.
 * @type {(timeMs: number, timeZone: string, showsSeconds?: boolean) => string}
 */
export function formatCourseTime(timeMs, timeZone, showsSeconds = false) {
  const time = new Date(timeMs);
  /** @type {Intl.DateTimeFormatOptions} */
  const options = {
    weekday: "short", year: "numeric", month: "short", day: "numeric",
    hour: "numeric", minute: "2-digit", timeZoneName: "short",
    second: showsSeconds || time.getUTCSeconds() > 0 ? "2-digit" : undefined,
  };
  try {
    return time.toLocaleString([], { ...options, timeZone });
  } catch {
    // The browser does not know the zone. The text still names the one that it is in.
    return time.toLocaleString([], options);
  }
}

/** @param {number} spanMs rounded down, as in "3 days" or "5 minutes" */
export function formatRoughSpan(spanMs) {
  const seconds = Math.max(0, Math.floor(spanMs / 1000));
  const units = { day: 86400, hour: 3600, minute: 60 };
  const [unit, size] = Object.entries(units).find(([, each]) => seconds >= 2 * each) ??
    ["second", 1];
  return plural(Math.floor(seconds / size), unit);
}
