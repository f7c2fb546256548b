// Why a task's answer fails, as far as the tests above it do not already say.

import { html } from "../lib/preact.js";
import { ExplanationView } from "../components/explanation.js";

/** @param {{feedback: TaskFeedback}} props */
export function TaskExplanation({ feedback: { explanation, view } }) {
  if (!explanation) {
    return null;
  }
  const { fault, growth } = explanation;
  const input = explanation.fields?.find(({ label }) => label === "Input");
  const isRepeat = input && view?.tests.some((test) => !test.passed &&
    test.fields?.some(({ label, text }) => label === input.label && text === input.text));
  const fields = isRepeat ? undefined : explanation.fields;
  return (fault || fields || growth) &&
    html`<${ExplanationView} explanation=${{ ...explanation, fields }} />`;
}
