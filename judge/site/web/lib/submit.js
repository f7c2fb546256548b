// Submitting a program once, however often it is sent.

import { post } from "./api.js";
import { refresh } from "./live.js";
import { accountKey, loadJson, saveItem } from "./storage.js";

/** @typedef {{problem: string, language?: string, files: object[]}} ProgramBody */
/** @typedef {{submission: Submission, isRepeat: boolean}} Receipt */

/**
 * FNV-1a of 64 bits, since crypto.subtle exists only under TLS or on localhost.
 * @param {string} text
 */
function hashOf(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16);
}

function makeToken() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * The same program as the last is sent with the same token, also after a reload, and the server
 * then answers with the first submission. `isAnother` asks for a second one on purpose.
 * @type {(state: State, program: ProgramBody, isAnother: boolean) => Promise<Receipt>}
 */
export async function submitOnce(state, program, isAnother) {
  const key = accountKey(state, "last sent", program.problem);
  const hash = hashOf(JSON.stringify(program));
  const last = loadJson(key, { hash: "", token: "", confirmedMs: 0 });
  const isUnconfirmed = last.confirmedMs === 0;
  const keepsToken = last.hash === hash && (!isAnother || isUnconfirmed);
  const sent = keepsToken ? last : { hash, token: makeToken(), confirmedMs: 0 };
  saveItem(key, JSON.stringify(sent));
  /** @type {Submission} */
  const submission = await post("ui/submissions", { ...program, token: sent.token });
  saveItem(key, JSON.stringify({ ...sent, confirmedMs: submission.time_ms }));
  refresh("submissions");
  return { submission, isRepeat: submission.time_ms === sent.confirmedMs };
}
