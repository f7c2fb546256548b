// The host's list of accounts.

import { post } from "../lib/api.js";
import { refresh, useLive } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { Confirm } from "../components/dialog.js";
import { Input, Loading, Pill } from "../components/widgets.js";

/** @type {(path: string, body: object) => Promise<void>} */
async function save(path, body) {
  await post(path, body);
  refresh("state");
}

function AddAccount() {
  /** @param {Record<string, string>} fields */
  const act = ({ host, ...rest }) => save("ui/host/accounts", { ...rest, is_host: Boolean(host) });
  return html`<${Confirm} label="Add an account" verb="Add" kind="primary"
    title="New account" act=${act}>
    <${Input} label="Name" name="name" required />
    <${Input} label="Username" name="username" required autocomplete="off" autocapitalize="none" />
    <${Input} label="Password, 8 characters or more" name="password" type="password" required
      minlength="8" autocomplete="new-password" />
    <label class="check">
      <input type="checkbox" name="host" />A host, who sees and controls everything
    </label>
  <//>`;
}

/** @param {{account: Account, isMe: boolean}} props */
function AccountRow({ account, isMe }) {
  const path = `ui/host/accounts/${account.id}`;
  const verb = account.is_disabled ? "Enable" : "Disable";
  /** @param {Record<string, string>} fields */
  const edit = ({ name, password }) => save(path, { name, password: password || undefined });
  return html`<li class="row">
    <span class="grow"><b>${account.name}</b><br /><small>${account.username}</small></span>
    ${account.is_host && html`<${Pill} code="pending">host<//>`}
    ${account.is_disabled && html`<${Pill} code="WA">disabled<//>`}
    <${Confirm} label="Edit" verb="Save" title="Edit ${account.username}" act=${edit}>
      <${Input} label="Name" name="name" required defaultValue=${account.name} />
      <${Input} label="New password, or empty to keep it" name="password" type="password"
        minlength="8" autocomplete="new-password" />
    <//>
    <${Confirm} label=${verb} title="${verb} ${account.name}?" disabled=${isMe}
      act=${() => save(path, { is_disabled: !account.is_disabled })}>
      <p>A disabled account cannot log in and leaves the scoreboard. Its submissions stay.</p>
    <//>
  </li>`;
}

/** @param {{state: State | SiteState}} props */
export function AccountsPage({ state }) {
  const { me } = state;
  const place = state.contest ?? state.site;
  /** @type {{data?: Account[], error?: string}} */
  const { data: accounts, error } = useLive("ui/host/accounts", "board", 300);
  return html`<div class="page narrow stack">
    <header class="row between">
      <div>
        <h1>Accounts</h1>
        <p class="faint">Signing up is ${place.allows_signup ? "on" : "off"}.</p>
      </div>
      <${AddAccount} />
    </header>
    ${accounts
      ? html`<ul class="card rows accounts">${accounts.map((account) =>
          html`<${AccountRow} key=${account.id} account=${account}
            isMe=${account.id === me?.id} />`)}</ul>`
      : html`<${Loading} error=${error} />`}
  </div>`;
}
