"""Submissions that are only a function: their forms, their types, and what their authors see."""

import json

import pytest

from function_sources import NAMES, forms_of, write_function
from harness import write_files
from small_problems import thinned

JUMP = {extension: write_function("jump-game", extension).replace("NAME", "canJump")
        for extension in ["c", "cpp", "java", "js", "ts", "py"]}
C_MAIN = 'int main() { int n, a[9]; scanf("%d", &n); for (int i = 0; i < n; i++) ' \
         'scanf("%d", a + i); puts(canJump(a, n) ? "true" : "false"); }\n'

# Right for the samples of jump-game alone: [2, 3, 1, 1, 4] can be crossed, [3, 2, 1, 0, 4] not.
GUESS = "{ return nums[0] == 2; }"


def judge_all(judge, folder, sources, *flags, problem="jump-game"):
    """{file name: verdict}"""
    write_files(folder, sources)
    names = list(dict.fromkeys(name.split("/")[0] for name in sources))
    lines = judge.verdicts(problem, *flags, *(folder / name for name in names))
    return dict(zip(names, lines, strict=True))


def assert_all(verdicts, code, mode="function"):
    others = {name: (line["verdict"], line["mode"], line["message"], line["judge_message"],
                     line["compile"]["log"])
              for name, line in verdicts.items() if (line["verdict"], line["mode"]) != (code, mode)}
    assert not others, json.dumps(others, indent=1)


def make_problem(folder, parameters, output, text, answer, more=""):
    settings = {"function": "echo", "input": parameters, "output": output}
    yaml = "".join(f"{key}: {json.dumps(value)}\n" for key, value in settings.items())
    return write_files(folder, {"judge.yaml": yaml + more, "1.in": text + "\n",
                                "1.ans": answer + "\n"})


@pytest.mark.parametrize("problem", NAMES)
def test_each_problem_is_accepted_in_each_language_and_form(judge, folder, problem):
    assert_all(judge_all(judge, folder, forms_of(problem), "--samples", problem=problem), "AC")


def test_each_language_passes_a_problems_small_and_largest_tests(judge, folder):
    forms = {name: text for name, text in forms_of("jump-game").items() if name.startswith("site")}
    verdicts = judge_all(judge, folder, forms, problem=thinned(judge, "jump-game", folder))
    assert_all(verdicts, "AC")
    assert {line["score"] for line in verdicts.values()} == {100}


def test_c_signatures_vary_and_the_authors_names_hide_the_librarys(judge, folder):
    assert_all(judge_all(judge, folder, {
        "const.c": f"int canJump(const int *nums, size_t count) {GUESS}",
        "size_first.c": f"_Bool canJump(int count, unsigned nums[]) {GUESS}",
        "alias.c": f"typedef long long ll;\n#define N ll\nbool canJump(ll *nums, N n) {GUESS}",
        "own_bool.c": "typedef enum { false, true } bool;\n" + JUMP["c"],
        "names.c": "int y1, index[3];\nint pow(int a, int b) { return a * b; }\n"
                   "static int abs(int a) { return 7; }\nint max(int a) { return a; }\n"
                   "bool canJump(int *nums, int n) { return pow(nums[0], abs(1)) == 14; }",
        "names.cpp": "#include <vector>\nusing namespace std;\nint count, y1, gcd = 2;\n"
                     "template <class T> T max(T a, T b) { return a; }\n"
                     "long pow(long a, int b) { return a * b; }\n"
                     "bool canJump(const std::vector<int> &nums)"
                     "{ count = max(nums[0], 9); return pow(count, 2) % 6 == 2 * gcd; }",
        "overload.cpp": "#define int long long\nusing vi = vector<int>;\nstruct Solution {\n"
                        "unordered_map<int, int> seen; priority_queue<int> heap;\n"
                        "bool canJump(vi &nums, int at) { return nums[at] == 2; }\n"
                        "auto canJump(vi nums) -> bool;\n};\n"
                        "auto Solution::canJump(vi nums) -> bool { return canJump(nums, 0); }",
        "split/rule.c": "int is_two(int number) { return number == 2; }",
        "split/jump.c": "int is_two(int);\nbool canJump(int *a, int n) { return is_two(*a); }",
    }, "--samples"), "AC")
    rows = write_function("dungeon-game", "c").replace("NAME", "calculateMinimumHP")
    rows = rows.replace("int* dungeonColSize", "int width").replace("dungeonColSize[0]", "width")
    assert_all(judge_all(judge, folder, {"rows.c": rows}, "--samples", problem="dungeon-game"),
               "AC")


