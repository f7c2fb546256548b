// Where a course's routes are, and keeping their replies current. No events announce a change.

import { refresh, useLive } from "../lib/live.js";
import { useEffect } from "../lib/preact.js";

export const FAST_POLL_MS = 1000;
export const SLOW_POLL_MS = 20000;

/** @type {(courseId: string, ...parts: (string | number)[]) => string} */
export function coursePath(courseId, ...parts) {
  return `ui/courses/${[courseId, ...parts].map(encodeURIComponent).join("/")}`;
}

/** @type {(courseId: string, assignmentId: string, ...parts: (string | number)[]) => string} */
export function assignmentPath(courseId, assignmentId, ...parts) {
  return coursePath(courseId, "assignments", assignmentId, ...parts);
}

/** @param {string} path is fetched again by each usePolled that shows it */
export function reload(path) {
  refresh(`path ${path}`);
}

/**
 * The current reply of a route. It is asked for often while `isWaiting` says so.
 * @param {string | null} path null fetches nothing
 * @param {(data: any) => boolean} [isWaiting]
 */
export function usePolled(path, isWaiting = () => false) {
  const reply = useLive(path, `path ${path}`);
  const pauseMs = reply.data && isWaiting(reply.data) ? FAST_POLL_MS : SLOW_POLL_MS;
  useEffect(() => {
    const timer = setInterval(() => path && !document.hidden && reload(path), pauseMs);
    return () => clearInterval(timer);
  }, [path, pauseMs]);
  return reply;
}
