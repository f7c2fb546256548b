// A file that was handed in, with the comments on it under their lines.

import { html, useMemo } from "../lib/preact.js";
import { modeOfFile } from "../lib/sources.js";
import { highlightLines } from "../components/code.js";
import { Copyable } from "../components/copyable.js";

/** @param {{comment: MarkComment, children?: View}} props */
export function CommentView({ comment, children }) {
  return html`<div class="comment"><p class="lines">${comment.text}</p>${children}</div>`;
}

/**
 * A comment without a line, or past the last one, is shown at the end.
 * @param {object} props
 * @param {string} props.name
 * @param {string} props.text
 * @param {MarkComment[]} props.comments on this file
 * @param {number} [props.cursor] the line that is chosen, from 1
 * @param {(line: number) => void} [props.onChoose] called for a click on a line
 * @param {(comment: MarkComment) => View} [props.showComment]
 * @param {(line: number) => View | false} [props.showUnder] what follows a line's comments
 */
export function CommentedCode({ name, text, comments, cursor, onChoose, showComment, showUnder }) {
  const lines = useMemo(() => highlightLines(text, modeOfFile(name)), [name, text]);
  /** @param {MarkComment} comment */
  const lineOf = (comment) => Math.min(comment.line || lines.length, lines.length);
  /** @type {(pieces: View[], index: number) => View} */
  function showLine(pieces, index) {
    const line = index + 1;
    const own = comments.filter((comment) => lineOf(comment) === line);
    const more = showUnder?.(line);
    const classes = ["line", own.length > 0 && "has-comment", line === cursor && "chosen"];
    return html`
      <code class=${classes.filter(Boolean).join(" ")} data-number=${line}
        onClick=${onChoose && (() => onChoose(line))}>${pieces}</code>
      ${(own.length > 0 || more) && html`<div class="under-line">
        ${own.map(showComment ?? ((comment) => html`<${CommentView} comment=${comment} />`))}
        ${more}
      </div>`}`;
  }
  return html`<${Copyable} title=${name} text=${text}>
    <div class="commented-code">${lines.map(showLine)}</div>
  <//>`;
}
