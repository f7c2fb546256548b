// Slips of paper to cut out, each with one member's login.

import { valueOf } from "../lib/action.js";
import { plural } from "../lib/format.js";
import { html, useLayoutEffect, useState } from "../lib/preact.js";
import { siteRoot, startAtTop } from "../lib/route.js";
import { forgetSlips } from "../lib/slips.js";
import { Confirm } from "./dialog.js";
import { Failure, Input } from "./widgets.js";

/** @param {{slip: Slip, title: string, address: string}} props */
function SlipCard({ slip, title, address }) {
  return html`<li>
    <small>${title}</small>
    <b>${slip.name}${slip.team_name && ` · ${slip.team_name}`}</b>
    <dl>
      <dt>Address</dt><dd>${address}</dd>
      <dt>Username</dt><dd>${slip.username}</dd>
      <dt>Password</dt><dd>${slip.password}</dd>
    </dl>
  </li>`;
}

/** @param {{batch: import("../lib/slips.js").SlipBatch, title: string}} props */
export function Slips({ batch: { slips, failures, total, isBusy }, title }) {
  const [address, setAddress] = useState(new URL(siteRoot(), location.href).href.slice(0, -1));
  useLayoutEffect(startAtTop, [isBusy]);
  if (isBusy) {
    return html`<div class="page narrow stack">
      <h1>Storing passwords</h1>
      <progress max=${total} value=${slips.length + failures.length} aria-label="Progress" />
      <p>${slips.length + failures.length} of ${total}. Keep this tab open for the slips.</p>
    </div>`;
  }
  const isLocal =
    /\/\/(([^/]+\.)?localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)([:/]|$)/.test(address);
  return html`<div class="page narrow stack slips-page">
    <header class="row between">
      <h1>${plural(slips.length, "slip")} to print</h1>
      <div class="row">
        <button class="primary" disabled=${!slips.length} onClick=${() => print()}>Print</button>
        <${Confirm} label="Done" title="Have you printed the slips?" verb="Close them"
          act=${async () => forgetSlips()}>
          <p>These passwords cannot be shown again. You can make new ones at any time.</p>
        <//>
      </div>
    </header>
    ${failures.map((text) => html`<${Failure} text=${text} />`)}
    <p>The passwords work now. They are shown only this once, so print them or save a PDF.</p>
    <${Input} label="The address on the slips" name="address" value=${address}
      onInput=${(/** @type {Event} */ event) => setAddress(valueOf(event))} />
    ${isLocal && html`<p class="notice TLE">
      This address works only on the server's own machine. Type the one that members will use.
    </p>`}
    <ul class="slips">
      ${slips.map((slip) => html`<${SlipCard} slip=${slip} title=${title} address=${address} />`)}
    </ul>
  </div>`;
}
