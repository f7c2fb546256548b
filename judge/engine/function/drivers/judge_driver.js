// Reads the parameters, calls the author's function and prints its result.
// The judge fills in what is in double braces. A type is written as in judge.yaml.
"use strict";

const fs = require("fs");

const FILE = "./{{file}}";
const OWNER = "{{owner}}";
const NAME = "{{name}}";
const PARAMETERS = "{{parameters}}";
const RESULT = "{{result}}";

const SPACE = 32;
const MINUS = 45;
const ZERO = 48;

// Once the author's code has run, these may no longer be what they were.
const { writeSync } = fs;
const { exit } = process;

function writeAll(descriptor, text) {
    const bytes = Buffer.from(text);
    for (let done = 0; done < bytes.length; ) {
        try {
            done += writeSync(descriptor, bytes, done);
        } catch (error) {
            if (error.code !== "EAGAIN") throw error;
        }
    }
}

function fail(message) {
    writeAll(2, message + "\n");
    exit(1);
}

// Node cannot point one descriptor at another, so each way of printing is redirected.
function divertPrints() {
    Object.defineProperty(process, "stdout", { get: () => process.stderr });
    for (const name of ["writeSync", "writeFileSync"]) {
        const write = fs[name];
        fs[name] = (target, ...rest) =>
            write(target === 1 || target === "/dev/stdout" ? 2 : target, ...rest);
    }
}

class Reader {
    constructor() {
        this.bytes = fs.readFileSync(0);
        this.at = 0;
    }

    skipSpace() {
        while (this.at < this.bytes.length && this.bytes[this.at] <= SPACE) this.at++;
        if (this.at === this.bytes.length) {
            fail("the input ends before all the parameters are read");
        }
    }

    token() {
        this.skipSpace();
        const start = this.at;
        while (this.at < this.bytes.length && this.bytes[this.at] > SPACE) this.at++;
        return this.bytes.toString("utf8", start, this.at);
    }

    whole() {
        this.skipSpace();
        const bytes = this.bytes;
        const negative = bytes[this.at] === MINUS;
        let value = 0;
        if (bytes[this.at] < ZERO) this.at++;
        while (this.at < bytes.length && bytes[this.at] > SPACE) {
            value = 10 * value + (bytes[this.at++] - ZERO);
        }
        return negative && value !== 0 ? -value : value;
    }

    value(type) {
        const scalar = type.split("[")[0];
        const cell = {
            bigint: () => BigInt(this.token()),
            double: () => Number(this.token()),
            bool: () => this.token() === "true",
            string: () => this.token(),
        }[scalar] || (() => this.whole());
        if (type === scalar) return cell();
        const rows = this.whole();
        if (!type.endsWith("[][]")) return collect(rows, cell);
        const columns = this.whole();
        return collect(rows, () => collect(columns, cell));
    }
}

function collect(count, next) {
    const values = [];
    while (values.length < count) values.push(next());
    return values;
}

// The bundler of TypeScript follows only a path that is written out.
async function loadModule() {
    try {
        return { exported: require("./{{file}}") };
    } catch (error) {
        if (!/^ERR_REQUIRE_(ESM|ASYNC_MODULE)$/.test(error && error.code)) throw error;
        return { exported: await import(FILE) };
    }
}

function methodOf(holder) {
    if (!holder) return undefined;
    const needsInstance = holder.prototype && NAME in holder.prototype;
    const isClass = typeof holder === "function" && /^class\b/.test(String(holder));
    const target = needsInstance || (isClass && !holder[NAME]) ? new holder() : holder;
    return typeof target[NAME] === "function" ? target[NAME].bind(target) : undefined;
}

// The judge's last line in the author's file sets judgeFound to the function, or to its owner.
function findFunction(exported) {
    const found = globalThis.judgeFound;
    const main = (exported && exported.default) || exported;
    const candidate =
        (OWNER ? methodOf(found) : found) || methodOf(exported) || methodOf(main) || main;
    return typeof candidate === "function" ? candidate : fail(`${NAME} is not a function`);
}

function refuse(value, wanted) {
    const shown = require("util").inspect(value, { breakLength: Infinity }).slice(0, 60);
    const hint = value === undefined ? "; is a return statement missing?" : "";
    fail(`${NAME || "the function"} returned ${shown} where ${wanted} is expected${hint}`);
}

function formatCell(value, scalar) {
    if (scalar === "int" || scalar === "long") {
        if (Number.isSafeInteger(value) || typeof value === "bigint") return String(value);
        return refuse(value, Number.isInteger(value) ? "a bigint" : "a whole number");
    }
    const wanted = { double: "number", bool: "boolean", string: "string" }[scalar];
    return typeof value === wanted ? String(value) : refuse(value, `a ${wanted}`);
}

function checkArray(value) {
    const isArray = Array.isArray(value) || ArrayBuffer.isView(value);
    return isArray ? Array.from(value) : refuse(value, "an array");
}

function formatResult(value) {
    const scalar = RESULT.split("[")[0];
    const isGrid = RESULT.endsWith("[][]");
    if (RESULT === scalar) return formatCell(value, scalar);
    const rows = (isGrid ? checkArray(value) : [value]).map(checkArray);
    const width = rows.length > 0 ? rows[0].length : 0;
    if (rows.some((row) => row.length !== width)) {
        fail(`${NAME} returned rows of different lengths`);
    }
    const lines = rows.map((row) => row.map((cell) => formatCell(cell, scalar)).join(" "));
    return [isGrid ? `${rows.length} ${width}` : width].concat(lines).join("\n");
}

function describe(error) {
    if (!(error instanceof Error)) return `Uncaught ${require("util").inspect(error)}`;
    const isForeign = (line) => /^\s+at .*(judge_driver\.|a\.out\.cjs|node:)/.test(line);
    return String(error.stack).split("\n").filter((line) => !isForeign(line)).join("\n");
}

async function main() {
    const reader = new Reader();
    const values = PARAMETERS.split(" ").map((type) => reader.value(type));
    divertPrints();
    process.exit = () => fail("the code called exit before the function returned");
    const { exported } = await loadModule();
    writeAll(1, formatResult(await findFunction(exported)(...values)) + "\n");
}

main().catch((error) => fail(describe(error)));
