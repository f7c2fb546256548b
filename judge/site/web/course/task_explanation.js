// Why a task's answer fails, as far as the tests above it do not already say.

import { html } from "../lib/preact.js";
import { ExplanationView } from "../components/explanation.js";

/** @param {{feedback: TaskFeedback}} props */
export function TaskExplanation({ feedback: { explanation, view } }) {
  if (!explanation) {
    return null;
  }
  const { fault, growth } = explanation;
  const isRepeat = view?.tests.some((test) =>
    JSON.stringify(test.fields) === JSON.stringify(explanation.fields));
  const fields = isRepeat ? undefined : explanation.fields;
  return (fault || fields || growth) &&
    html`<${ExplanationView} explanation=${{ ...explanation, fields }} />`;
}
