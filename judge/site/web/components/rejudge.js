// The host's button for judging submissions again.

import { post } from "../lib/api.js";
import { plural } from "../lib/format.js";
import { html } from "../lib/preact.js";
import { Confirm } from "./dialog.js";
import { toast } from "./toasts.js";

/** @param {{label?: string, what: string, scope: object, contest: Contest}} props */
export function Rejudge({ label = "Rejudge", what, scope, contest }) {
  async function act() {
    const { count } = await post("ui/host/rejudge", scope);
    toast(`Rejudging ${plural(count, "submission")}`, "pending");
  }
  return html`<${Confirm} label=${label} verb="Rejudge" title="Rejudge ${what}?" act=${act}
    disabled=${contest.is_final}>
    <p>The new verdicts replace the old ones, also on the scoreboard.</p>
  <//>`;
}
