"use strict";

const table = /** @type {HTMLTableElement} */ (document.getElementById("students"));
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const headers = Array.from(table.rows[0].cells);
const body = table.tBodies[0];
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * A mark that is not known sorts below all others.
 * @param {HTMLElement} first
 * @param {HTMLElement} second
 * @returns {number}
 */
function compareCells(first, second) {
  if (first.dataset.mark === undefined) {
    return collator.compare(first.textContent ?? "", second.textContent ?? "");
  }
  return Number(first.dataset.mark || -1e18) - Number(second.dataset.mark || -1e18);
}

/**
 * @param {HTMLTableCellElement} header
 * @returns {void}
 */
function sortBy(header) {
  const descending = header.getAttribute("aria-sort") === "ascending";
  const column = header.cellIndex;
  headers.forEach((each) => each.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const rows = Array.from(body.rows);
  rows.sort((a, b) => compareCells(a.cells[column], b.cells[column]) * (descending ? -1 : 1));
  body.replaceChildren(...rows);
}

/**
 * A test's name stands once, in its column's header, to keep a large class's page small.
 * @param {MouseEvent} event
 * @returns {void}
 */
function nameTest(event) {
  const square = /** @type {HTMLElement} */ (event.target);
  const cell = square.closest("td");
  if (cell && square.matches(".heat i")) {
    const place = Array.from(cell.querySelectorAll("i")).indexOf(square);
    const name = headers[cell.cellIndex].querySelectorAll("li")[place].textContent;
    square.title = `${name}: ${square.className === "none" ? "not run" : square.className}`;
  }
}

headers.forEach((header) => header.addEventListener("click", () => sortBy(header)));
body.addEventListener("mouseover", nameTest);
filter.addEventListener("input", () => {
  const wanted = filter.value.toLowerCase();
  for (const row of Array.from(body.rows)) {
    row.hidden = !(row.cells[0].textContent ?? "").toLowerCase().includes(wanted);
  }
});
