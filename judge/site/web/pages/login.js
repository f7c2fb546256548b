// Logging in and signing up.

import { useForm } from "../lib/action.js";
import { post } from "../lib/api.js";
import { refresh } from "../lib/live.js";
import { html, useState } from "../lib/preact.js";
import { link } from "../lib/route.js";
import { Failure, Input } from "../components/widgets.js";

/**
 * With a course's code, an account can be made even where sign-up is closed.
 * @param {{state: State | SiteState, courseCode?: string}} props
 */
export function LoginPage({ state, courseCode }) {
  const place = state.contest ?? state.site;
  const allowsSignup = place.allows_signup || Boolean(courseCode);
  const [wantsAccount, setWantsAccount] = useState(false);
  const isNew = wantsAccount && allowsSignup;
  const form = useForm(async (fields) => {
    await (isNew
      ? post("ui/signup", { ...fields, course_code: courseCode })
      : post("ui/login", fields));
    refresh("state");
  });
  function switchForm() {
    form.clearError();
    setWantsAccount(!isNew);
  }
  const purpose = courseCode ? "join the course" : "take part";
  const nameLabel = `${state.site ? "Name" : "Team name"}, for the scoreboard`;
  return html`<form class="card stack login" onSubmit=${form.submit}>
    <header>
      <img src="static/icon.svg" alt="" />
      <h1>${place.name}</h1>
      <p class="faint">${isNew ? "Make an account." : `Log in to ${purpose}.`}</p>
    </header>
    ${isNew && html`<${Input} label=${courseCode ? "Full name, for your teacher" : nameLabel}
      name="name" required />`}
    <${Input} label="Username" name="username" required autofocus
      autocomplete="username" autocapitalize="none" spellcheck=${false} />
    <${Input} label=${isNew ? "Password, 8 characters or more" : "Password"} name="password"
      type="password" required minlength=${isNew ? 8 : 1}
      autocomplete=${isNew ? "new-password" : "current-password"} />
    <${Failure} text=${form.error} />
    <button class="primary" aria-busy=${form.isBusy}>${isNew ? "Sign up" : "Log in"}</button>
    ${allowsSignup
      ? html`<button type="button" class="quiet" onClick=${switchForm}>
          ${isNew ? "I have an account" : "Make an account"}
        </button>`
      : html`<small>The host hands out the accounts.</small>`}
    ${!state.contest && !courseCode && html`<a href=${link("join")}>I have a course's code</a>`}
  </form>`;
}
