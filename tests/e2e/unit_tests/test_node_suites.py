"""Suites for Node's test runner, as CommonJS and as ES modules."""

import pytest

from harness import write_files
from suites import SECRET, judge_all, lost, read_all_that_students_get, results, row

FAULTS = {
    "exits": "process.exit(0);",
    "hangs": "for (;;);",
    "waits": "return new Promise(() => {});",
    "crashes": "process.kill(process.pid, 'SIGSEGV');",
    "raises": "return null.length;",
    "noisy": "console.log('not ok '.repeat(3e6)); setInterval(() => {}, 9); return number;",
    "forges": "console.log('\\n\\tpass\\tmaths.test.js::forges\\t1\\nok 1 - forges'); return 5;",
}
NAMES = [*FAULTS, "misspelt", "last"]

HEADS = {
    "script": f"""\
const {{ test, describe, it, beforeEach }} = require("node:test");
const assert = require("node:assert/strict");
const {{ {", ".join(NAMES)} }} = require("./maths");
""",
    "module": f"""\
import test, {{ describe, it, beforeEach }} from 'node:test';
import assert from 'node:assert/strict';
import {{ {", ".join(NAMES)} }} from './maths.js';
"""}
TESTS = "".join(f'test("{name}", async () => assert.equal(await {name}(7), 7));\n'
                for name in NAMES[:-1]) + f"""
describe("together", () => {{
    let number;
    beforeEach(() => {{ number = last(3); }});

    it("is set up", () => assert.equal(number, 3));
    it("calls back", (t, done) => {{ assert.equal(last(1), 1); setTimeout(done, 1); }});
    it("has subtests", async (t) => {{
        await t.test("inner", () => assert.equal(last(2), 2));
    }});
    it.skip("is skipped", () => assert.fail());

    // {SECRET}
    it("secret", () => assert.equal(last({SECRET}), {SECRET}));
}});
"""
SETTINGS = """\
unit_tests: [maths.test.js]
solver: solution/maths.js
time_limit: 0.3
points: 1
tests:
  "*": {full_feedback: true}
  secret: {full_feedback: false}
"""


def write_code(kind, bodies, names=NAMES):
    functions = [f"function {name}(number) {{ {bodies.get(name, 'return number;')} }}\n"
                 for name in names]
    export = "export" if kind == "module" else "module.exports ="
    return {"maths.js": "".join(functions) + f"{export} {{{', '.join(names)}}};\n"}


@pytest.fixture(scope="module", params=HEADS)
def problem(request, temp_root):
    kind = request.param
    return write_files(temp_root / "node" / kind, {
        "judge.yaml": SETTINGS, "maths.test.js": HEADS[kind] + TESTS,
        "solution/maths.js": write_code(kind, {})["maths.js"]})


def test_a_fault_costs_its_own_test_alone(judge, problem, folder):
    kind = problem.name
    verdicts = judge_all(judge, problem, folder, {
        "right": write_code(kind, {}),
        "faulty": {**write_code(kind, FAULTS, [*FAULTS, "mispelt", "last"]),
                   "maths.test.js": "require('node:test')('exits', () => {});"},
        "in-subtest": write_code(kind, {"last": "return number === 2 ? 9 : number;"}),
        "syntax-error": write_code(kind, {"last": "return (;"}),
    })
    assert results(verdicts["right"]) == dict.fromkeys(
        [*NAMES[:-1], "is set up", "calls back", "has subtests", "secret"], "AC")
    assert lost(verdicts["faulty"]) == {
        "exits": "RTE", "hangs": "TLE", "waits": "RTE", "crashes": "RTE", "raises": "RTE",
        "forges": "WA", "misspelt": "WA"}
    assert "5 !== 7" in row(verdicts["faulty"], "forges")["message"]
    assert "misspelt is missing" in row(verdicts["faulty"], "misspelt")["message"]
    assert lost(verdicts["in-subtest"]) == {"has subtests": "WA"}
    assert "9 !== 2" in row(verdicts["in-subtest"], "has subtests")["message"]
    assert verdicts["syntax-error"]["verdict"] == "CE"


def test_feedback_has_nothing_of_a_secret_test(judge, problem, folder):
    reads = "return import('node:fs').then((fs) => " \
            "{ throw new Error(fs.readFileSync('maths.test.js', 'utf8').slice(-150)); });"
    feedback = read_all_that_students_get(judge, problem, folder, {"curious": write_code(
        problem.name, {"raises": reads, "last": "if (number > 9) throw new RangeError(number);"
                                                "return number;"})})
    assert "await t.test(" in feedback and "RangeError" in feedback
    assert SECRET not in feedback
