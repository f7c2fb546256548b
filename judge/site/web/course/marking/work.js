// One student's work while it is marked. Changes are sent one at a time, in the order in which
// they were made, each with the revision that the one before it gave.

import { get, post } from "../../lib/api.js";
import { link } from "../../lib/route.js";
import { toast } from "../../components/toasts.js";
import { assignmentPath } from "../requests.js";

/**
 * @typedef {{attempt: number | null, file: string | null, line: number | null}} Place
 *
 * @typedef {object} Draft text that is being typed
 * @property {string} text
 * @property {Place} [place] of a comment
 * @property {number} [commentId] of the comment that it replaces
 * @property {number} [regradeId] of the request that it answers
 * @property {boolean} [wantsFocus]
 *
 * @typedef {object} Change
 * @property {string} what names it, should it not be saved
 * @property {(marking: Marking) => Promise<Marking>} send
 * @property {Draft} [draft] is given back if it is not saved
 * @property {{id: number, applies: boolean}} [item]
 * @property {string} [failure]
 */

/** Shared by all works, so that a page that opens sees what the last one changed. */
let queue = Promise.resolve();
let unsentCount = 0;
/** @type {Map<string, Set<Draft>>} by marker and work, kept while other pages are shown */
const keptDrafts = new Map();

/** @type {(task: () => Promise<void>) => Promise<void>} */
function enqueue(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

addEventListener("beforeunload", (event) => {
  const drafts = [...keptDrafts.values()].flatMap((each) => [...each]);
  if (unsentCount > 0 || drafts.some((draft) => draft.text.trim())) {
    event.preventDefault();
  }
});

export class Work {
  /**
   * @param {import("./frame.js").PageProps & {studentId: string}} page
   * @param {() => void} redraw
   */
  constructor({ state, course: { id: courseId }, assignmentId, studentId }, redraw) {
    this.assignmentPath = assignmentPath(courseId, assignmentId);
    this.path = assignmentPath(courseId, assignmentId, "students", studentId);
    this.link = link("course", courseId, "a", assignmentId, "mark", studentId);
    this.redraw = redraw;
    /** @type {Marking | null} */
    this.marking = null;
    /** What went wrong. The marker cannot move on before it is dismissed. */
    this.error = "";
    /** @type {Change[]} those that are not yet saved */
    this.changes = [];
    const key = `${state.me?.id} ${this.path}`;
    this.drafts = keptDrafts.get(key) ?? new Set();
    keptDrafts.set(key, this.drafts);
  }

  /** @param {() => boolean} isWanted is asked when the reply has come */
  load(isWanted = () => true) {
    return enqueue(async () => {
      try {
        const marking = await get(this.path);
        this.error = this.marking ? this.error : "";
        this.marking = isWanted() ? marking : this.marking;
      } catch (error) {
        this.error = this.marking ? this.error : /** @type {Error} */ (error).message;
      }
      this.redraw();
    });
  }

  /** @param {string} message */
  warn(message) {
    this.error = message;
    this.redraw();
  }

  /**
   * The changes that wait were made on what is now known to be out of date, so none is sent.
   * @param {string} reason
   */
  async giveUp(reason) {
    this.marking = await get(this.path).catch(() => this.marking);
    const unsaved = this.changes.splice(0);
    const names = unsaved.map((change) => change.what).join("; ");
    for (const change of unsaved) {
      change.failure = reason;
      if (change.draft) {
        change.draft.wantsFocus = !document.activeElement?.closest("form");
        this.drafts.add(change.draft);
      }
    }
    this.error = `${reason.replace(/\.$/, "")}.\nNot saved: ${names}.`;
    if (location.hash !== this.link) {
      toast(`Not saved for ${this.marking?.student.name}: ${names}`, "WA", this.link);
    }
  }

  /** @type {(change: Change) => Promise<string>} gives the reason if it was not saved */
  async change(change) {
    this.changes.push(change);
    unsentCount++;
    // A quick key may come before the marker has read the message, unlike a form that is sent.
    this.warn(change.item ? this.error : "");
    await enqueue(async () => {
      if (this.marking && !change.failure) {
        try {
          this.marking = await change.send(this.marking);
          this.changes.shift();
        } catch (error) {
          await this.giveUp(/** @type {Error} */ (error).message);
        }
      }
      unsentCount--;
      this.redraw();
    });
    return change.failure ?? "";
  }

  /** @type {(route: string, body: object) => Change["send"]} */
  poster(route, body) {
    return ({ revision }) => post(`${this.path}/${route}`, { ...body, revision });
  }

  /** @type {(route: string, body: object) => Change["send"]} for a route of the assignment's */
  assignmentPoster(route, body) {
    return async (marking) => {
      await post(`${this.assignmentPath}/${route}`, body);
      return get(this.path).catch(() => marking);
    };
  }

  /** @type {() => Promise<boolean>} whether all the changes so far were saved */
  async settle() {
    await queue;
    return !this.error || !this.marking;
  }

  /** @type {(itemId: number) => boolean} as it will be once the changes are saved */
  applies(itemId) {
    const last = this.changes.filter((change) => change.item?.id === itemId).pop();
    return last?.item?.applies ?? !!this.marking?.marks.items.some((item) => item.id === itemId);
  }

  /** @param {RubricItem} item */
  toggle({ id, text }) {
    const applies = !this.applies(id);
    const what = `${applies ? "ticking" : "unticking"} “${text}”`;
    this.change({ what, item: { id, applies }, send: this.poster(`items/${id}`, { applies }) });
  }

  /** @param {boolean} isMarked */
  setMarked(isMarked) {
    const what = isMarked ? "that it is done" : "that it is not done";
    const seenCount = this.marking?.attempts.length;
    /** @type {Change["send"]} a new attempt does not change the revision */
    const send = async (before) => {
      const fields = { is_marked: isMarked, attempt_count: seenCount };
      const marking = await this.poster("done", fields)(before);
      if (isMarked && !marking.is_marked) {
        throw new Error("This work has just been handed in again; look at the new attempt");
      }
      return marking;
    };
    this.change({ what, send });
  }

  /** The saved comments, but for those that are being changed. */
  comments() {
    const drafts = [...this.drafts, ...this.changes.map((change) => change.draft)];
    return (this.marking?.marks.comments ?? [])
      .filter(({ id }) => !drafts.some((draft) => draft?.commentId === id));
  }

  /** @param {Draft} wanted is opened, unless there is a draft for the same thing */
  openDraft(wanted) {
    /** @param {Draft} draft */
    const subjectOf = ({ place, commentId, regradeId }) =>
      JSON.stringify([place?.attempt, place?.file, place?.line, commentId, regradeId]);
    [...this.drafts].filter((each) => !each.text.trim()).forEach((each) => this.closeDraft(each));
    const draft = [...this.drafts].find((each) => subjectOf(each) === subjectOf(wanted)) ?? wanted;
    this.drafts.add(Object.assign(draft, { wantsFocus: true }));
    this.redraw();
  }

  /** @param {Draft} draft */
  closeDraft(draft) {
    this.drafts.delete(draft);
    this.redraw();
  }

  /** @param {Draft} draft */
  saveDraft(draft) {
    const { text, place, commentId, regradeId } = draft;
    this.closeDraft(draft);
    if (regradeId !== undefined) {
      const send = this.assignmentPoster(`regrades/${regradeId}`, { answer: text });
      this.change({ what: "your answer (its text is kept)", draft, send });
      return;
    }
    const exists = this.marking?.marks.comments.some((comment) => comment.id === commentId);
    const send = exists
      ? this.poster(`comments/${commentId}`, { text })
      : this.poster("comments", { text, ...(place?.file && place) });
    this.change({ what: "your comment (its text is kept)", draft, send });
  }

  /** @param {MarkComment} comment */
  deleteComment({ id }) {
    this.change({ what: "deleting a comment", send: this.poster(`comments/${id}`, { text: "" }) });
  }
}
