// Marks, points and penalties as people read them.

import { formatScore } from "../lib/format.js";

/** @type {(score: number | null, most: number | null) => string} */
export function formatMark(score, most) {
  if (score === null) {
    return "Not marked yet";
  }
  return most === null ? formatScore(score) : `${formatScore(score)} / ${formatScore(most)}`;
}

/** @param {number} percent */
export function formatPercent(percent) {
  return `${formatScore(percent)}%`;
}

/** @param {number | null} score */
export function formatScoreOrDash(score) {
  return score === null ? "–" : formatScore(score);
}

/** @param {number} points */
export function formatSigned(points) {
  return `${points < 0 ? "−" : points > 0 ? "+" : ""}${formatScore(Math.abs(points))}`;
}
