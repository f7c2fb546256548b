// Logging in and signing up.

import { useForm } from "../lib/action.js";
import { post } from "../lib/api.js";
import { refresh } from "../lib/live.js";
import { html, useState } from "../lib/preact.js";
import { Failure, Input } from "../components/widgets.js";

/** @param {{state: State | SiteState}} props */
export function LoginPage({ state }) {
  const place = state.contest ?? state.site;
  const [wantsAccount, setWantsAccount] = useState(false);
  const isNew = wantsAccount && place.allows_signup;
  const form = useForm(async (fields) => {
    await post(isNew ? "ui/signup" : "ui/login", fields);
    refresh("state");
  });
  function switchForm() {
    form.clearError();
    setWantsAccount(!isNew);
  }
  return html`<form class="card stack login" onSubmit=${form.submit}>
    <header>
      <img src="static/icon.svg" alt="" />
      <h1>${place.name}</h1>
      <p class="faint">${isNew ? "Make an account." : "Log in to take part."}</p>
    </header>
    ${isNew && html`<${Input} label="${state.site ? "Name" : "Team name"}, for the scoreboard"
      name="name" required />`}
    <${Input} label="Username" name="username" required autofocus
      autocomplete="username" autocapitalize="none" spellcheck=${false} />
    <${Input} label=${isNew ? "Password, 8 characters or more" : "Password"} name="password"
      type="password" required minlength=${isNew ? 8 : 1}
      autocomplete=${isNew ? "new-password" : "current-password"} />
    <${Failure} text=${form.error} />
    <button class="primary" aria-busy=${form.isBusy}>${isNew ? "Sign up" : "Log in"}</button>
    ${place.allows_signup
      ? html`<button type="button" class="quiet" onClick=${switchForm}>
          ${isNew ? "I have an account" : "Make an account"}
        </button>`
      : html`<small>The host hands out the accounts.</small>`}
  </form>`;
}
