// Source files: their names, their highlighting, and the form in which they are sent.

/** @type {Record<string, string | undefined>} CodeMirror's modes, by first extension */
const MODES = {
  c: "text/x-csrc",
  cpp: "text/x-c++src",
  cs: "text/x-csharp",
  go: "text/x-go",
  hs: "text/x-haskell",
  java: "text/x-java",
  js: "text/javascript",
  kt: "text/x-kotlin",
  pas: "text/x-pascal",
  py: "text/x-python",
  py2: "text/x-python",
  rs: "text/x-rustsrc",
  ts: "text/typescript",
};

/** What stands for the language of a submission to an output-only problem. */
export const OUTPUT_FILES = "output";

/** @param {Language | undefined} language */
export function modeOf(language) {
  return MODES[language?.extensions[0] ?? ""] ?? "text/plain";
}

/** @type {Record<string, string | undefined>} */
const FIRST_EXTENSIONS = { h: "cpp", hpp: "cpp", cc: "cpp", cxx: "cpp", mjs: "js" };

/** @param {string} name */
export function modeOfFile(name) {
  const extension = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  const mode = MODES[FIRST_EXTENSIONS[extension] ?? extension];
  return typeof mode === "string" ? mode : "text/plain";
}

export const ARCHIVE_NAME = /\.(zip|tar|tgz|gz|bz2|xz|7z|rar)$/i;
const NOTEBOOK_NAME = /\.ipynb$/i;

/**
 * The language that the files' names suggest, or null for an archive, which only the server opens.
 * Where several fit, the current one comes first. Letter case counts if it can: a.C is C++.
 * @type {(files: File[], languages: Language[], current: Language) => Language | null}
 */
export function guessLanguage(files, languages, current) {
  /** @param {string[]} names */
  const findFor = (names) => [current, ...languages].find((language) =>
    language.extensions.some((ending) => names.some((name) => name.endsWith(`.${ending}`))));
  const names = files.map((file) => file.name.replace(NOTEBOOK_NAME, ".py"));
  if (names.some((name) => ARCHIVE_NAME.test(name))) {
    return null;
  }
  return findFor(names) ?? findFor(names.map((name) => name.toLowerCase())) ?? current;
}

/**
 * The editor's text as a file. Java wants that named after its public class.
 * @type {(code: string, language: Language, starterName?: string) => File}
 */
export function fileOf(code, language, starterName) {
  const extension = language.extensions[0];
  const named = extension === "java" && /^public\s+(?:final\s+)?class\s+(\w+)/m.exec(code);
  return new File([code], named ? `${named[1]}.java` : starterName ?? `main.${extension}`);
}

/** @type {(file: File) => Promise<{name: string, base64: string}>} */
export async function encodeFile(file) {
  const content = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} has changed or cannot be read: choose it again`);
  });
  const characters = Array.from(new Uint8Array(content), (byte) => String.fromCharCode(byte));
  return { name: file.name, base64: btoa(characters.join("")) };
}

/**
 * A notebook with only what the server reads, since its pictures would pass the limit of size.
 * @type {(file: File) => Promise<File>}
 */
async function withoutOutputs(file) {
  if (!NOTEBOOK_NAME.test(file.name)) {
    return file;
  }
  try {
    /** @type {{cells: Record<string, unknown>[], metadata?: Record<string, unknown>}} */
    const { cells, metadata } = JSON.parse(await file.text());
    return new File([JSON.stringify({
      cells: cells.map(({ cell_type, source }) => cell_type === "code" && { cell_type, source }),
      metadata: { kernelspec: metadata?.kernelspec, language_info: metadata?.language_info },
    })], file.name);
  } catch {
    return file; // The server says what is wrong with it.
  }
}

/**
 * @param {File[]} chosen
 * @param {number} limitKib
 */
export async function encodeFiles(chosen, limitKib) {
  const files = await Promise.all(chosen.map(withoutOutputs));
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes === 0) {
    throw new Error("there is no code yet: write some, or upload a file");
  }
  if (bytes > limitKib * 1024) {
    throw new Error(`the source is ${Math.ceil(bytes / 1024)} KiB; the limit is ${limitKib} KiB`);
  }
  return Promise.all(files.map(encodeFile));
}
