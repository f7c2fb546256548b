// The host's list of accounts.

import { valueOf } from "../lib/action.js";
import { post } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { refresh, useLive } from "../lib/live.js";
import { html, useState } from "../lib/preact.js";
import { renewPasswords, useSlips } from "../lib/slips.js";
import { Confirm } from "../components/dialog.js";
import { MemberImport } from "../components/member_import.js";
import { matchesSearch, usePager } from "../components/pager.js";
import { Slips } from "../components/slips.js";
import { Empty, Input, Loading, Pill } from "../components/widgets.js";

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

/** @param {{account: ListedAccount, isMe: boolean}} props */
function EditAccount({ account, isMe }) {
  /** @param {Record<string, string>} fields */
  function edit({ name, team, host, password }) {
    const isHost = isMe || Boolean(host);
    const entry = account.is_listed ? {} : { name, team_name: team, is_host: isHost };
    return save(`ui/host/accounts/${account.id}`, { ...entry, password: password || undefined });
  }
  return html`<${Confirm} label="Edit" verb="Save" title="Edit ${account.username}" act=${edit}>
    ${account.is_listed
      ? html`<p>The accounts' file gives this account's name, team and role.</p>`
      : html`
        <${Input} label="Name" name="name" required defaultValue=${account.name} />
        <${Input} label="Team in every contest, or empty for none" name="team"
          defaultValue=${account.team_name ?? ""} />
        <label class="check">
          <input type="checkbox" name="host" defaultChecked=${account.is_host} disabled=${isMe} />
          A host, who sees and controls everything
        </label>`}
    <${Input} label="New password, or empty to keep it" name="password" type="password"
      minlength="8" autocomplete="new-password" />
  <//>`;
}

/**
 * A password from the accounts' file is changed there, and one's own would end one's login.
 * @type {(account: ListedAccount, me: Account) => boolean}
 */
function canRenew(account, me) {
  return account.password_source !== "file" && account.id !== me.id;
}

/** @param {{account: ListedAccount, me: Account, isChosen: boolean, onToggle: () => void}} props */
function AccountRow({ account, me, isChosen, onToggle }) {
  const verb = account.is_disabled ? "Enable" : "Disable";
  const isMe = account.id === me.id;
  return html`<li class="row">
    <label class="check grow">
      <input type="checkbox" checked=${isChosen} disabled=${!canRenew(account, me)}
        onChange=${onToggle} />
      <span class="grow">
        <b>${account.name}</b><br />
        <small>${account.username}${account.team_name && ` · ${account.team_name}`}</small>
      </span>
    </label>
    ${account.is_host && html`<${Pill} code="pending">host<//>`}
    ${account.is_disabled && html`<${Pill} code="WA">disabled<//>`}
    ${account.password_source === "none" && html`<${Pill} code="TLE">no password<//>`}
    <${EditAccount} account=${account} isMe=${isMe} />
    <${Confirm} label=${verb} title="${verb} ${account.name}?" disabled=${isMe}
      act=${() => save(`ui/host/accounts/${account.id}`, { is_disabled: !account.is_disabled })}>
      <p>A disabled account cannot log in and leaves the scoreboard. Its submissions stay.</p>
    <//>
  </li>`;
}

/** @type {Record<string, (account: ListedAccount) => boolean>} */
const KINDS = {
  "Everyone": () => true,
  "Hosts": (account) => account.is_host,
  "Disabled": (account) => Boolean(account.is_disabled),
  "Without a password": (account) => account.password_source === "none",
};

/** @param {{accounts: ListedAccount[], me: Account}} props */
function AccountList({ accounts, me }) {
  const [search, setSearch] = useState("");
  const [kind, setKind] = useState("Everyone");
  const [ids, setIds] = useState(/** @type {Set<number>} */ (new Set()));
  const found = accounts.filter(KINDS[kind])
    .filter((each) => matchesSearch(search, [each.name, each.username, each.team_name]));
  const [shown, pager] = usePager(found, `${kind} ${search}`);
  const renewable = found.filter((each) => canRenew(each, me)).map((each) => each.id);
  const chosen = accounts.filter((each) => ids.has(each.id));
  /** @param {number} id */
  const toggle = (id) =>
    setIds(new Set(ids.has(id) ? [...ids].filter((each) => each !== id) : [...ids, id]));
  return html`
    <div class="row">
      <input class="grow" type="search" name="search" aria-label="Search" value=${search}
        placeholder="Name, username or team"
        onInput=${(/** @type {Event} */ event) => setSearch(valueOf(event))} />
      <select aria-label="Show" onChange=${(/** @type {Event} */ event) => setKind(valueOf(event))}>
        ${Object.keys(KINDS).map((each) => html`<option value=${each}>${each}</option>`)}
      </select>
    </div>
    <div class="row">
      <button disabled=${renewable.length === 0}
        onClick=${() => setIds(new Set([...ids, ...renewable]))}>
        Choose all ${renewable.length}
      </button>
      <button disabled=${ids.size === 0} onClick=${() => setIds(new Set())}>Choose none</button>
      <${Confirm} label="New passwords" verb="Make them" disabled=${chosen.length === 0}
        title="New passwords for ${plural(chosen.length, "account")}?"
        act=${async () => void renewPasswords(chosen)}>
        <p>Their old passwords stop working, and they are logged out. You get slips to print.</p>
      <//>
      <small role="status">${chosen.length > 0 && `${chosen.length} chosen`}</small>
    </div>
    ${shown.length === 0 ? html`<${Empty}>No accounts to show.<//>` : html`
      <ul class="card rows accounts">${shown.map((account) =>
        html`<${AccountRow} key=${account.id} account=${account} me=${me}
          isChosen=${ids.has(account.id)} onToggle=${() => toggle(account.id)} />`)}</ul>`}
    ${pager}`;
}

/** @param {{state: State | SiteState, onImport: () => void}} props */
function Accounts({ state, onImport }) {
  const place = state.contest ?? state.site;
  /** @type {{data?: ListedAccount[], error?: string}} */
  const { data: accounts, error } = useLive("ui/host/accounts", "board");
  return html`<div class="page narrow stack">
    <header class="row between">
      <div>
        <h1>Accounts</h1>
        <p class="faint">
          Signing up is ${place.allows_signup ? "on" : "off"}. The server reads that
          from <code>signup</code> in ${state.site ? "site.yaml" : "contest.yaml"} when it starts.
        </p>
      </div>
      <div class="row"><button onClick=${onImport}>Import a sheet</button><${AddAccount} /></div>
    </header>
    ${accounts
      ? html`<${AccountList} accounts=${accounts} me=${state.me} />`
      : html`<${Loading} error=${error} />`}
  </div>`;
}

/** @param {{state: State | SiteState}} props */
export function AccountsPage({ state }) {
  const [isImporting, setImporting] = useState(false);
  const batch = useSlips();
  if (batch) {
    return html`<${Slips} batch=${batch} title=${state.site?.name ?? state.contest?.name} />`;
  }
  return isImporting
    ? html`<${MemberImport} onClose=${() => setImporting(false)} />`
    : html`<${Accounts} state=${state} onImport=${() => setImporting(true)} />`;
}
