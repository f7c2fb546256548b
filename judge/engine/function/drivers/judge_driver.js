// Reads the parameters, calls the author's function and prints its result.
// The judge fills in the double braces, as driver.h explains. A type is written as in judge.yaml.
"use strict";

const fs = require("fs");

const FILE = "./{{file}}";
const OWNER = "{{owner}}";
const NAME = "{{name}}";
const PARAMETERS = "{{parameters}}";
const RESULT = "{{result}}";
const CHANGED = Number("{{changed}}");
const METHODS = "{{methods}}";

const SPACE = 32;
const MINUS = 45;
const ZERO = 48;
const QUOTE = 34;
const BACKSLASH = 92;
const LINKS = { ListNode: ["next"], TreeNode: ["left", "right"] };

globalThis.ListNode = function ListNode(val = 0, next = null) {
    this.val = val;
    this.next = next;
};

globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
};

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

    quoted() {
        this.skipSpace();
        const start = ++this.at;
        while (this.at < this.bytes.length && this.bytes[this.at] !== QUOTE) {
            this.at += this.bytes[this.at] === BACKSLASH ? 2 : 1;
        }
        return this.bytes.toString("utf8", start, this.at++).replace(/\\(.)/g, "$1");
    }

    // The numbers of a list or a tree. Its nodes come later, since the author may define them.
    places() {
        const tokens = collect(this.whole(), () => this.token());
        return tokens.map((token) => (token === "null" ? null : Number(token)));
    }

    calls() {
        const listed = METHODS.split(";").map(splitWords);
        const methods = new Map(listed.map((words) => [words[0], words]));
        return collect(this.whole(), () => {
            const [, name, result, ...types] = methods.get(this.token());
            return { name, result, types, values: types.map((type) => this.value(type)) };
        });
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
            text: () => this.quoted(),
            char: () => this.quoted(),
            ListNode: () => this.places(),
            TreeNode: () => this.places(),
        }[scalar] || (() => this.whole());
        if (type === scalar) return cell();
        const rows = this.whole();
        if (type === scalar + "[]") return collect(rows, cell);
        const columns = parseInt(type.split("[")[2]) || this.whole();
        return collect(rows, () => collect(columns, cell));
    }
}

function collect(count, next) {
    const values = [];
    while (values.length < count) values.push(next());
    return values;
}

function splitWords(text) {
    return text.split(" ").filter(Boolean);
}

// The constructor of the author's own node may take nothing.
function makeNode(Node, number) {
    const node = new Node(number);
    if ("val" in node) node.val = number;
    return node;
}

// The judge's last line in the author's file sets judgeNodes to the classes that it sees.
function linkNodes(type, value) {
    const scalar = type.split("[")[0];
    if (!LINKS[scalar]) return value;
    if (type !== scalar) return value.map((item) => linkNodes(scalar, item));
    const Node = (globalThis.judgeNodes || globalThis)[scalar];
    const nodes = value.map((number) => (number === null ? null : makeNode(Node, number)));
    let child = 1;
    for (const node of nodes.filter(Boolean)) {
        for (const link of LINKS[scalar]) node[link] = nodes[child++] || null;
    }
    return nodes[0] || null;
}

