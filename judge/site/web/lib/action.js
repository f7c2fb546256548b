// Things that the user asks for, which take a while and may be refused.

import { useRef, useState } from "./preact.js";

/** Runs one task at a time, and keeps the reason why the last one failed. */
export function useAction() {
  const [status, setStatus] = useState({ isBusy: false, error: "" });
  const isRunning = useRef(false);
  /** @param {() => Promise<unknown>} task */
  async function run(task) {
    if (isRunning.current) {
      return;
    }
    isRunning.current = true;
    setStatus({ isBusy: true, error: "" });
    const error = await task().then(() => "", (failure) => failure.message);
    isRunning.current = false;
    setStatus({ isBusy: false, error });
  }
  const clearError = () => setStatus((last) => ({ ...last, error: "" }));
  /** @type {(task: () => Promise<unknown>) => (event: Event) => void} a form's handler */
  const onSubmit = (task) => (event) => {
    event.preventDefault();
    run(task);
  };
  return { ...status, run, clearError, onSubmit };
}

/**
 * An action whose `submit` handles a form, and empties it on success.
 * @param {(fields: Record<string, string>) => Promise<unknown>} send
 */
export function useForm(send) {
  const action = useAction();
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    const fields = Array.from(new FormData(form), ([name, value]) => [name, String(value)]);
    action.run(() => send(Object.fromEntries(fields)).then(() => form.reset()));
  }
  return { ...action, submit };
}

/** @param {Event} event of an input, a select or a textarea */
export function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget).value;
}
