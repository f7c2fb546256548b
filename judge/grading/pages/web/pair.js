"use strict";

/**
 * Where the two sides scroll on their own, a link to a passage brings it to the top of both.
 * @param {MouseEvent} event
 * @returns {void}
 */
function alignPassage(event) {
  const link = /** @type {HTMLElement} */ (event.target).closest("a[href^='#']");
  const sides = /** @type {HTMLElement} */ (document.getElementById("sides"));
  if (!link || getComputedStyle(sides.children[0]).overflowY === "visible") {
    return;
  }
  event.preventDefault();
  const number = link.getAttribute("href")?.split("-")[1];
  for (const side of ["left", "right"]) {
    document.getElementById(`${side}-${number}`)?.scrollIntoView();
  }
  sides.scrollIntoView();
}

document.addEventListener("click", alignPassage);
