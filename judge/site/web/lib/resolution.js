// Plays back the server's steps from a frozen board to the final one. Nothing here compares two
// teams: each step says where its row goes, and which rows then tie.

/** @type {(row: BoardRow, reveals: NonNullable<ResolverStep["reveals"]>) => BoardRow} */
export function revealInRow(row, { cell, score }) {
  const problems = row.problems.map((each) => each.problem_id === cell.problem_id ? cell : each);
  return { ...row, score, problems };
}

/** @type {(resolution: Resolution, count: number) => BoardRow[]} the board after so many steps */
export function rowsAfter({ rows, steps }, count) {
  const lines = rows.map((row, place) => ({ row, isTied: row.rank === rows[place - 1]?.rank }));
  for (const { place, reveals } of steps.slice(0, count)) {
    if (reveals) {
      const [line] = lines.splice(place, 1);
      lines.splice(reveals.to, 0, { ...line, row: revealInRow(line.row, reveals) });
      reveals.ties.forEach(([at, isTied]) => Object.assign(lines[at], { isTied }));
    }
  }
  let rank = 1;
  return lines.map(({ row, isTied }, place) => {
    rank = isTied ? rank : place + 1;
    return { ...row, rank };
  });
}

/** @type {(resolution: Resolution, place: number) => number} the count of steps that reaches it */
export function countToPlace({ steps }, place) {
  return Math.max(0, steps.findIndex((step) => step.place <= Math.max(place, 0)));
}

/**
 * The count of steps that leaves every team of this final rank, or a better one, still to come.
 * @type {(resolution: Resolution, rank: number) => number}
 */
export function countToRank(resolution, rank) {
  const final = rowsAfter(resolution, resolution.steps.length);
  return countToPlace(resolution, final.filter((row) => row.rank <= rank).length - 1);
}
