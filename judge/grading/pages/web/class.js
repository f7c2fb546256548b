"use strict";

const table = /** @type {HTMLTableElement} */ (document.getElementById("students"));
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const found = /** @type {HTMLElement} */ (document.getElementById("found"));
const headers = Array.from(table.rows[0].cells);
const body = table.tBodies[0];
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Letters that have no accent to take off.
 * @type {Record<string, string>}
 */
const SPELLINGS = { Ø: "O", Ł: "L", Đ: "D", Ð: "D", Ħ: "H", Ŧ: "T", Ŋ: "N", Æ: "AE", Œ: "OE", Þ: "TH" };

/**
 * The words of `text` without case, accents or punctuation. Only in capitals are ß and ss, or the
 * two forms of sigma, the same. Unicode counts some apostrophes as letters or accents.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text
    .replace(/[´\u02b9-\u02bf]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .toUpperCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}\s]/gu, "")
    .replace(/./gu, (letter) => SPELLINGS[letter] ?? letter);
}

const names = new Map(Array.from(body.rows, (row) => [row, fold(row.cells[0].textContent ?? "")]));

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
 * @param {boolean} descending
 * @returns {void}
 */
function sortBy(header, descending) {
  const column = header.cellIndex;
  headers.forEach((each) => each.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const rows = Array.from(names.keys());
  rows.sort((a, b) => compareCells(a.cells[column], b.cells[column]) * (descending ? -1 : 1));
  body.replaceChildren(...rows);
}

/**
 * Leaves the students who have every word of the search, in any order.
 * @returns {void}
 */
function applyFilter() {
  const words = filter.value.split(/[\s,.\p{Pd}]+/u).map(fold);
  let count = 0;
  for (const [row, name] of names) {
    row.hidden = !words.every((word) => name.includes(word));
    count += Number(!row.hidden);
  }
  found.textContent = count < names.size ? `(${count} of ${names.size})` : "";
}

/**
 * The sort and the search are kept in the address, where Back and Reload find them.
 * @param {Record<string, string>} settings
 * @returns {void}
 */
function remember(settings) {
  const address = new URL(location.href);
  Object.entries(settings).forEach(([name, value]) => address.searchParams.set(name, value));
  history.replaceState(null, "", address.href);
}

/** @returns {void} */
function restore() {
  const settings = new URLSearchParams(location.search);
  const header = headers[Number(settings.get("sort") ?? NaN)];
  if (header) {
    sortBy(header, settings.get("order") === "descending");
  }
  filter.value = settings.get("find") ?? "";
  applyFilter();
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
    const name = headers[cell.cellIndex].querySelectorAll("li")[place].title;
    square.title = `${name}: ${square.className === "none" ? "not run" : square.className}`;
  }
}

for (const header of headers) {
  header.addEventListener("click", () => {
    const order = header.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
    sortBy(header, order === "descending");
    remember({ sort: String(header.cellIndex), order });
  });
}
body.addEventListener("mouseover", nameTest);
filter.addEventListener("input", () => {
  applyFilter();
  remember({ find: filter.value });
});
restore();