def test_java_and_scripts_are_taken_as_they_are_pasted(judge, folder):
    assert_all(judge_all(judge, folder, {
        "imports.java": "import java.util.List;\nclass Box { int value = 2; }\n"
                        "private static boolean canJump(List<Long> nums) {\n"
                        "  Map<Long, Box> all = new HashMap<>(); all.put(2L, new Box());\n"
                        "  return all.containsKey(nums.get(0)); } // the end",
        "package.java": "package a.b;\npublic class Jumps { boolean canJump(int[] nums, int at) "
                        "{ return false; }\nstatic " + JUMP["java"] + "}",
        "no_self.py": "class Solution:\n  def canJump(nums): return nums[0] == 2",
        "static.py": "class Solution:\n  @staticmethod\n  def canJump(a, at=0): return a[at] == 2",
        "no_class.py": "    def canJump(self, nums):\n        return self.first(nums) == 2\n\n"
                       "    def first(self, nums):\n        return deque(nums)[0]\n",
        "lambda.py": "gcd = 2\ncanJump = lambda nums: pow(nums[0], 1, 5) == gcd < math.inf",
        "arrow.js": "const canJump = nums => /[/'(]/.test(`${'('}`) && nums[0] === 2",
        "common.js": f"'use strict';\nmodule.exports = function (nums) {GUESS}",
        "member.js": f"module.exports = {{ canJump(nums) {GUESS} }};",
        "named.js": f"exports.canJump = (nums, at = 0) => {GUESS};",
        "module.js": f"export function canJump(nums) {GUESS}",
        "default.js": f"export default class Solution {{ static canJump(nums) {GUESS} }}",
        "arrow.ts": "export const canJump = (nums: Array<number>, seen?: Map<number, number>): "
                    f"boolean => {GUESS};",
        "saved.py": b"\xef\xbb\xbfdef canJump(nums):\r\n    return nums[0] == 2\r\n",
        "saved.c": b"\xef\xbb\xbf" + JUMP["c"].replace("\n", "\r\n").encode(),
    }, "--samples"), "AC")


def test_debug_prints_and_own_tests_do_not_spoil_the_result(judge, folder):
    assert_all(judge_all(judge, folder, {
        "a.c": 'bool canJump(int *nums, int n) { printf("n=%d\\n", n); return *nums == 2; }\n'
               "int main() { int a[] = {1}; return canJump(a, 1); } /* scanf */",
        "a.cpp": 'bool canJump(vector<int> &nums) { cout << "x" << endl; return nums[0] == 2; }\n'
                 "#ifndef ONLINE_JUDGE\nint main() { int n; cin >> n; }\n#endif\n",
        "a.java": 'class A { boolean canJump(int[] nums) { System.out.println("System.in");\n'
                  "int in = 0; return nums[in] == 2; }\n"
                  "public static void main(String[] a) {} }",
        "a.py": 'def canJump(nums):\n    print("input()")\n    return nums[0] == 2\n'
                "input = sys.stdin.readline\nprint(canJump([1]))  # input()\n",
        "a.js": "function canJump(nums) { console.log(nums); process.stdout.write('stdin');\n"
                "require('fs').writeSync(1, 'x'); return nums[0] == 2; }\n"
                "console.log(canJump([1]))",
        "a.ts": f"function canJump(nums: number[]) {GUESS}\nconsole.log(canJump([1]));",
    }, "--samples"), "AC")


