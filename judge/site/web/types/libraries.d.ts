// The parts of Debian's KaTeX and CodeMirror 5 that the pages use. index.html loads both.

/** What a Preact component returns. */
type View = object | string | null;

declare const katex: {
  render(tex: string, into: Element, options: { displayMode: boolean; throwOnError: false }): void;
};

interface CodeEditor {
  getValue(): string;
  setValue(code: string): void;
  getInputField(): HTMLElement;
  getScrollerElement(): HTMLElement;
  focus(): void;
  somethingSelected(): boolean;
  execCommand(name: string): void;
  on(event: "change", listener: () => void): void;
}

declare const CodeMirror: {
  (parent: Element, options: Record<string, unknown>): CodeEditor;
  runMode(code: string, mode: string, emit: (text: string, style?: string | null) => void): void;
};
