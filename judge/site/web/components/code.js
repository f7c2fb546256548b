// Source code, to edit or to read.

import { html, useLayoutEffect, useRef } from "../lib/preact.js";

const MOST_HIGHLIGHTED_CHARACTERS = 64 * 1024;

/** @param {CodeEditor} editor */
function indent(editor) {
  editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab");
}

/** @type {(editor: CodeEditor, index: number) => void} */
function setTabIndex(editor, index) {
  editor.getInputField().tabIndex = index;
  editor.getScrollerElement().tabIndex = index;
}

/**
 * Takes the editor out of the order of Tab for the next move, so that Shift+Tab passes over it.
 * @type {(editor: CodeEditor, moveFocus: () => void) => void}
 */
function leave(editor, moveFocus) {
  setTabIndex(editor, -1);
  moveFocus();
  document.addEventListener("focusin", () => setTabIndex(editor, 0), { once: true });
}

/**
 * What scrolls must be in the order of Tab. It passes the focus on to the text.
 * @param {CodeEditor} editor
 */
function makeScrollerFocusable(editor) {
  const scroller = editor.getScrollerElement();
  setTabIndex(editor, 0);
  scroller.addEventListener("focus", () => scroller.matches(":focus-visible") && editor.focus());
}

/**
 * Give it a new key for a new document. A new `code` replaces the text in a way that can be undone.
 * @param {object} props
 * @param {string} props.code
 * @param {string} props.mode
 * @param {(code: string, before: string) => void} props.onChange not called for a new `code`
 * @param {() => void} props.onRun
 * @param {() => void} props.onLeave moves the focus on, since Tab indents
 */
export function Editor(props) {
  /** @type {{current: HTMLElement}} */
  const parent = useRef();
  const editor = useRef(/** @type {CodeEditor | null} */ (null));
  const latest = useRef(props);
  latest.current = props;
  /** The text when it was last given or reported; null while a new one is put in. */
  const known = useRef(/** @type {string | null} */ (props.code));
  useLayoutEffect(() => {
    const made = CodeMirror(parent.current, {
      value: props.code,
      mode: props.mode,
      theme: "judge",
      lineNumbers: true,
      indentUnit: 4,
      matchBrackets: true,
      autoCloseBrackets: true,
      screenReaderLabel: "Your code. Press Escape to leave the editor.",
      extraKeys: {
        "Tab": indent,
        "Shift-Tab": "indentLess",
        "Ctrl-/": "toggleComment",
        "Cmd-/": "toggleComment",
        "Ctrl-Enter": () => latest.current.onRun(),
        "Cmd-Enter": () => latest.current.onRun(),
        "Esc": () => leave(made, latest.current.onLeave),
      },
    });
    made.on("change", () => {
      const before = known.current;
      if (before !== null) {
        known.current = made.getValue();
        latest.current.onChange(known.current, before);
      }
    });
    makeScrollerFocusable(made);
    editor.current = made;
  }, []);
  useLayoutEffect(() => {
    if (editor.current?.getValue() !== props.code) {
      known.current = null;
      editor.current?.setValue(props.code);
      known.current = props.code;
    }
  }, [props.code]);
  return html`<div class="editor" ref=${parent} />`;
}

/** @type {(text: string, mode: string) => View[][]} each line's pieces */
export function highlightLines(text, mode) {
  /** @type {View[][]} */
  const lines = [[]];
  const shownMode = text.length > MOST_HIGHLIGHTED_CHARACTERS ? "text/plain" : mode;
  CodeMirror.runMode(text.replace(/\n$/, ""), shownMode, (token, style) => {
    const classes = style?.replace(/\S+/g, "cm-$&");
    if (token === "\n") {
      lines.push([]);
    } else {
      lines[lines.length - 1].push(classes ? html`<span class=${classes}>${token}</span>` : token);
    }
  });
  return lines;
}

/** @param {{text: string, mode: string}} props */
export function Listing({ text, mode }) {
  const lines = highlightLines(text, mode);
  return html`<pre class="listing">
    ${lines.map((line, index) => html`<span class="line" data-number=${index + 1}>${line}</span>`)}
  </pre>`;
}
