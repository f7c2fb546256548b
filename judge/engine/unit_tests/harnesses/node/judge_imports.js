// How a teacher's files meet the harness and the author's files. Their lines keep their numbers.
"use strict";

const {readFileSync, writeFileSync} = require("node:fs");
const {dirname, resolve} = require("node:path");
const {pathToFileURL} = require("node:url");
const {plan} = require("./judge_channel.js");
const {noteMissing} = require("./judge_results.js");

const RUNNER = /(["'])node:test\1/g;
const NAMED_IMPORT = /^import\s*(?:\w+\s*,\s*)?\{([^}]*)\}\s*from\s*["'](\.[^"']*)["'];?/gm;

const sources = plan.files.filter((file) => /\.[cm]?js$/.test(file));

/** @param {string} file @returns {Promise<any>} */
function load(file) {
    return import(pathToFileURL(file).href);
}

/** @param {string} name @param {string} file @returns {unknown} A test that uses it has failed. */
function standIn(name, file) {
    function use() {
        noteMissing(name, `${file} does not export ${name}.`);
        throw new ReferenceError(`${name} is not defined`);
    }
    return new Proxy(use, {apply: use, construct: use, get: use});
}

/**
 * An import of one absent name would keep the whole file from loading.
 * @param {string} file @param {RegExpMatchArray} statement @returns {Promise<string>}
 */
async function replaceAbsentNames(file, [whole, list, from]) {
    const path = resolve(dirname(file), from);
    if (plan.files.some((each) => resolve(each) === path)) {
        return whole;
    }
    const exported = await load(path);
    let standIns = "";
    const kept = list.replace(/\/\/.*|\/\*[^]*?\*\/|([\w$]+)(?:\s+as\s+([\w$]+))?\s*,?/g,
                              (item, name, alias) => {
        if (!name || name in exported) {
            return item;
        }
        const given = JSON.stringify([name, from.replace(/^[./]+/, "")]);
        standIns += `; const ${alias ?? name} = globalThis.judgeStandIn(...${given});`;
        return item.replace(/[^\n]/g, "");
    });
    return whole.replace(list, () => kept) + standIns;
}

/** @returns {string[]} Those that define tests, which they now do through the harness. */
function connectToHarness() {
    const harness = JSON.stringify(require.resolve("./judge_test.js"));
    return sources.filter((file) => {
        const text = readFileSync(file, "utf8");
        writeFileSync(file, text.replace(RUNNER, harness));
        return text.search(RUNNER) >= 0;
    });
}

/** @param {string} file */
async function loadTests(file) {
    globalThis.judgeStandIn = standIn;
    let text = readFileSync(file, "utf8");
    for (const statement of text.matchAll(NAMED_IMPORT)) {
        const replacement = await replaceAbsentNames(file, statement);
        text = text.replace(statement[0], () => replacement);
    }
    writeFileSync(file, text);
    await load(file);
}

module.exports = {connectToHarness, loadTests};