PROGRAMS = {
    "a.c": "#include <stdbool.h>\n#include <stdio.h>\n" + JUMP["c"] + C_MAIN,
    "a.py": "def canJump(nums): return nums[0] == '2'\nif __name__ == '__main__':\n"
            "    input()\n    print(str(canJump(input().split())).lower())\n",
    "a.js": f"function canJump(nums) {GUESS}\nconst text = require('fs').readFileSync(0, 'utf8')\n"
            "console.log(canJump(text.split(/\\s+/).slice(1)))",
}


def test_a_program_that_also_defines_the_function_is_a_program(judge, folder):
    assert_all(judge_all(judge, folder, PROGRAMS, "--samples"), "AC", "program")
    assert_all(judge_all(judge, folder, {"b.py": "# def canJump(nums):\nprint('maybe')"},
                         "--samples"), "WA", "program")


def test_the_mode_can_be_given(judge, folder, sum_problem):
    assert_all(judge_all(judge, folder, {"a.c": PROGRAMS["a.c"]}, "--samples", "--mode=function"),
               "AC")
    assert_all(judge_all(judge, folder, {"b.c": JUMP["c"]}, "--samples", "--mode=program"), "CE",
               "program")
    result = judge("run", sum_problem, folder / "b.c", "--mode=function")
    assert result.status == 2 and 'names no "function"' in result.stderr


def test_a_missing_function_or_a_wrong_signature_shows_the_right_one(judge, folder):
    cases = {
        "size.c": (f"bool canJump(int *nums) {GUESS}", "size.c:1: canJump does not take the size"),
        "narrow.c": (f"\nbool canJump(short *nums, int n) {GUESS}",
                     "narrow.c:2: canJump takes nums as short, which is too narrow for values "
                     "from 0 to 1000000; expected `bool canJump(int* nums, int numsSize)`"),
        "void.cpp": ("void canJump(vector<int> &nums) {}",
                     "wrong return type for its result (bool); "
                     "expected `bool canJump(vector<int>& nums)`"),
        "private.cpp": (f"class Solution {{ {JUMP['cpp']} }};", "cannot be called as it is"),
        "type.java": ("boolean canJump(String nums) { return true; }",
                      '"String nums", which cannot take nums (int[]); '
                      "expected `public boolean canJump(int[] nums)`"),
        "near.py": ("def canjump(nums): pass\nprint(canjump([]))",
                    "near.py:1: the function is named canjump, not canJump; "
                    "expected `def canJump(self, nums: list[int]) -> bool`"),
        "count.py": ("class Solution:\n  def canJump(self, n, a): pass", "2 parameters, not 1"),
        "other.py": ("def solve(nums):\n  def canJump(at): pass", "no function named canJump"),
        "count.js": ("var canJump = function() {}",
                     "takes 0 parameters, not 1; expected `function canJump(nums)`"),
        "type.ts": ("function canJump(nums: string[]) {}",
                    "expected `function canJump(nums: number[]): boolean`"),
    }
    verdicts = judge_all(judge, folder, {name: case[0] for name, case in cases.items()})
    assert_all(verdicts, "CE")
    for name, (_, words) in cases.items():
        assert words in verdicts[name]["message"]


def test_compile_errors_give_the_authors_file_and_line(judge, folder):
    verdicts = judge_all(judge, folder, {
        "a.c": "bool canJump(int *nums, int n) {\n  return nope;\n}",
        "open.c": "bool canJump(int *nums, int n) {\n  return true;",
        "a.cpp": "bool canJump(vector<int> &nums) {\n  return nope;\n}",
        "a.java": "boolean canJump(int[] nums) { int a = none;\n  return nope;\n}",
        "a.py": "def canJump(nums):\n  return ? 1",
        "a.js": "function canJump(nums) {\n  return ? 1\n}",
        "open.ts": "function canJump(nums: number[]) {\n  return true;",
    })
    assert_all(verdicts, "CE")
    for name, line in verdicts.items():
        log = line["compile"]["log"]
        assert f"{name}:2" in log or f'"{name}", line 2' in log, log
        assert "judge" not in log.lower()
    assert "\nboolean canJump(int[] nums) { int a = none;\n" + " " * 38 + "^\n" \
        in verdicts["a.java"]["compile"]["log"]


