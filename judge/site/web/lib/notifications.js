// What is new to this user: verdicts that have just arrived, and messages not yet read.

import { useEffect, useRef, useState } from "./preact.js";
import { accountKey, loadItem, saveItem } from "./storage.js";

/**
 * Calls `notify` for each item whose key was not in the last list. The first list has nothing new.
 * @template T
 * @param {T[] | undefined} items
 * @param {(item: T) => string} keyOf
 * @param {(item: T) => void} notify
 */
export function useNewItems(items, keyOf, notify) {
  const known = useRef(/** @type {Set<string> | null} */ (null));
  useEffect(() => {
    if (items) {
      items.filter((item) => known.current && !known.current.has(keyOf(item))).forEach(notify);
      known.current = new Set(items.map(keyOf));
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
  const key = accountKey(state, "read");
  const [readMs, setReadMs] = useState(() => Number(loadItem(key)));
  const unread = messages.filter((each) => each.from_team_id === null && each.time_ms > readMs);
  useEffect(() => {
    if (isReading && unread.length > 0 && !document.hidden) {
      const newestMs = Math.max(...unread.map((each) => each.time_ms));
      saveItem(key, String(newestMs));
      setReadMs(newestMs);
    }
  });
  return state.me?.is_host ? messages.filter(awaitsAnswer).length : unread.length;
}
