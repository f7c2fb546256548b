// The harness's input and output, which the author's code does not get.
"use strict";

const {closeSync, openSync, readFileSync, writeSync} = require("node:fs");

/** @type {Record<string, string>} */
const ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"};
const PLAIN = Object.fromEntries(Object.entries(ESCAPES).map((pair) => pair.reverse()));
const MAX_FIELD_CHARS = 4000;
const KEPT_PRINTED_CHARS = 1500;

const lines = readFileSync(0, "utf8").split("\n").map((line) => line.split("\t"));
closeSync(0);
openSync("/dev/null", "r");

/** @param {string} kind @returns {string[]} */
function valuesOf(kind) {
    return lines.filter((line) => line[0] === kind)
        .map((line) => line[1].replace(/\\./g, (escaped) => PLAIN[escaped]));
}

const [key] = valuesOf("key");
const plan = {
    onlyLists: valuesOf("mode").includes("list"),
    runsDisabled: valuesOf("option").includes("runs_disabled"),
    files: valuesOf("file"),
    ids: valuesOf("test"),
};

/** @param {...(string | number)} fields */
function send(...fields) {
    const texts = fields.map((field) =>
        String(field).slice(0, MAX_FIELD_CHARS).replace(/[\\\t\n\r]/g, (plain) => ESCAPES[plain]));
    writeSync(1, `\n${key}\t${texts.join("\t")}\n`);
}

// A timer or an exit handler of the author's must not keep the run going.
const exitAtOnce = /** @type {(status: number) => never} */ (process.reallyExit.bind(process));

/** @returns {never} */
function finish() {
    send("end");
    return exitAtOnce(0);
}

let printed = "";

/** @param {unknown} text @param {...unknown} rest @returns {boolean} */
function keepStart(text, ...rest) {
    if (printed.length < KEPT_PRINTED_CHARS) {
        printed += String(text).slice(0, KEPT_PRINTED_CHARS - printed.length);
    }
    const done = rest.at(-1);
    if (typeof done === "function") {
        process.nextTick(done);
    }
    return true;
}
process.stdout.write = process.stderr.write = keepStart;

/** @returns {string} The start of what was printed since the last call. */
function takePrinted() {
    const taken = printed;
    printed = "";
    return taken;
}

module.exports = Object.freeze({plan, send, finish, takePrinted});
