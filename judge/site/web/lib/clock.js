// The server's time, whatever this device's clock says.

import { useEffect, useState } from "./preact.js";

let offsetMs = 0;

/** @param {number} serverMs */
export function setClock(serverMs) {
  offsetMs = serverMs - Date.now();
}

export function nowMs() {
  return Date.now() + offsetMs;
}

/** The server's time, for a component that is to be drawn again as it passes. */
export function useNowMs() {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 250);
    return () => clearInterval(timer);
  }, []);
  return nowMs();
}
