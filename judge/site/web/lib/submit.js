// Submitting a program once, however often it is sent.

import { post } from "./api.js";
import { refresh } from "./live.js";
import { accountKey, loadJson, saveItem } from "./storage.js";

/** @typedef {{problem: string, language?: string, files: object[]}} ProgramBody */
/** @typedef {{submission: Submission, isRepeat: boolean}} Receipt */

/**
 * FNV-1a of 64 bits, since crypto.subtle exists only under TLS or on localhost. It is kept in
 * two halves, as a BigInt would take seconds for a large upload.
 * @param {string} text
 */
export function hashOf(text) {
  let high = 0xcbf29ce4;
  let low = 0x84222325;
  for (const byte of new TextEncoder().encode(text)) {
    low = (low ^ byte) >>> 0;
    const product = low * 0x1b3;
    high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return high.toString(16) + low.toString(16).padStart(8, "0");
}

function makeToken() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * The same body as the last is sent with the same token, also after a reload, and the server then
 * gives its first answer. `isAnother` asks for a second submission on purpose.
 * @param {string[]} key under which the last one is remembered
 * @param {string} path
 * @param {object} body
 * @param {boolean} isAnother
 */
export async function postOnce(key, path, body, isAnother) {
  const hash = hashOf(JSON.stringify(body));
  const last = loadJson(key, { hash: "", token: "", confirmedMs: 0 });
  const isUnconfirmed = last.confirmedMs === 0;
  const keepsToken = last.hash === hash && (!isAnother || isUnconfirmed);
  const sent = keepsToken ? last : { hash, token: makeToken(), confirmedMs: 0 };
  saveItem(key, JSON.stringify(sent));
  const reply = await post(path, { ...body, token: sent.token });
  saveItem(key, JSON.stringify({ ...sent, confirmedMs: reply.time_ms }));
  return { reply, isRepeat: reply.time_ms === sent.confirmedMs };
}

/**
 * @param {State} state
 * @param {ProgramBody} program
 * @param {boolean} isAnother
 * @returns {Promise<Receipt>}
 */
export async function submitOnce(state, program, isAnother, path = "ui/submissions") {
  const key = accountKey(state, "last sent", program.problem);
  const { reply, isRepeat } = await postOnce(key, path, program, isAnother);
  refresh("submissions");
  return { submission: reply, isRepeat };
}
