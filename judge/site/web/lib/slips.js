// The passwords that have just been given out. The server keeps only hashes, so they are held here,
// through any change of page, until the host has printed them.

import { post } from "./api.js";
import { refresh } from "./live.js";
import { useLayoutEffect, useState } from "./preact.js";

/** The server's limit for one request. */
const PASSWORDS_AT_ONCE = 25;

/** @typedef {{slips: Slip[], failures: string[], total: number, isBusy: boolean}} SlipBatch */

/** @type {SlipBatch | null} */
let batch = null;
/** @type {Set<(batch: SlipBatch | null) => void>} */
const listeners = new Set();

/** @param {Event} event */
const askBeforeLeaving = (event) => event.preventDefault();

/** @param {SlipBatch | null} next */
function publish(next) {
  batch = next && { ...next };
  listeners.forEach((listener) => listener(batch));
  if (batch?.isBusy || batch?.slips.length) {
    addEventListener("beforeunload", askBeforeLeaving);
  } else {
    removeEventListener("beforeunload", askBeforeLeaving);
  }
}

export function useSlips() {
  const [current, setCurrent] = useState(batch);
  useLayoutEffect(() => {
    listeners.add(setCurrent);
    return () => void listeners.delete(setCurrent);
  }, []);
  return current;
}

export function forgetSlips() {
  publish(null);
}

/** @type {(total: number, work: (made: SlipBatch) => Promise<void>) => Promise<void>} */
async function makeBatch(total, work) {
  /** @type {SlipBatch} */
  const made = { slips: [], failures: [], total, isBusy: true };
  publish(made);
  await work(made);
  publish({ ...made, isBusy: false });
  refresh("state");
}

/**
 * One at a time, so that others can log in meanwhile.
 * @param {PlannedMember[]} rows
 */
export function addMembers(rows) {
  return makeBatch(rows.length, async (made) => {
    for (const { line, name, username, password = "", team_name, is_host } of rows) {
      const slip = { name, username, password, team_name };
      const error = await post("ui/host/accounts", { ...slip, is_host }).then(() => null, (e) => e);
      if (!error) {
        made.slips.push(slip);
      } else if (error.status === 400 || error.status === 409) {
        made.failures.push(`Line ${line}, ${name}, was not added: ${error.message}.`);
      } else {
        made.failures.push(`Stopped at line ${line}: ${error.message}. Import the sheet again ` +
          `for the rest. If ${name} is already there then, make them a new password.`);
        return;
      }
      publish(made);
    }
  });
}

/** @param {{id: number, name: string}[]} accounts */
export function renewPasswords(accounts) {
  return makeBatch(accounts.length, async (made) => {
    for (let start = 0; start < accounts.length; start += PASSWORDS_AT_ONCE) {
      const ids = accounts.slice(start, start + PASSWORDS_AT_ONCE).map((each) => each.id);
      try {
        made.slips.push(...await post("ui/host/passwords", { ids }));
      } catch (error) {
        made.failures.push(`Stopped at ${accounts[start].name}: ` +
          `${/** @type {Error} */ (error).message}. Whoever has no slip needs a new password.`);
        return;
      }
      publish(made);
    }
  });
}
