// The prize-giving: a host reveals the frozen board from the bottom row up, on this screen alone.

import { formatScore } from "../lib/format.js";
import { useLive } from "../lib/live.js";
import { html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../lib/preact.js";
import { countToPlace, countToRank, revealInRow, rowsAfter } from "../lib/resolution.js";
import { link } from "../lib/route.js";
import { accountKey, saveItem, useStored } from "../lib/storage.js";
import { Standings } from "../components/standings.js";
import { Unfreeze } from "../components/unfreeze.js";
import { Empty, Loading } from "../components/widgets.js";

/** A row that is about to rise stays so long, for the room to read its result. */
const HOLD_MS = 700;
const JUMP_ROWS = 10;

/**
 * A presenter's remote sends Page Down and Page Up.
 * @type {Record<string, number | undefined>}
 */
const DIRECTIONS = {
  " ": 1, ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1,
};

/** @typedef {{rows: BoardRow[], cursor?: BoardCursor}} Frame */

/** @param {State} state */
const progressKey = (state) => accountKey(state, "resolver");

/**
 * It leads to the first step, so that a rehearsal cannot leave the winner on the projector.
 * @param {{state: State}} props
 */
export function ResolverLink({ state }) {
  const forget = () => saveItem(progressKey(state), "null", "sessionStorage");
  return html`<a class="button" href=${link("resolver")} onClick=${forget}>Resolver</a>`;
}

/**
 * With `isHeld`, the last step has shown its result but has not moved its row.
 * @type {(resolution: Resolution, count: number, isHeld: boolean) => Frame}
 */
function makeFrame(resolution, count, isHeld) {
  const shown = isHeld ? count - 1 : count;
  const rows = rowsAfter(resolution, shown);
  const step = resolution.steps[shown];
  if (isHeld && step.reveals) {
    rows[step.place] = revealInRow(rows[step.place], step.reveals);
  }
  return { rows, cursor: step && { place: step.place, problem: step.reveals?.cell.problem_id } };
}

/** @type {(state: State, id: string) => string} */
function labelOf({ problems }, id) {
  return problems.find((problem) => problem.id === id)?.label ?? id;
}

/** @type {(state: State, resolution: Resolution, count: number) => string} */
function describeLastStep(state, resolution, count) {
  const { place, reveals } = resolution.steps[count - 1] ?? {};
  if (!reveals) {
    return "";
  }
  const { cell, to } = reveals;
  const row = rowsAfter(resolution, count)[to];
  let result = cell.solved ? "solved" : "did not solve";
  if (state.contest.by_score) {
    result = `scored ${formatScore(cell.score ?? 0)} on`;
  }
  const rise = to === place ? "" : `, and rises to rank ${row.rank}`;
  return `${resolution.teams[row.team_id]} ${result} ${labelOf(state, cell.problem_id)}${rise}.`;
}

/** @type {(state: State, resolution: Resolution, frame: Frame) => string} */
function describeCursor(state, { teams }, { rows, cursor }) {
  if (!cursor) {
    return "All results are revealed.";
  }
  const { team_id: id, rank } = rows[cursor.place];
  if (cursor.problem) {
    return `Next: ${teams[id]}, problem ${labelOf(state, cursor.problem)}.`;
  }
  const tied = rows.filter((row) => row.rank === rank);
  if (tied.some((row) => row.problems.some((cell) => cell.num_pending > 0))) {
    return `${teams[id]} shares rank ${rank} so far.`;
  }
  return `${teams[id]} ${tied.length > 1 ? "shares" : "takes"} rank ${rank}.`;
}

/**
 * How many steps are done. That outlasts a reload, but not a change of the results.
 * @type {(state: State, resolution: Resolution) =>
 *   {count: number, isHeld: boolean, hasChanged: boolean, goTo: (count: number) => void}}
 */
function useProgress(state, { steps, digest }) {
  const [stored, store] = useStored(progressKey(state), { digest, count: 0 }, "sessionStorage");
  const [heldCount, setHeldCount] = useState(0);
  const count = stored.digest === digest ? stored.count : 0;
  useEffect(() => {
    const timer = setTimeout(() => setHeldCount(0), HOLD_MS);
    return () => clearTimeout(timer);
  }, [heldCount]);
  /** @param {number} wanted */
  function goTo(wanted) {
    const next = Math.max(0, Math.min(wanted, steps.length));
    const { place, reveals } = steps[count] ?? {};
    setHeldCount(next === count + 1 && reveals && reveals.to !== place ? next : 0);
    store({ digest, count: next });
  }
  const hasChanged = stored.digest !== digest && stored.count > 0;
  return { count, isHeld: count > 0 && heldCount === count, hasChanged, goTo };
}

/**
 * A key that is held down takes one step, since the room cannot unsee a result.
 * @param {(direction: number, isJump: boolean) => void} move
 */
function useKeys(move) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const direction = DIRECTIONS[event.key];
      const target = /** @type {Element} */ (event.target);
      const isOthers = event.altKey || event.ctrlKey || event.metaKey ||
        target.closest(event.key === " " ? "input, dialog, button:not(.next)" : "input, dialog");
      if (direction && !isOthers) {
        event.preventDefault();
        if (!event.repeat) {
          move(direction, event.shiftKey);
        }
      }
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

/**
 * Leaves two rows in view below it. Unlike scrollIntoView, offsets ignore that a row is sliding.
 * @param {HTMLElement} page
 */
function scrollToCursor(page) {
  const scroller = /** @type {HTMLElement} */ (page.querySelector(".scroll"));
  const row = /** @type {HTMLElement | null} */ (scroller.querySelector("[aria-current]"));
  const cell = /** @type {HTMLElement | null} */ (scroller.querySelector(".marked"));
  if (cell) {
    scroller.scrollLeft = cell.offsetLeft + 2 * cell.offsetWidth - scroller.clientWidth;
  }
  if (row) {
    const below = Math.min(3 * row.offsetHeight, scroller.clientHeight / 2);
    scroller.scrollTop = row.offsetTop + below - scroller.clientHeight;
  } else {
    scroller.scrollTop = 0;
  }
}

/** @param {{teamCount: number, onJump: (rank: number) => void}} props */
function JumpForm({ teamCount, onJump }) {
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    onJump(Number(new FormData(form).get("rank")));
    form.reset();
  }
  return html`<form class="row" onSubmit=${submit}>
    <input name="rank" type="number" min="1" max=${teamCount} required placeholder="Rank"
      aria-label="Rank to jump to" />
    <button>Jump</button>
  </form>`;
}

