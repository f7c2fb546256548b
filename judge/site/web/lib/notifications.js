// What is new to this user: verdicts that have just arrived, and messages not yet read.

import { useEffect, useRef } from "./preact.js";
import { accountKey, useStored } from "./storage.js";

/**
 * Calls `notify` for each item that is new, or whose news differs from the last that it had. The
 * first list has nothing new.
 * @template {{id: number}} T
 * @param {T[] | undefined} items
 * @param {(item: T) => string | null} newsOf null while there is nothing to tell
 * @param {(item: T) => void} notify
 */
export function useNewItems(items, newsOf, notify) {
  const known = useRef(/** @type {Map<number, string> | null} */ (null));
  useEffect(() => {
    if (!items) {
      return;
    }
    const isFirst = !known.current;
    known.current ??= new Map();
    for (const item of items) {
      const news = newsOf(item);
      if (news !== null && news !== known.current.get(item.id)) {
        known.current.set(item.id, news);
        if (!isFirst) {
          notify(item);
        }
      }
    }
  }, [items]);
}

/** @param {Clarification} message */
export function awaitsAnswer(message) {
  return message.from_team_id !== null && !message.is_answered;
}

/**
 * How many messages need attention: for a host the open questions, for a team the unread ones.
 * Each is marked by itself, since one may be held back until after later ones were read; and with
 * its time, since ids start again in a contest that was started afresh.
 * @type {(state: State, messages: Clarification[], isReading: boolean) => number}
 */
export function useUnread(state, messages, isReading) {
  const [read, setRead] = useStored(
    accountKey(state, "read messages"), /** @type {string[]} */ ([]));
  const marks = messages.filter((each) => each.from_team_id === null)
    .map((each) => `${each.id} ${each.time_ms}`);
  const unread = marks.filter((mark) => !read.includes(mark));
  useEffect(() => {
    if (isReading && unread.length > 0 && !document.hidden) {
      setRead([...read, ...unread]);
    }
  });
  return state.me?.is_host ? messages.filter(awaitsAnswer).length : unread.length;
}
