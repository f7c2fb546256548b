// A board as a table, for the scoreboard and the resolver.

import { formatScore, plural } from "../lib/format.js";
import { html, useLayoutEffect, useRef } from "../lib/preact.js";
import { Balloon } from "./widgets.js";

/** @typedef {{kind: string, main: string | number, caption: string, words: string}} CellContent */

/** More than fit on a screen. Drawing hundreds would make each move of a cursor slow. */
const ROWS_NEAR_CURSOR = 30;

/** @param {BoardCell} cell */
function describePending(cell) {
  return `${cell.num_judged} + ${cell.num_pending}`;
}

/** @type {(cell: BoardCell) => CellContent} */
function describeByTime(cell) {
  const caption = plural(cell.num_judged + cell.num_pending, "try", "tries");
  if (cell.solved) {
    const words = `${cell.first_to_solve ? "first to solve" : "solved"}, in minute ${cell.time}`;
    return { kind: cell.first_to_solve ? "first" : "solved", main: cell.time ?? 0, caption, words };
  }
  return cell.num_pending > 0
    ? { kind: "open", main: "?", caption: describePending(cell), words: "pending" }
    : { kind: "failed", main: "–", caption, words: "not solved" };
}

/** @type {(cell: BoardCell, best: number) => CellContent} */
function describeByScore(cell, best) {
  const score = cell.score ?? 0;
  const main = formatScore(score);
  const caption = plural(cell.num_judged, "try", "tries");
  const words = `${main} points`;
  if (cell.num_pending > 0) {
    const shown = score ? `${main}?` : "?";
    const pending = describePending(cell);
    return { kind: "open", main: shown, caption: pending, words: `${words}, pending` };
  }
  let kind = cell.first_to_solve ? "first" : "solved";
  if (score <= 0) {
    kind = "failed";
  } else if (score < best) {
    kind = "partial";
  }
  return { kind, main, caption, words };
}

/** @param {{cell?: BoardCell, contest: Contest, best: number, isMarked: boolean}} props */
function Cell({ cell, contest, best, isMarked }) {
  const mark = isMarked ? "marked" : undefined;
  if (!cell || cell.num_judged + cell.num_pending === 0) {
    return html`<td class=${mark}><div class="cell" /></td>`;
  }
  const { kind, main, caption, words } =
    contest.by_score ? describeByScore(cell, best) : describeByTime(cell);
  return html`<td class=${mark}><div class="cell ${kind}" role="img" title=${words}
    aria-label="${words}, ${caption}">
    <b>${main}</b><small>${caption}</small>
  </div></td>`;
}

/**
 * Slides each row from where it last was, so that the eye can follow a change of rank.
 * @param {BoardRow[]} rows
 */
function useSlidingRows(rows) {
  /** @type {{current: HTMLTableSectionElement}} */
  const body = useRef();
  const places = useRef(/** @type {WeakMap<Element, number>} */ (new WeakMap()));
  useLayoutEffect(() => {
    const avoidsMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    Array.from(body.current.rows).forEach((row, place) => {
      const moved = (places.current.get(row) ?? place) - place;
      places.current.set(row, place);
      if (moved !== 0 && !avoidsMotion) {
        const transform = [`translateY(${moved * 100}%)`, "none"];
        row.animate({ transform }, { duration: 600, easing: "ease-in-out" });
      }
    });
  }, [rows]);
  return body;
}

/** @param {{state: State, board: Omit<Board, "is_frozen">, cursor?: BoardCursor}} props */
export function Standings({ state: { contest, problems, me }, board, cursor }) {
  const body = useSlidingRows(board.rows);
  /** @type {(row: BoardRow, problem: Problem) => BoardCell | undefined} */
  const cellOf = (row, problem) => row.problems.find((cell) => cell.problem_id === problem.id);
  const bests = problems.map((problem) =>
    Math.max(...board.rows.map((row) => cellOf(row, problem)?.score ?? 0)));
  const lines = [...board.rows.entries()].filter(([place]) =>
    !cursor || Math.abs(place - cursor.place) <= ROWS_NEAR_CURSOR);
  return html`<div class="card flush scroll"><table class="standings">
    <thead><tr>
      <th class="rank" aria-label="Rank">#</th>
      <th class="team">Team</th>
      <th class="total">${contest.by_score ? "Points" : "Solved"}</th>
      ${problems.map((problem) => html`<th class="problem" title=${problem.name}>
        <${Balloon} problem=${problem} />
      </th>`)}
    </tr></thead>
    <tbody ref=${body}>${lines.map(([place, row]) => html`
      <tr key=${row.team_id} class=${row.team_id === me?.team_id ? "mine" : ""}
        aria-rowindex=${place + 2} aria-current=${place === cursor?.place ? "step" : undefined}>
        <td class="rank">${row.rank}</td>
        <th class="team" scope="row">${board.teams[row.team_id]}</th>
        <td class="total">
          <b>${contest.by_score ? formatScore(row.score.score ?? 0) : row.score.num_solved}</b>
          ${!contest.by_score && html`<small>${row.score.total_time} min</small>`}
        </td>
        ${problems.map((problem, index) =>
          html`<${Cell} cell=${cellOf(row, problem)} contest=${contest} best=${bests[index]}
            isMarked=${place === cursor?.place && problem.id === cursor.problem} />`)}
      </tr>`)}
    </tbody>
  </table></div>`;
}