/** @param {{state: State, resolution: Resolution}} props */
function Resolver({ state, resolution }) {
  const { count, isHeld, hasChanged, goTo } = useProgress(state, resolution);
  /** @type {Frame} */
  const frame = useMemo(() => makeFrame(resolution, count, isHeld), [resolution, count, isHeld]);
  const { rows, cursor } = frame;
  /** @type {{current: HTMLElement}} */
  const page = useRef();
  // Space would otherwise press again whichever button the mouse last did.
  const dropFocus = () => page.current.focus({ preventScroll: true });
  useKeys((direction, isJump) => {
    const place = (cursor?.place ?? 0) - direction * JUMP_ROWS;
    const jump = countToPlace(resolution, place);
    const wanted = direction > 0 ? Math.max(jump, count) : jump;
    goTo(isJump ? wanted : count + direction);
  });
  useLayoutEffect(() => {
    const follow = () => scrollToCursor(page.current);
    follow();
    // A button that has just been disabled would swallow the keys.
    if (document.activeElement?.matches(":disabled")) {
      dropFocus();
    }
    addEventListener("resize", follow);
    return () => removeEventListener("resize", follow);
  }, [count, isHeld]);
  /** @param {MouseEvent} event */
  function goBack(event) {
    goTo(count - 1);
    if (event.detail > 0) {
      dropFocus();
    }
  }
  /** @param {number} rank */
  function jumpToRank(rank) {
    goTo(countToRank(resolution, rank));
    dropFocus();
  }
  const enterFullScreen = () => document.documentElement.requestFullscreen().finally(dropFocus);
  return html`<div class="resolver" ref=${page} tabindex="-1">
    <h1>${state.contest.name}</h1>
    ${hasChanged && html`<p class="notice TLE" role="alert">
      The results have changed, so the resolver is back at the frozen board.
    </p>`}
    <${Standings} state=${state} board=${{ teams: resolution.teams, rows }} cursor=${cursor} />
    <p class="commentary" role="status">
      <span>${describeLastStep(state, resolution, count)}</span>
      ${" "}<b>${!isHeld && describeCursor(state, resolution, frame)}</b>
    </p>
    <footer class="row">
      <button disabled=${count === 0} onClick=${goBack}>Back</button>
      <button class="primary next" disabled=${!cursor} onClick=${() => goTo(count + 1)}>
        Next
      </button>
      ${!cursor && html`<${Unfreeze} contest=${state.contest} />`}
      <${JumpForm} teamCount=${rows.length} onJump=${jumpToRank} />
      <small class="grow optional">
        ${cursor && html`<kbd>Space</kbd> next, <kbd>←</kbd> back,
          ${" "}<kbd>Shift</kbd> with either for ${JUMP_ROWS} rows.`}
        ${state.contest.is_frozen ? " Teams still see the frozen board." : " Teams see it all."}
      </small>
      ${document.fullscreenEnabled && html`
        <button class="optional" onClick=${enterFullScreen}>Full screen</button>`}
      <a class="button" href=${link("host")}>Close</a>
    </footer>
  </div>`;
}

/** @param {{state: State}} props */
export function ResolverPage({ state }) {
  /** @type {{data?: Resolution, error?: string}} */
  const { data: resolution, error } = useLive("ui/host/resolver", "board");
  if (resolution?.rows.length) {
    return html`<${Resolver} state=${state} resolution=${resolution} />`;
  }
  return html`<div class="page stack">
    <h1>Resolver</h1>
    ${resolution ? html`<${Empty}>No team took part.<//>` : html`<${Loading} error=${error} />`}
  </div>`;
}