def test_tracebacks_give_the_authors_file_and_line_alone(judge, folder):
    verdicts = judge_all(judge, folder, {
        "a.java": "boolean canJump(int[] nums) {\n  return nums[99] > 0;\n}",
        "a.py": "def canJump(nums):\n  return nums[99] > 0",
        "b.py": "#!/usr/bin/pypy3\ndef canJump(nums): return nums[99] > 0",
        "a.js": "function canJump(nums) {\n  return nums[99].x;\n}",
        "a.ts": "function canJump(nums: number[]): boolean {\n  return nums[99].x;\n}",
    }, "--samples")
    assert_all(verdicts, "RTE")
    for name, line in verdicts.items():
        trace = line["judge_message"]
        assert f"{name}:2" in trace or f'{name}", line 2' in trace, trace
        assert "judge" not in trace.lower()


def test_a_result_of_the_wrong_type_is_named(judge, folder):
    verdicts = judge_all(judge, folder, {
        "none.py": "def canJump(nums): pass",
        "text.py": "def canJump(nums): return 'true'",
        "none.js": "function canJump(nums) {}",
        "none.java": "Boolean canJump(int[] nums) { return null; }",
        "exit.c": "bool canJump(int *nums, int n) { exit(0); }",
        "exit.js": "function canJump(nums) { process.exit(0); }",
    }, "--samples")
    assert_all(verdicts, "RTE")
    assert [line["judge_message"] for line in verdicts.values()] == [
        "canJump returned None where a bool is expected; is a return statement missing?",
        "canJump returned 'true' (str) where a bool is expected",
        "canJump returned undefined where a boolean is expected; is a return statement missing?",
        "canJump returned null where a value is expected",
        *["the code called exit before the function returned"] * 2]


def test_python_recurses_deeply(judge, folder):
    problem = make_problem(folder / "deep", [{"name": "n", "type": "int", "range": [1, 10**5]}],
                           "int", "40000", "40000")
    source = "@cache\ndef echo(n):\n    return 1 + echo(n - 1) if n else 0\n"
    sources = {"a.py": source, "b.py": "#!/usr/bin/pypy3\n" + source}
    assert_all(judge_all(judge, folder, sources, "--time-limit=5", problem=problem), "AC")


BOUNDS = {"int": {"range": [-2**31, 2**31 - 1]}, "long": {"range": [-2**63, 2**63 - 1]},
          "double": {"range": [-10, 10]}, "bool": {}, "string": {}}
CELLS = {"int": ("-2147483648", "7"), "long": ("-9223372036854775808", "9007199254740993"),
         "double": ("-0.1", "2.718281828459045"), "bool": ("true", "false"),
         "string": ("ab", "c")}


def describe(scalar, dimensions):
    entry = {"name": f"{scalar}{dimensions}", "type": scalar + "[]" * dimensions, **BOUNDS[scalar]}
    if scalar == "string" and dimensions:
        entry["word_length"] = [1, 9]
    return {**entry, "length": [1, 9]} if dimensions or scalar == "string" else entry


def text_of(scalar, dimensions):
    first, second = CELLS[scalar]
    return [first, f"2\n{first} {second}", f"2 3\n{first} {second} {first}\n" +
            f"{second} {second} {first}"][dimensions]


