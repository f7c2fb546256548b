// Runs a teacher's tests with Node's test runner, and reports as harness_run.h says.
"use strict";

const assert = require("node:assert");
const {writeFileSync} = require("node:fs");
const {finish, plan, send} = require("./judge_channel.js");
const {connectToHarness, loadTests} = require("./judge_imports.js");
const {describe, noteLoaded} = require("./judge_results.js");
const {defineFile} = require("./judge_test.js");

async function main() {
    const results = JSON.stringify(require.resolve("./judge_results.js"));
    writeFileSync("judge_reporter.cjs", `module.exports = require(${results}).report;`);
    Object.freeze(assert);
    Object.freeze(assert.strict);

    // As under `node --test`, no two files' tests are run by one process.
    const files = connectToHarness().filter(
        (file) => plan.onlyLists || plan.ids[0].startsWith(`${file}::`));
    for (const file of files) {
        try {
            await defineFile(file, () => loadTests(file));
        } catch (error) {
            send("broken", ...describe(error));
            finish();
        }
    }
    noteLoaded();
}

main();
