// Requests to the server. A failure is an Error whose message can be shown as it is.

import { setClock } from "./clock.js";

export class RequestError extends Error {
  /**
   * @param {number} status HTTP's, or 0 if the server did not answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
    /** The same request may well succeed a little later. */
    this.isTemporary = status === 0 || status === 429 || status >= 500;
  }
}

/** @type {(path: string, options: RequestInit) => Promise<any>} */
async function request(path, options) {
  const response = await fetch(path, options).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response && !response.ok) {
    const message = body?.message ?? `the server answered ${response.status}`;
    throw new RequestError(response.status, message);
  }
  if (!body) {
    throw new RequestError(0, "the server did not answer: check the connection and try again");
  }
  if (body.now_ms) {
    setClock(body.now_ms);
  }
  return body;
}

/** @type {(path: string) => Promise<any>} */
export function get(path) {
  return request(path, { cache: "no-store" });
}

/** @type {(path: string, body?: object) => Promise<any>} */
export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** @type {(path: string, file: Blob) => Promise<any>} */
export function postFile(path, file) {
  const headers = { "Content-Type": "application/octet-stream" };
  return request(path, { method: "POST", headers, body: file });
}
