// Runs one snippet in the scope of the author's code: see snippet_run.h.
"use strict";

const fs = require("fs");
const path = require("path");
const { pathToFileURL } = require("url");

const MODULES = ["{{modules}}"];
const SNIPPET = "test-code";

const [key, , words, ...lines] = fs.readFileSync("judge_snippet", "utf8").split("\n");
fs.unlinkSync("judge_snippet");
const options = words.split(" ");
const code = lines.join("\n");
const { writeSync } = fs;
// Only a problem with a random_seed has it.
const restartRandomNumbers = /** @type {any} */ (Math.random).restart;

/** @param {string} text */
function report(text) {
  writeSync(2, `\n${key} ${text}\n`);
}

/** @param {Error} error */
function reportMissingName(error) {
  const firstFrame = /^ +at .*/m.exec(String(error?.stack))?.[0] ?? "";
  const found = /([\w$]+) is not (defined|a function|a constructor)/.exec(String(error?.message));
  if (found && firstFrame.includes(SNIPPET)) report(`missing ${found[1]}`);
}

async function loadAll() {
  for (const name of MODULES) {
    const file = path.join(__dirname, "..", name);
    if (options.includes("as_main")) require("module")._load(file, null, true);
    else await import(pathToFileURL(file).href);
  }
}

/** What the top level prints is dropped. If it waits for input that the test lacks, none comes. */
async function loadQuietly() {
  const input = fs.fstatSync(0);
  const stdin = Object.getOwnPropertyDescriptor(process, "stdin");
  if (input.isFile() && input.size === 0) {
    const silent = new (require("stream").PassThrough)();
    Object.defineProperty(process, "stdin", { value: silent, configurable: true });
  }
  process.stdout.write = () => true;
  await loadAll();
  delete process.stdout.write;
  Object.defineProperty(process, "stdin", stdin);
  restartRandomNumbers?.();
}

/**
 * Lends the first module those names of the others that the snippet uses.
 * @param {Array<(code: string) => unknown>} scopes
 */
function shareNames(scopes) {
  for (const name of new Set(code.match(/[A-Za-z_$][\w$]*/g))) {
    for (const scope of scopes.slice(1)) {
      try {
        if (!(name in globalThis)) globalThis[name] = scope(name);
      } catch {
        // It is a keyword, or this module has no such name.
      }
    }
  }
}

async function main() {
  const wrapped = `(async () => { ${code}\n})()\n//# sourceURL=${SNIPPET}`;
  try {
    new (require("vm").Script)(wrapped, { filename: SNIPPET });
  } catch (error) {
    report("invalid");
    throw error;
  }
  process.on("uncaughtExceptionMonitor", reportMissingName);
  const scopes = [];
  globalThis.judgeScopes = scopes;
  await (options.includes("counts_loading") ? loadAll() : loadQuietly());
  if (scopes.length === 0) return;
  shareNames(scopes);
  await scopes[0](wrapped);
  // What the snippet left to timers and callbacks is a part of it.
  process.once("beforeExit", () => report("end"));
}

main();
