// What the harness reports of a test, and when.
"use strict";

const {inspect} = require("node:util");
const {finish, plan, send, takePrinted} = require("./judge_channel.js");

const ROOT = process.cwd();
const MAX_FRAMES = 12;
const readCpu = process.cpuUsage;
// Only a problem with a random_seed has it.
const restartRandomNumbers = /** @type {any} */ (Math.random).restart;

/** @typedef {{id: string, name: string, nesting: number}} Case */

/** @type {Case[]} Those that are registered and have no result, in their order. */
const waiting = [];

/** @type {{test: Case, cpu: any, cause?: unknown, missing?: [string, string]} | undefined} */
let current;
let isLoaded = false;

/** @param {string} text @returns {string} */
function shorten(text) {
    return text.replaceAll(`file://${ROOT}/`, "").replaceAll(`${ROOT}/`, "");
}

/** @param {any} error @returns {string[]} Those in the teacher's and the author's files. */
function framesOf(error) {
    const lines = typeof error?.stack === "string" ? error.stack.split("\n") : [];
    return lines.filter((/** @type {string} */ line) => /^\s+at /.test(line) && line.includes(ROOT))
        .slice(0, MAX_FRAMES).map(shorten);
}

/** @param {any} error @returns {[string, string]} Its headline, and its whole text. */
function describe(error) {
    const whole = shorten(error instanceof Error ? `${error.name}: ${error.message}`
                                                 : `Error: ${inspect(error)} was thrown`);
    const text = whole.split("\nRequire stack:")[0].trimEnd();
    const headline = text.replace(/^AssertionError: /, "").replace(/\s+/g, " ");
    return [headline, [text, ...framesOf(error)].join("\n")];
}

/** @param {any} error @returns {string | undefined} What a test called, if that is absent. */
function findMissingName(error) {
    const [place] = framesOf(error);
    const isInTest = place && plan.files.some((file) => place.includes(`${file}:`));
    const absent = /([\w$]+)\)? is not a (?:function|constructor)/;
    return isInTest && error instanceof TypeError ? absent.exec(error.message)?.[1] : undefined;
}

/** @param {any} error @returns {string[]} The event's kind, its headline and its text. */
function classify(error) {
    const [headline, trace] = describe(error);
    const printed = takePrinted();
    const text = printed ? `${trace}\n\nIt printed:\n${printed}` : trace;
    const missingName = findMissingName(error);
    if (missingName) {
        return ["missing", missingName, text];
    }
    return [error?.name === "AssertionError" ? "fail" : "error", headline, text];
}

/** @param {Case | undefined} test Without one, the next in turn is meant. */
function start(test = waiting[0]) {
    if (test && current?.test !== test) {
        takePrinted();
        restartRandomNumbers?.();
        send("start", test.id);
        current = {test, cpu: readCpu()};
    }
}

/** @param {string[]} result The event's kind, and its fields after the time. */
function end([kind, ...fields]) {
    if (current) {
        const {user, system} = readCpu(current.cpu);
        send(kind, current.test.id, (user + system) / 1000, ...fields);
        waiting.splice(waiting.indexOf(current.test), 1);
        current = undefined;
    }
    if (isLoaded && waiting.length === 0) {
        finish();
    }
}

/** @param {unknown} error From a hook or a subtest, where the runner says only that one failed. */
function noteCause(error) {
    if (current) {
        current.cause ??= error;
    }
}

/** @param {string} name @param {string} explanation */
function noteMissing(name, explanation) {
    if (current) {
        current.missing ??= [name, explanation];
    }
}

/** @param {any} failure The runner's own error, around the test's. @returns {unknown} */
function causeOf(failure) {
    return failure.cause instanceof Error || failure.failureType === "testCodeFailure"
        ? failure.cause : new Error(failure.message);
}

/** @param {any} data Of the event test:pass or test:fail. */
function takeResult(data) {
    const failure = data.details?.error;
    const test = current?.test ?? waiting[0];
    if (test?.name !== data.name || test.nesting !== data.nesting) {
        if (failure && data.nesting > test?.nesting) {
            noteCause(causeOf(failure));
        }
        return;
    }
    start(test);
    if (current?.missing) {
        end(["missing", ...current.missing]);
    } else if (data.skip || data.todo) {
        end(["skip", ""]);
    } else {
        end(failure ? classify(current?.cause ?? causeOf(failure)) : ["pass"]);
    }
    // The runner now cancels the later tests too. They get another process.
    if (failure?.failureType === "cancelledByParent") {
        finish();
    }
}

/** The reporter of Node's test runner. @param {AsyncIterable<any>} events */
async function* report(events) {
    for await (const {type, data} of events) {
        if (type === "test:pass" || type === "test:fail") {
            takeResult(data);
        }
    }
    finish();
}

function noteLoaded() {
    isLoaded = true;
    if (waiting.length === 0) {
        finish();
    }
}

module.exports = Object.freeze(
    {ROOT, waiting, describe, shorten, start, noteCause, noteMissing, noteLoaded, report});
