// The teacher's page for making an assignment.

import { useAction } from "../../lib/action.js";
import { post } from "../../lib/api.js";
import { plural } from "../../lib/format.js";
import { makeFreeId } from "../../lib/ids.js";
import { html, useState } from "../../lib/preact.js";
import { link } from "../../lib/route.js";
import { toast } from "../../components/toasts.js";
import { Failure } from "../../components/widgets.js";
import { assignmentPath, coursePath, reload } from "../requests.js";
import { IdInput, withValue } from "./parts.js";
import { TestSources } from "./test_sources.js";

/** @param {{course: Course}} props */
function ServerFolders({ course }) {
  const reading = useAction();
  async function read() {
    /** @type {Course} */
    const { assignments, warnings = [] } = await post(coursePath(course.id, "folders"));
    const count = assignments.length - course.assignments.length;
    reload(coursePath(course.id));
    if (count <= 0) {
      throw new Error(warnings.join("\n") || `there is no new folder in courses/${course.id}`);
    }
    toast(`${plural(count, "assignment")} taken in`);
    location.assign(link("course", course.id));
  }
  return html`<section class="card stack">
    <div class="row">
      <p class="grow faint">
        Or copy an assignment's folder into <code>courses/${course.id}</code> on the server.
      </p>
      <button aria-busy=${reading.isBusy} onClick=${() => reading.run(read)}>
        Take in new folders
      </button>
    </div>
    <${Failure} text=${reading.error} />
  </section>`;
}

/** @param {{state: SiteState, course: Course}} props */
export function NewAssignmentPage({ state, course }) {
  const [typedId, setTypedId] = useState("");
  /** @type {import("./test_sources.js").Send} */
  async function send(name, route, request) {
    const id = typedId || makeFreeId(name, "assignment", course.assignments.map((each) => each.id));
    await request(`${assignmentPath(course.id, id, route)}?replace=false`);
    if (route === "library") {
      await post(assignmentPath(course.id, id, "settings"), { title: name })
        .catch((error) => toast(`The title was not saved: ${error.message}`, "WA"));
    }
    reload(coursePath(course.id));
    location.assign(link("course", course.id, "a", id, "settings"));
  }
  return html`<div class="page stack staff">
    <header>
      <a href=${link("course", course.id)}>‹ ${course.name}</a>
      <h1>New assignment</h1>
      <p class="faint">Students do not see it until you publish it.</p>
    </header>
    <${TestSources} state=${state} course=${course} send=${send} verb="Make the assignment">
      <${IdInput} value=${typedId} placeholder="Made from its name"
        onInput=${withValue(setTypedId)} />
    <//>
    <${ServerFolders} course=${course} />
  </div>`;
}