function linkArguments(types, values) {
    return values.map((value, index) => linkNodes(types[index], value));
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

function methodOf(holder, isOwner = false) {
    if (!holder) return undefined;
    const needsInstance = holder.prototype && NAME in holder.prototype;
    const isClass =
        typeof holder === "function" && (isOwner || /^class\b/.test(String(holder)));
    const target = needsInstance || (isClass && !holder[NAME]) ? new holder() : holder;
    return typeof target[NAME] === "function" ? target[NAME].bind(target) : undefined;
}

// A line at the end of the author's file sets judgeFound to the function, or to its owner.
function findFunction(exported) {
    const found = globalThis.judgeFound;
    const main = (exported && exported.default) || exported;
    const candidate =
        (OWNER ? methodOf(found, true) : found) || methodOf(exported) || methodOf(main) || main;
    return typeof candidate === "function" ? candidate : fail(`${NAME} is not a function`);
}

function escapeCharacter(character) {
    if (character === "\n") return "\\n";
    if (character >= " ") return "\\" + character;
    return "\\x" + character.charCodeAt(0).toString(16).padStart(2, "0");
}

// Writes the result of the function or method `name`.
class Formatter {
    constructor(name) {
        this.name = name || "the function";
    }

    refuse(value, wanted) {
        const shown = require("util").inspect(value, { breakLength: Infinity }).slice(0, 60);
        const hint = value === undefined ? "; is a return statement missing?" : "";
        fail(`${this.name} returned ${shown} where ${wanted} is expected${hint}`);
    }

    cell(value, scalar) {
        if (scalar === "int" || scalar === "long") {
            if (Number.isSafeInteger(value) || typeof value === "bigint") return String(value);
            return this.refuse(value, Number.isInteger(value) ? "a bigint" : "a whole number");
        }
        const wanted = { double: "number", bool: "boolean" }[scalar] || "string";
        if (typeof value !== wanted) this.refuse(value, `a ${wanted}`);
        if (scalar === "char" && value.length !== 1) this.refuse(value, "one character");
        if (scalar !== "text" && scalar !== "char") return String(value);
        return `"${value.replace(/["\\\x00-\x1f]/g, escapeCharacter)}"`;
    }

    checkArray(value) {
        const isArray = Array.isArray(value) || ArrayBuffer.isView(value);
        return isArray ? Array.from(value) : this.refuse(value, "an array");
    }

    // A link that was never set counts as null, but a missing result does not.
    nodes(root, type) {
        if (root === undefined) this.refuse(root, `a ${type} or null`);
        const places = [root];
        const seen = new Set();
        for (const node of places) {
            if (node === null) continue;
            if (node.val === undefined) this.refuse(node, `a ${type} with the field val`);
            if (seen.has(node)) return ["cycle"];
            seen.add(node);
            places.push(...LINKS[type].map((link) => node[link] || null));
        }
        while (places[places.length - 1] === null) places.pop();
        const cells = places.map((node) => (node === null ? "null" : this.cell(node.val, "int")));
        return [String(cells.length), cells.join(" ")];
    }

    lines(value, type) {
        const scalar = type.split("[")[0];
        if (type === "void") return ["null"];
        if (LINKS[type]) return this.nodes(value, type);
        if (type === scalar) return [this.cell(value, scalar)];
        const items = this.checkArray(value);
        const count = String(items.length);
        if (type === scalar + "[]") {
            return [count, items.map((cell) => this.cell(cell, scalar)).join(" ")];
        }
        const rows = items.map((row) => this.lines(row, scalar + "[]"));
        if (type.endsWith("[*]")) return [count].concat(rows.map(asOneLine));
        const width = rows.length > 0 ? rows[0][0] : "0";
        if (rows.some((row) => row[0] !== width)) {
            fail(`${this.name} returned rows of different lengths`);
        }
        return [`${count} ${width}`].concat(rows.map((row) => row[1]));
    }
}

function asOneLine(lines) {
    return lines.filter(Boolean).join(" ");
}

async function runFunction(exported, values) {
    const result = await findFunction(exported)(...values);
    const lines = new Formatter(NAME).lines(CHANGED < 0 ? result : values[CHANGED], RESULT);
    // White space counts wherever there are quotes, so all the drivers must agree on it there.
    return /^(text|char)/.test(RESULT) ? lines.filter(Boolean) : lines;
}

function runCalls(exported, values, calls) {
    const Class = globalThis.judgeFound || exported[NAME] || exported.default || exported;
    const instance = new Class(...values);
    return calls.map((call) => {
        if (!(call.name in instance)) fail(`${NAME} has no method named ${call.name}`);
        if (typeof instance[call.name] !== "function") {
            fail(`the method ${call.name} is hidden by a field of the same name`);
        }
        const result = instance[call.name](...linkArguments(call.types, call.values));
        return asOneLine(new Formatter(call.name).lines(result, call.result));
    });
}

function describe(error) {
    if (!(error instanceof Error)) return `Uncaught ${require("util").inspect(error)}`;
    const isForeign = (line) => /^\s+at .*(judge_driver\.|a\.out\.cjs|node:)/.test(line);
    return String(error.stack).split("\n").filter((line) => !isForeign(line)).join("\n");
}

async function main() {
    const reader = new Reader();
    const types = splitWords(PARAMETERS);
    const read = types.map((type) => reader.value(type));
    const calls = METHODS ? reader.calls() : null;
    divertPrints();
    process.exit = () => fail("the code called exit before the function returned");
    const { exported } = await loadModule();
    const values = linkArguments(types, read);
    const lines = calls ? runCalls(exported, values, calls) : await runFunction(exported, values);
    writeAll(1, lines.join("\n") + "\n");
}

main().catch((error) => fail(describe(error)));
