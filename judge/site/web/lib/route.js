// The page's address lives after the #, as in #/problems/jump-game.

import { useLayoutEffect, useState } from "./preact.js";

/** @param {(string | number)[]} parts */
export function link(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/** The site's top, as a relative address. A contest's pages are there, or at contests/ID/. */
export function siteRoot() {
  return /\/contests\/[^/]+\/$/.test(location.pathname) ? "../../" : "./";
}

function readRoute() {
  try {
    return location.hash.split("/").slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

/** A new page starts at its top, also for the keyboard. */
export function startAtTop() {
  document.querySelector("main")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** The parts of the current address. */
export function useRoute() {
  const [route, setRoute] = useState(readRoute);
  useLayoutEffect(() => {
    const change = () => {
      setRoute(readRoute());
      startAtTop();
    };
    addEventListener("hashchange", change);
    return () => removeEventListener("hashchange", change);
  }, []);
  return route;
}

/** @type {(id: string, ...parts: string[]) => string} from the top of a site */
export function contestLink(id, ...parts) {
  return `contests/${encodeURIComponent(id)}/${link(...parts)}`;
}
