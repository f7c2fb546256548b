// Keeps the pages current. The server's event stream names topics that changed, and whatever
// shows such a topic fetches it again. The topic "state" stands for everything.

import { get } from "./api.js";
import { useEffect, useState } from "./preact.js";

const RETRY_MS = 2000;
/** The server sends something every 15 s. Silence is the only sign of a lost network. */
const SILENCE_MS = 35000;
const HIDDEN_POLL_MS = 30000;

/** @type {Set<(topic: string) => void>} */
const listeners = new Set();

/** @param {Topic} topic */
export function refresh(topic) {
  listeners.forEach((listener) => listener(topic));
}

/**
 * A browser opens at most six connections to a server, so a hidden tab gives up its stream.
 * @param {(isLost: boolean) => void} setLost
 * @returns {() => void} stops following
 */
function follow(setLost) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;
  function close() {
    stream?.close();
    clearInterval(timer);
  }
  function onLost() {
    close();
    setLost(true);
    timer = setInterval(open, RETRY_MS);
  }
  function resetSilenceTimer() {
    clearInterval(timer);
    timer = setInterval(onLost, SILENCE_MS);
  }
  function open() {
    close();
    if (document.hidden) {
      timer = setInterval(() => refresh("state"), HIDDEN_POLL_MS);
      return;
    }
    stream = new EventSource("ui/events");
    stream.onopen = () => setLost(false);
    stream.onmessage = (event) => refresh(event.data);
    stream.onerror = onLost;
    stream.addEventListener("alive", resetSilenceTimer);
    stream.addEventListener("message", resetSilenceTimer);
    resetSilenceTimer();
  }
  open();
  document.addEventListener("visibilitychange", open);
  return () => {
    document.removeEventListener("visibilitychange", open);
    close();
  };
}

/**
 * Follows the events of one account, and tells whether the connection is lost.
 * @param {number | undefined} accountId
 */
export function useEvents(accountId) {
  const [isLost, setLost] = useState(false);
  useEffect(() => follow(setLost), [accountId]);
  return isLost;
}

/**
 * Runs a task now and on each change of a topic: one run at a time, with a pause after each.
 * A task that gives false is run again.
 * @param {Topic} topic
 * @param {number} pauseMs
 * @param {() => Promise<boolean>} task
 * @returns {() => void} stops watching
 */
function watch(topic, pauseMs, task) {
  let isBusy = false;
  let isStale = false;
  /** @param {string} changed */
  async function listener(changed) {
    isStale ||= changed === topic || changed === "state";
    while (isStale && !isBusy && listeners.has(listener)) {
      isStale = false;
      isBusy = true;
      const isDone = await task();
      isStale ||= !isDone;
      await new Promise((resolve) => setTimeout(resolve, isDone ? pauseMs : RETRY_MS));
      isBusy = false;
    }
  }
  listeners.add(listener);
  listener(topic);
  return () => listeners.delete(listener);
}

/**
 * The current reply of a route. While the server cannot be reached, the last reply stays, and
 * the request is repeated.
 * @param {string | null} path null fetches nothing
 * @param {Topic} topic
 * @returns {{data?: any, error?: string}}
 */
export function useLive(path, topic, pauseMs = topic === "board" ? 1000 : 150) {
  const [reply, setReply] = useState(/** @type {{path?: string, data?: any}} */ ({}));
  useEffect(() => {
    if (path === null) {
      return undefined;
    }
    let isWanted = true;
    const stop = watch(topic, pauseMs, async () => {
      const next = await get(path).then(
        (data) => ({ data }),
        (error) => ({ error: error.message, ...(!error.isTemporary && { data: undefined }) }),
      );
      if (isWanted) {
        setReply((last) => ({ data: last.path === path ? last.data : undefined, ...next, path }));
      }
      return "data" in next;
    });
    return () => {
      isWanted = false;
      stop();
    };
  }, [path]);
  return reply.path === path ? reply : {};
}
