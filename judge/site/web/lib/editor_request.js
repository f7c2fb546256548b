// What another part of the pages asks a problem's editor to show.

import { useLayoutEffect, useRef } from "./preact.js";
import { link } from "./route.js";

/**
 * With an `input`, that is run, and the submission fills the editor only if this is empty.
 * @typedef {{submission: SubmissionDetail, input?: string}} EditorRequest
 */

/** @type {EditorRequest | null} */
let waiting = null;
/** @type {(() => void) | null} of the editor that is on the page */
let deliver = null;

/** @param {EditorRequest} request */
export function openInEditor(request) {
  waiting = request;
  location.hash = link("problems", request.submission.problem);
  deliver?.();
}

/** @type {(problemId: string, handle: (request: EditorRequest) => void) => void} */
export function useEditorRequests(problemId, handle) {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    deliver = () => {
      const request = waiting;
      waiting = null;
      if (request?.submission.problem === problemId) {
        latest.current(request);
      }
    };
    deliver();
    return () => {
      deliver = null;
    };
  }, [problemId]);
}