def echo_from(starter, dimensions, name):
    """The starter code with its body changed to give the parameter `name` back."""
    lines = [line for line in starter["code"].splitlines() if "    *return" not in line]
    [at] = [index for index, line in enumerate(lines) if line.lstrip().startswith("return")]
    sizes = [f"*returnSize = {name}Size; ", f"*returnColumnSizes = {name}ColSize; "][:dimensions]
    margin = lines[at][:lines[at].index("return")]
    lines[at] = f"{margin}{''.join(sizes) if starter['language'] == 'c' else ''}return {name};"
    return "\n".join(lines)


@pytest.mark.parametrize("scalar", BOUNDS)
@pytest.mark.parametrize("dimensions", range(3))
def test_each_type_goes_in_and_comes_back(judge, folder, scalar, dimensions):
    """Among other parameters, which must each take just their own part of the input."""
    types = [("string", 1), (scalar, dimensions), ("int", 2)]
    parameters = [{**describe(*kind), "name": name} for kind, name in zip(types, "abc")]
    problem = make_problem(folder / "echo", parameters, scalar + "[]" * dimensions,
                           "\n".join(text_of(*kind) for kind in types), text_of(scalar, dimensions),
                           "compare: {float_tolerance: 1e-15}\n" if scalar == "double" else "")
    # Compiling is slow, and C++ and Java nest every scalar alike, so each is tried in one shape.
    slow = ["cpp", "java"] if dimensions == list(BOUNDS).index(scalar) % 3 else []
    sources = {line["file"]: echo_from(line, dimensions, "b")
               for line in judge("starter", problem, "--json").lines
               if line["language"] in ["c", "python3", "javascript", "typescript", *slow]}
    assert len(sources) >= 4
    assert_all(judge_all(judge, folder, sources, problem=problem), "AC")


def test_c_must_set_the_size_of_an_array_that_it_returns(judge, folder):
    problem = make_problem(folder / "echo", [describe("int", 1)], "int[]", "1\n7", "1\n7",
                           "flags: {c: [-std=c99, -Wall, -Wextra, -pedantic, -Werror]}\n")
    verdicts = judge_all(judge, folder, {
        "set.c": "int *echo(int *a, int n, int *size) { *size = n; return a; }\n",
        "unset.c": "int *echo(int *a, int n, int *size) { (void)size; return a + n; }\n",
    }, problem=problem)
    assert_all({"set.c": verdicts["set.c"]}, "AC")
    assert "did not set the size of its result" in verdicts["unset.c"]["judge_message"]


def test_starter_code_compiles_and_is_wrong(judge, folder, sum_problem):
    starters = judge("starter", "dungeon-game", "--json").lines
    sources = {line["file"]: line["code"] for line in starters}
    assert len(sources) == 8
    assert_all(judge_all(judge, folder, sources, "--samples", problem="dungeon-game"), "WA")
    assert judge("starter", "dungeon-game", "--language", "c").stdout == sources["solution.c"]
    assert "Solution.java (java)\nclass Solution {" in judge("starter", "jump-game").stdout
    assert judge("starter", sum_problem).status == 2


def test_an_export_leaves_out_examples_that_are_functions(judge, folder):
    problem = folder / "pairs"
    assert judge("new", "problem", problem).status == 0
    write_files(problem, {
        "judge.yaml": "function: count\noutput: long\n"
                      'input: [{name: a, type: "int[]", length: [1, 200000], range: [-1e9, 1e9]}]',
        "submissions/wrong_answer/zero.py": "def count(a): return 0\n"})
    [line] = judge("export", problem, "--json", "--format=2025-09", "--out", folder / "out").lines
    assert line["left_out"] == ["wrong_answer/zero.py"]
    assert any('"function" is left out' in warning for warning in line["warnings"])
    assert any("only a function" in warning for warning in line["warnings"])


def test_every_javascript_file_is_checked_for_syntax(judge, folder, sum_problem):
    write_files(folder / "app", {"main.js": "require('./add.js');", "add.js": "\nlet = = 1;"})
    line = judge.verdict(sum_problem, folder / "app")
    assert line["verdict"] == "CE" and "add.js:2" in line["compile"]["log"]


