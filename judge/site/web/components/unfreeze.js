// The host's button that shows everyone the results which the freeze hid.

import { post } from "../lib/api.js";
import { refresh } from "../lib/live.js";
import { html } from "../lib/preact.js";
import { Confirm } from "./dialog.js";

/** @param {{contest: Contest}} props */
export function Unfreeze({ contest }) {
  const unfreeze = () => post("ui/host/unfreeze").then(() => refresh("state"));
  return html`<${Confirm} label="Unfreeze" title="Unfreeze the scoreboard?"
    disabled=${!contest.is_frozen} act=${unfreeze}>
    <p>Everyone sees all results at once.</p>
  <//>`;
}
