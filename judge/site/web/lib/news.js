// What is new to this user: verdicts that have just arrived, and messages not yet read.

import { useEffect, useRef, useState } from "./preact.js";
import { ownKey, recall, remember } from "./storage.js";

/**
 * Calls `tell` for each item whose stamp has changed or is new, after the first list.
 * @template T
 * @param {T[] | undefined} items
 * @param {(item: T) => string} stamp
 * @param {(item: T) => void} tell
 */
export function useArrivals(items, stamp, tell) {
  const known = useRef(/** @type {Set<string> | null} */ (null));
  useEffect(() => {
    if (items) {
      items.filter((item) => known.current && !known.current.has(stamp(item))).forEach(tell);
      known.current = new Set(items.map(stamp));
    }
  }, [items]);
}

/** @param {Clarification} message */
export function awaitsAnswer(message) {
  return message.from_team_id !== null && !message.is_answered;
}

/**
 * How many messages need attention: for a host the open questions, for a team the unread ones.
 * They are marked by time, since ids start again in a contest that was started afresh.
 * @type {(state: State, messages: Clarification[], isReading: boolean) => number}
 */
export function useUnread(state, messages, isReading) {
  const key = ownKey(state, "read");
  const [readMs, setReadMs] = useState(() => Number(recall(key)));
  const unread = messages.filter((each) => each.from_team_id === null && each.time_ms > readMs);
  useEffect(() => {
    if (isReading && unread.length > 0 && !document.hidden) {
      const newestMs = Math.max(...unread.map((each) => each.time_ms));
      remember(key, String(newestMs));
      setReadMs(newestMs);
    }
  });
  return state.me?.is_host ? messages.filter(awaitsAnswer).length : unread.length;
}