def test_no_source_holds_up_the_search_for_the_function(judge, folder):
    pieces = {"a.c": "#define a a a\nint canJump(a x){}",
              "a.java": "class a<", "a.py": "canJump=lambda ", "a.js": "canJump:a</[`${",
              "a.ts": "class a x:"}
    sources = {name: piece * (200000 // len(piece)) for name, piece in pieces.items()}
    verdicts = judge_all(judge, folder, sources, "--samples")
    assert {line["verdict"] for line in verdicts.values()} == {"CE"}


def test_a_solver_may_be_a_function(judge, folder):
    problem = write_files(folder / "twice", {
        "problem.yaml": "name: Twice\nlimits: {time_limit: 1}\n",
        "judge.yaml": "solver: twice.py\nfunction: twice\noutput: int\n"
                      "input: [{name: n, type: int, range: [1, 99]}]\n",
        "generators/generators.yaml": "data: {secret: {data: {one: {in: '21'}}}}\n",
        "twice.py": "def twice(n): return 2 * n\n"})
    assert_all(judge_all(judge, folder, {"a.py": "print(42)"}, problem=problem), "AC", "program")


def test_a_c_grid_may_be_one_block(judge, folder):
    grid = {"name": "a", "type": "int[][]", "length": [1, 9], "range": [0, 9]}
    problem = make_problem(folder / "p", [grid], "int", "2 3\n1 2 3\n4 5 6", "236")
    body = "{ return 100 * m + 10 * n + a[1][2]; }"
    verdicts = judge_all(judge, folder, {
        "sized.c": f"int echo(int m, int n, int a[m][n]) {body}",
        "fixed.c": f"#define N 9\nint echo(const int a[][N + 1], int m, int n) {body}",
        "fixed.cpp": f"const int N = 9;\nint echo(int a[N][N], int m, int n) {body}",
        "narrow.c": f"int echo(int a[][2], int m, int n) {body}",
        "open.c": f"int echo(int a[][], int m, int n) {body}",
    }, problem=problem)
    assert "fewer columns than the input" in verdicts.pop("narrow.c")["judge_message"]
    assert "neither a constant nor" in verdicts.pop("open.c")["message"]
    assert_all(verdicts, "AC")


def test_strings_of_one_character_may_be_taken_as_characters(judge, folder):
    grid = {"name": "a", "type": "string[][]", "length": [1, 9], "word_length": 1}
    problem = make_problem(folder / "p", [grid], "int", "2 2\na b\nc d", "2")
    body = "{ return a[1][0] - a[0][0]; }"
    assert_all(judge_all(judge, folder, {
        "a.c": f"int echo(char **a, int aSize, int *aColSize) {body}",
        "words.c": "int echo(char ***a, int rows, int columns) { return *a[1][0] - ***a; }",
        "a.cpp": f"int echo(vector<vector<char>> &a) {body}",
        "a.java": f"int echo(char[][] a) {body}",
    }, problem=problem), "AC")


# Compiling Go and Rust is slow, so each source tries several things at once.
GO_SITE = """var banner, _ = fmt.Println("before any call")

type node struct{ Value int }

func copy(a int) int { return a }

func max(a, b int) int { return a + b }

func canJump(nums []int) bool {
    list := node{copy(nums[0])}
    fmt.Println("false", strings.Repeat("x", 3))
    sort.Ints(nums)
    return max(min(list.Value, 9, math.MaxInt32), 1) == 3
}
"""

GO_FILE = """//go:build linux

package jumps

import (
    "fmt"
    strings "strconv"
)

var (
    sort = struct{ First int }{0}
)

func (s *Solution) can_jump(nums []int64) (ok bool) { return nums[sort.First] == 2 }

type Solution struct{}

func main() { fmt.Println(strings.Itoa(bits.Len(1))) }
"""

RUST_SITE = """use std::collections::HashMap;

impl Solution {
    pub fn can_jump(nums: Vec<i32>) -> bool {
        print!("false");
        let seen: HashMap<i32, VecDeque<i32>> = HashMap::new();
        Self::first(&nums) == max(2, seen.len() as i32)
    }

    fn first(nums: &[i32]) -> i32 { nums[0] }
} // the end"""

RUST_FILE = """#![allow(dead_code)]
struct Solution { wanted: usize }
struct Reverse;
impl Solution {
    fn new() -> Self { Solution { wanted: 2 } }
    fn can_jump(&self, nums: &mut [usize]) -> bool { nums[0] == self.wanted }
}
fn main() { println!("{}", Solution::new().can_jump(&mut [1])); }
"""


def test_go_and_rust_are_taken_as_they_are_pasted_and_may_print(judge, folder):
    sources = {"site.go": GO_SITE, "file.go": GO_FILE, "site.rs": RUST_SITE, "file.rs": RUST_FILE}
    assert_all(judge_all(judge, folder, sources, "--samples"), "AC")


def test_go_and_rust_errors_give_the_authors_file_line_and_column(judge, folder):
    verdicts = judge_all(judge, folder, {
        "a.go": "func canJump(nums []int) bool { sort.Ints(none)\n  return nope\n}",
        "open.go": "func canJump(nums []int) bool {\n  return math.Pi > 3",
        "a.rs": "fn can_jump(nums: Vec<i32>) -> bool {\n  nope\n}",
        "open.rs": "fn can_jump(nums: Vec<i32>) -> bool {\n  true",
        "unsafe.rs": "unsafe fn can_jump(_: Vec<i32>) -> bool { true }",
    })
    assert_all(verdicts, "CE")
    assert verdicts.pop("unsafe.rs")["message"].endswith(
        "cannot be called as it is declared; expected `pub fn can_jump(nums: Vec<i32>) -> bool`")
    for name, line in verdicts.items():
        log = line["compile"]["log"]
        assert f"{name}:2" in log and "judge" not in log.lower(), log
    assert "a.go:1:43: undefined: none" in verdicts["a.go"]["compile"]["log"]


def test_a_panic_gives_the_authors_line_alone(judge, folder):
    verdicts = judge_all(judge, folder, {
        "a.go": "func canJump(nums []int) bool {\n  return nums[99] > 0\n}",
        "a.rs": "fn can_jump(nums: &Vec<i32>) -> bool {\n  nums[99] > 0\n}",
        "exit.rs": "fn can_jump(_: &[i32]) -> bool { std::process::exit(0) }",
    }, "--samples")
    assert_all(verdicts, "RTE")
    assert "called exit before" in verdicts.pop("exit.rs")["judge_message"]
    for name, line in verdicts.items():
        trace = line["judge_message"]
        assert f"{name}:2" in trace and "out of" in trace, trace
        assert "judge" not in trace.lower() and "exit" not in trace


def test_go_and_rust_read_each_type(judge, folder):
    kinds = [(scalar, dimensions) for scalar in BOUNDS for dimensions in range(3)]
    letters = {"name": "letters", "type": "string[]", "length": 2, "word_length": 1}
    problem = make_problem(folder / "p", [*(describe(*kind) for kind in kinds), letters], "bool",
                           "\n".join(text_of(*kind) for kind in kinds) + "\n2 x y", "true")
    same = ("a == -2147483648 && b[1] == 7 && c[1][2] == a && d == -9223372036854775808 && "
            "e[1] == 9007199254740993 && f[1][2] == d && g == -0.1 && h[1] == 2.718281828459045 && "
            'i[1][2] == g && j && !k[1] && l[1][2] && m == "ab" && n[1] == "c" && o[1][2] == m && '
            "p[1] == 'y'")
    assert_all(judge_all(judge, folder, {
        "a.go": "func echo(a int, b []int32, c [][]int, d int64, e []int, f [][]int64, g float64, "
                "h []float64, i [][]float64, j bool, k []bool, l [][]bool, m string, n []string, "
                f"o [][]string, p []byte) bool {{ return {same} }}",
        "a.rs": "fn echo(a: i32, b: &[i64], c: &[Vec<i32>], d: i64, e: &mut Vec<i128>, "
                "f: &[&[i64]], g: f64, h: Vec<f64>, i: Vec<Vec<f64>>, j: bool, k: &Vec<bool>, "
                "l: &mut [Vec<bool>], m: &str, n: Vec<String>, o: Vec<Vec<&str>>, p: Vec<char>) "
                f"-> bool {{ {same} }}",
    }, problem=problem), "AC")


def test_go_and_rust_return_a_grid_unless_its_rows_differ(judge, folder):
    grid = text_of("long", 2)
    problem = make_problem(folder / "p", [describe("long", 2)], "long[][]", grid, grid)
    (problem / "2.in").write_text("2 1\n1\n2\n")
    (problem / "2.ans").write_text("2 1\n1\n2\n")
    verdicts = judge_all(judge, folder, {
        "a.go": "func echo(a [][]int) [][]int { if a[0][0] == 1 { a[1] = nil }; return a }",
        "a.rs": "fn echo(mut a: Vec<Vec<i64>>) -> Vec<Vec<i64>> "
                "{ if a[0][0] == 1 { a[1].clear() } a }",
    }, problem=problem)
    for line in verdicts.values():
        assert [test["verdict"] for test in line["tests"]] == ["AC", "RTE"]
        assert line["judge_message"] == "echo returned rows of different lengths"


@pytest.mark.parametrize("more, text, answer", [
    ({}, "2\n1 2\n3 2\n7", "2227"), ({"weights": [1, 9]}, "2\n1 2 5\n3 2 4\n7", "2347")])
def test_a_graph_is_read_without_a_number_of_columns(judge, folder, more, text, answer):
    graph = {"name": "a", "type": "int[][]", "graph": "tree", "vertices": [1, 3], **more}
    problem = make_problem(folder / "p", [graph, {"name": "k", "type": "int", "range": [0, 9]}],
                           "int", text, answer)

    def result(rows, columns):
        return f"1000 * {rows} + 100 * {columns} + 10 * a[1][{columns} - 1] + k"

    script = f"function echo(a, k) {{ return {result('a.length', 'a[0].length')}; }}"
    assert_all(judge_all(judge, folder, {
        "a.c": f"int echo(int **a, int m, int n, int k) {{ return {result('m', 'n')}; }}",
        "block.c": f"int echo(int m, int n, int a[m][n], int k) {{ return {result('m', 'n')}; }}",
        "a.cpp": "int echo(vector<vector<int>> &a, int k) "
                 f"{{ return {result('a.size()', 'a[0].size()')}; }}",
        "a.py": f"def echo(a, k):\n    return {result('len(a)', 'len(a[0])')}\n",
        "a.js": script,
        "A.java": "class Solution { int echo(int[][] a, int k) "
                  f"{{ return {result('a.length', 'a[0].length')}; }} }}",
        "a.go": f"func echo(a [][]int, k int) int {{ return {result('len(a)', 'len(a[0])')} }}",
        "a.rs": "fn echo(a: Vec<Vec<usize>>, k: usize) -> usize "
                f"{{ {result('a.len()', 'a[0].len()')} }}",
    }, problem=problem), "AC")


def test_pythons_starter_code_may_grow_into_a_program(judge, folder):
    starter = judge("starter", "jump-game", "--language", "python3").stdout
    source = starter.replace("False", "nums[0] == 2") + (
        "input()\nprint(str(Solution().canJump([*map(int, input().split())])).lower())\n")
    assert_all(judge_all(judge, folder, {"a.py": source}, "--samples"), "AC", "program")


def test_pythons_starter_code_for_lists_needs_no_import(judge):
    names = {}
    exec(judge("starter", "merge-lists", "--language", "python3").stdout, names)
    assert names["Solution"]().mergeLists(None, None) is None
