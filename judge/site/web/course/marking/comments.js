// A marker's view of comments: those that are saved, on their way, or being typed.

import { html } from "../../lib/preact.js";
import { Confirm } from "../../components/dialog.js";
import { CommentView } from "../commented_code.js";
import { Composer } from "./composer.js";
import { KeyHint } from "./keys.js";

/** @typedef {import("./work.js").Work} Work */
/** @typedef {import("./work.js").Place} Place */

export const WHOLE_WORK = { attempt: null, file: null, line: null };

/** @type {(one: Place | undefined, other: Place) => boolean} */
export function isSamePlace(one, other) {
  return one?.attempt === other.attempt && one.file === other.file && one.line === other.line;
}

/** @param {Place} place */
export function describePlace({ attempt, file, line }) {
  return file ? `attempt ${attempt}, ${file}${line ? `, line ${line}` : ""}` : "the whole work";
}

/** @type {(work: Work, comment: MarkComment) => void} */
export function editComment(work, { id, text, attempt, file, line }) {
  work.openDraft({ text, commentId: id, place: { attempt, file, line } });
}

/** @param {{work: Work, comment: MarkComment}} props */
export function SavedComment({ work, comment }) {
  return html`<${CommentView} comment=${comment}>
    <div class="row">
      <small class="grow">${comment.author}</small>
      ${comment.may_change && html`
        <button class="quiet small" onClick=${() => editComment(work, comment)}>Edit</button>
        <${Confirm} kind="quiet small" label="Delete" title="Delete this comment?"
          act=${async () => work.deleteComment(comment)}>
          <p class="lines">${comment.text}</p>
        <//>`}
    </div>
  <//>`;
}

/** @type {(work: Work, place: Place, earlierKey: string[]) => View[]} */
export function showUnsaved(work, place, earlierKey) {
  const sent = work.changes.filter((change) => isSamePlace(change.draft?.place, place));
  const drafts = [...work.drafts].filter((draft) => isSamePlace(draft.place, place));
  const subject = place.line ? `line ${place.line}` : describePlace(place);
  return [
    ...sent.map((change) => html`<${CommentView} key=${change} comment=${change.draft}>
      <small class="busy">Saving</small>
    <//>`),
    ...drafts.map((draft) => html`<${Composer} key=${draft} work=${work} draft=${draft}
      label="${draft.commentId === undefined ? "Comment" : "Change the comment"} on ${subject}"
      earlierKey=${earlierKey} />`),
  ];
}

/**
 * Those on the whole work, and those on attempts that are not in view.
 * @param {object} props
 * @param {Work} props.work
 * @param {MarkComment[]} props.comments
 * @param {string[]} props.earlierKey
 * @param {(place: Place) => void} props.onVisit
 */
export function CommentsCard({ work, comments, earlierKey, onVisit }) {
  const add = () => work.openDraft({ text: "", place: WHOLE_WORK });
  return html`<section class="card work-comments">
    <header class="row between">
      <h2>Comments</h2>
      <button class="quiet small" onClick=${add}>On the whole work <${KeyHint}>w<//></button>
    </header>
    ${comments.map((comment) => html`<div key=${comment.id}>
      ${comment.file && html`<button class="quiet small place" onClick=${() => onVisit(comment)}>
        On ${describePlace(comment)}
      </button>`}
      <${SavedComment} work=${work} comment=${comment} />
    </div>`)}
    ${showUnsaved(work, WHOLE_WORK, earlierKey)}
    <small>Choose a line of the code to comment on it. <${KeyHint}>c<//></small>
  </section>`;
}
