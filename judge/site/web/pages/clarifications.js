// Questions, their answers, and announcements.

import { useForm } from "../lib/action.js";
import { post } from "../lib/api.js";
import { formatTime } from "../lib/format.js";
import { refresh } from "../lib/live.js";
import { awaitsAnswer } from "../lib/notifications.js";
import { html, useState } from "../lib/preact.js";
import { Dialog } from "../components/dialog.js";
import { Empty, Failure, Loading, Pill, ProblemLink } from "../components/widgets.js";

/** @param {object} message */
async function send(message) {
  await post("ui/clarifications", message);
  refresh("clarifications");
}

/** @param {{state: State}} props */
function NewMessageForm({ state: { me, problems } }) {
  const form = useForm(({ text, problem }) => send({ text, problem: problem || undefined }));
  return html`<form class="card stack" onSubmit=${form.submit}>
    <label class="input">
      ${me?.is_host ? "Announce to everyone" : "Ask the host"}
      <textarea name="text" rows="2" maxlength="4000" required />
    </label>
    <${Failure} text=${form.error} />
    <div class="row between">
      <select name="problem" aria-label="What it is about">
        <option value="">General</option>
        ${problems.map((each) =>
          html`<option value=${each.id}>${each.label}. ${each.name}</option>`)}
      </select>
      <button class="primary" aria-busy=${form.isBusy}>${me?.is_host ? "Announce" : "Ask"}</button>
    </div>
  </form>`;
}

/** @param {{thread: Clarification[], onClose: () => void}} props */
function AnswerDialog({ thread: [question, ...replies], onClose }) {
  /** @param {Record<string, string>} fields */
  const act = ({ text, everyone }) => send({
    text,
    problem: question.problem ?? undefined,
    reply_to_id: question.id,
    to_all: Boolean(everyone),
  });
  return html`<${Dialog} label="Send" title="Answer ${question.author}" act=${act}
    onClose=${onClose}>
    <div role="status">
      <p class="lines faint">${question.text}</p>
      ${replies.map((reply) =>
        html`<p class="notice pending">${reply.author} has answered: ${reply.text}</p>`)}
    </div>
    <label class="input">Your answer<textarea name="text" rows="4" required /></label>
    <label class="check">
      <input type="checkbox" name="everyone" />Send it to every team, without the question
    </label>
  <//>`;
}

/** @param {{message: Clarification, children?: View}} props */
function Message({ message, children }) {
  const isPublic = message.from_team_id === null && message.to_team_id === null;
  return html`<div class="message">
    <header class="row">
      <b>${message.author}</b>
      <small class="grow">${formatTime(message.time_ms)}</small>
      ${children}
      ${isPublic && html`<${Pill} code="pending">to everyone<//>`}
      ${awaitsAnswer(message) && html`<${Pill} code="TLE">not answered yet<//>`}
    </header>
    <p class="lines">${message.text}</p>
  </div>`;
}

/**
 * Each message with its replies. The latest come first, after the open questions for a host.
 * @type {(messages: Clarification[], isHost: boolean) => Clarification[][]}
 */
function listThreads(messages, isHost) {
  /** @type {Map<number | null, Clarification[]>} */
  const threadOf = new Map();
  for (const message of messages) {
    const thread = threadOf.get(message.reply_to_id) ?? [];
    thread.push(message);
    threadOf.set(message.id, thread);
  }
  /** @param {Clarification[]} thread */
  const urgency = (thread) => Number(isHost && awaitsAnswer(thread[0]));
  return [...new Set(threadOf.values())].sort(
    (a, b) => urgency(b) - urgency(a) || b[b.length - 1].id - a[a.length - 1].id);
}

/** @param {{state: State, messages?: Clarification[]}} props */
export function ClarificationsPage({ state, messages }) {
  const isHost = Boolean(state.me?.is_host);
  const threads = listThreads(messages ?? [], isHost);
  // The dialog is outside the list, since an element that moves loses the focus.
  const [answeredId, setAnsweredId] = useState(0);
  const answered = threads.find(([first]) => first.id === answeredId);
  return html`<div class="page narrow stack">
    <h1>Clarifications</h1>
    <${NewMessageForm} state=${state} />
    ${!messages && html`<${Loading} />`}
    ${messages?.length === 0 && html`<${Empty}>No questions or announcements yet.<//>`}
    <div class="stack">${threads.map(([first, ...replies]) => html`
      <article key=${first.id} class="card thread">
        <${Message} message=${first}>
          ${first.problem && html`<${ProblemLink} state=${state} id=${first.problem} />`}
        <//>
        ${replies.map((reply) => html`<${Message} message=${reply} />`)}
        ${isHost && first.from_team_id !== null && html`<div class="row end">
          <button class=${first.is_answered ? "quiet" : "primary"}
            onClick=${() => setAnsweredId(first.id)}>
            ${first.is_answered ? "Answer again" : "Answer"}
          </button>
        </div>`}
      </article>`)}</div>
    ${answered && html`<${AnswerDialog} thread=${answered} onClose=${() => setAnsweredId(0)} />`}
  </div>`;
}
