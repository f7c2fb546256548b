// Joining a course by its code.

import { useAction, useForm } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { html, useEffect } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { LoginPage } from "../../pages/login.js";
import { Failure, Input, Loading } from "../../components/widgets.js";

/** @param {string} code gives the address of the course */
async function join(code) {
  const { id } = await post("ui/course-join", { code });
  return link("course", id);
}

/** @param {{me: Account | null}} props without an account, that is asked for next */
export function JoinForm({ me }) {
  const form = useForm(async ({ code }) =>
    location.assign(me ? await join(code.trim()) : link("join", code.trim())));
  return html`<form class="card stack" onSubmit=${form.submit}>
    <div class="field-row">
      <${Input} label="The join code from your teacher" name="code" required autocomplete="off"
        autocapitalize="none" spellcheck=${false} />
      <button aria-busy=${form.isBusy}>Join the course</button>
    </div>
    <${Failure} text=${form.error} />
  </form>`;
}

/** @param {{state: SiteState, route: string[]}} props */
export function JoinPage({ state, route: [, code] }) {
  const { error, run } = useAction();
  useEffect(() => {
    if (code && state.me) {
      run(async () => location.replace(await join(code)));
    }
  }, [code]);
  if (code && !state.me) {
    return html`<${LoginPage} state=${state} courseCode=${code} />`;
  }
  return html`<div class="page narrow stack">
    <h1>Join a course</h1>
    ${code && html`<${Loading} error=${error} />`}
    ${(!code || error) && html`<${JoinForm} me=${state.me} />`}
  </div>`;
}
