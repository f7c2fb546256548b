// Stands between a teacher's files and node:test, to list the tests and to run the chosen ones.
"use strict";

const {AsyncLocalStorage} = require("node:async_hooks");
const runner = require("node:test");
const {plan, send} = require("./judge_channel.js");
const results = require("./judge_results.js");

const later = setImmediate;  // a test may replace the global one

/** @typedef {(...given: any[]) => any} Body */
/** @typedef {{path: string[], isInTest?: boolean}} Scope The path begins with the file. */

/** @type {AsyncLocalStorage<Scope>} */
const scopes = new AsyncLocalStorage();
/** @type {Scope} */
let fileScope = {path: []};
/** @type {Map<string, number>} */
const nameCounts = new Map();
/** @type {unknown[]} What the bodies of suites have returned. */
const suiteBodies = [];

/** @returns {Scope} */
function currentScope() {
    return scopes.getStore() ?? fileScope;
}

/** @param {any[]} given @returns {{name: string, options: any, body: Body | undefined}} */
function readArguments(given) {
    const body = given.find((each) => typeof each === "function");
    const options = {...given.find((each) => typeof each === "object"), concurrency: 1};
    const name = given.find((each) => typeof each === "string") || body?.name || "<anonymous>";
    if (plan.runsDisabled) {
        delete options.skip;
    }
    return {name, options, body};
}

/** @param {string} name @returns {string[]} Its path, numbered if it is not the first so named. */
function makePath(name) {
    const {path} = currentScope();
    const id = [...path, name].join("::");
    const count = (nameCounts.get(id) ?? 0) + 1;
    nameCounts.set(id, count);
    return [...path, count > 1 ? `${name} (${count})` : name];
}

/** @returns {[string, string]} The teacher's file and the line that called the harness. */
function locateCaller() {
    const stack = results.shorten(decodeURI(new Error().stack?.replace(/%(?!\w\w)/g, "") ?? ""));
    for (const [, file, line] of stack.matchAll(/at (?:.*? \()?(?:async )?(.+?):(\d+):\d+/g)) {
        if (plan.files.includes(file)) {
            return [file, line];
        }
    }
    return [fileScope.path[0], "0"];
}

/**
 * The reporter gets results late. So a body waits until the last is sent, in case it never returns.
 * @param {Body} body @param {() => void} announce @returns {Body}
 */
function afterReports(body, announce) {
    const wait = () => new Promise((resume) => later(resume)).then(announce);
    /** @this {unknown} @param {any[]} given */
    async function run(...given) {
        await wait();
        try {
            return await scopes.run({path: [], isInTest: true}, () => body.apply(this, given));
        } catch (error) {
            results.noteCause(error);
            throw error;
        }
    }
    // The runner gives a callback to a body that takes one.
    return body.length < 2 ? run : (context, done) => {
        run.call(context, context, done).catch(done);
    };
}

/** @param {any[]} given */
function defineTest(...given) {
    if (currentScope().isInTest) {
        return runner.test(...given);
    }
    const {name, options, body} = readArguments(given);
    const path = makePath(name);
    const test = {id: path.join("::"), name, nesting: path.length - 2};
    if (plan.onlyLists) {
        send("test", test.id, path.at(-1) ?? "", ...locateCaller());
    }
    if (!plan.ids.includes(test.id)) {
        return Promise.resolve();
    }
    results.waiting.push(test);
    return runner.test(name, options, afterReports(body ?? (() => {}), () => results.start(test)));
}

/** @param {any[]} given */
function defineSuite(...given) {
    if (currentScope().isInTest) {
        return runner.describe(...given);
    }
    const {name, options, body} = readArguments(given);
    const path = makePath(name);
    /** @param {unknown} context */
    function enter(context) {
        const returned = scopes.run({path}, () => body?.call(context, context));
        suiteBodies.push(returned);
        return returned;
    }
    if (plan.onlyLists && !options.skip) {
        return Promise.resolve(enter({name}));
    }
    if (plan.onlyLists) {
        const [file, line] = locateCaller();
        send("warning", `${path.join("::")} is skipped, so its tests do not count`);
        send("skipped", path.join("::"), name, file, `${line}:suite`);
    }
    const isChosen = plan.ids.some((id) => id.startsWith(`${path.join("::")}::`));
    return isChosen ? runner.describe(name, options, enter) : Promise.resolve();
}

/** @param {Body} define @returns {Body} With its forms such as `test.skip`. */
function withForms(define) {
    const forms = ["skip", "todo", "only"].map((form) => [form, (/** @type {any[]} */...given) => {
        const {name, options, body} = readArguments(given);
        return define(name, {...options, [form]: true}, body);
    }]);
    return Object.assign(define, Object.fromEntries(forms));
}

/** @param {string} kind @returns {Body} */
function hook(kind) {
    return (body, options) => {
        if (currentScope().isInTest || (!plan.onlyLists && kind.startsWith("after"))) {
            runner[kind](body, options);
        } else if (!plan.onlyLists) {
            runner[kind](afterReports(body, () => results.start()), options);
        }
    };
}

/** @param {string} file @param {() => Promise<unknown>} load */
async function defineFile(file, load) {
    fileScope = {path: [file]};
    await load();
    while (suiteBodies.length > 0) {
        await suiteBodies.shift();
    }
}

// `import` finds these names only if they are spelt out.
module.exports = withForms(defineTest);
module.exports.test = module.exports.it = defineTest;
module.exports.describe = module.exports.suite = withForms(defineSuite);
module.exports.before = hook("before");
module.exports.beforeEach = hook("beforeEach");
module.exports.after = hook("after");
module.exports.afterEach = hook("afterEach");
module.exports.mock = runner.mock;
module.exports.defineFile = defineFile;
