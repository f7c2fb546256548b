"""Functions on lists, trees, chars and quoted strings, void functions, and classes.

Each exercise has its tests here, and a solution in each language in programs/structures/NAME/. To
add a language, add its files there. They are few, so that each is compiled only once.
"""

import json
from pathlib import Path

import pytest

from harness import write_files

SOLUTIONS = Path(__file__).parents[2] / "programs" / "structures"


def entry(name, type, **bounds):
    return {"name": name, "type": type, **bounds}


def echo(name, type, **bounds):
    return {"name": name, "input": [entry("value", type, **bounds)], "output": type}


NUMBERS = {"length": [0, 9], "range": [-9, 9]}
PRINTABLE = {"alphabet": " -~"}

# name: (judge.yaml, [(input, answer)]). On the last test of these two, solutions make a cycle.
WITH_CYCLE = ("join", "box")
EXERCISES = {
    # Joins the lists end to end, and points the last node at the first if `close` is set.
    "join": ({"function": "joinLists", "output": "ListNode",
              "input": [entry("lists", "ListNode[]", nodes=[0, 3], **NUMBERS),
                        entry("close", "bool")]},
             [("3 2 1 -2 0 1 3 false", "3\n1 -2 3"), ("0 false", "0"), ("1 2 1 2 true", "2\n1 2")]),
    # A void function with a choice of arguments. Its solutions define the node themselves.
    "mirror": ({"function": "mirror", "output": "void", "changes": "root",
                "input": [entry("unused", "int[]", **NUMBERS),
                          entry("root", "TreeNode", **NUMBERS)]},
               [("1 5 6 1 2 3 null 4 5", "6\n1 3 2 null 5 4"), ("0 0", "0"),
                ("0 3 1 2 null", "3\n1 null 2")]),
    "reverse": ({"function": "reverseString", "output": "void",
                 "input": [entry("s", "char[]", length=[0, 9], **PRINTABLE)]},
                [(r'4 "a" " " "\"" "\\"', '4\n' r'"\\" "\"" " " "a"'), ("0", "0")]),
    # Each method gives back what it was given, but for the last five.
    "box": ({"class": "Box", "input": [entry("label", "string", length=[0, 9], **PRINTABLE),
                                       entry("start", "int", range=[0, 9])],
             "methods": [echo("text", "string", length=[0, 20], **PRINTABLE),
                         echo("letter", "char", **PRINTABLE),
                         echo("words", "string[]", length=[0, 3], word_length=[0, 3], **PRINTABLE),
                         echo("grid", "int[][]", **NUMBERS),
                         echo("chain", "ListNode", **NUMBERS),
                         echo("tree", "TreeNode", **NUMBERS),
                         {"name": "add", "input": [entry("amount", "int", range=[0, 9])]},
                         {"name": "getTotal", "output": "long"},
                         {"name": "label", "output": "string"},  # with a line break and a tab
                         {"name": "stairs", "output": "int[][*]"},  # [[], [1], [1, 2]]
                         {"name": "knot", "output": "TreeNode"}]},  # its own left child
            [(r'"A  b" 1 7 text "" text " x\"  \\" letter " " words 2 "" "a b" words 0 '
              'label getTotal',
              '""\n' r'" x\"  \\"' '\n" "\n2 "" "a b"\n0\n' r'"A  b\n\x09"' '\n1'),
             ('"" 2 8 add 3 getTotal grid 2 2 1 2 3 4 chain 2 5 6 chain 0 tree 4 1 null 2 3 tree 0 '
              'stairs',
              "null\n5\n2 2 1 2 3 4\n2 5 6\n0\n4 1 null 2 3\n0\n3 0 1 1 2 1 2"),
             ('"" 0 2 getTotal knot', "0\n1 0")]),
}


def make_problem(folder, settings, tests=()):
    files = {"judge.yaml": json.dumps(settings)}
    for number, (text, answer) in enumerate(tests):
        files |= {f"{number}.in": text + "\n", f"{number}.ans": answer + "\n"}
    return write_files(folder / "problem", files)


def summarise(line):
    return line["verdict"], line["mode"], line["message"]


@pytest.mark.parametrize("name", EXERCISES)
def test_each_language_reads_and_writes_each_kind_of_value(judge, folder, name):
    solutions = sorted((SOLUTIONS / name).iterdir())
    lines = judge.verdicts(make_problem(folder, *EXERCISES[name]), *solutions)
    wanted = ("AC", "function", "")
    if name in WITH_CYCLE:
        wanted = ("WA", "function", "wrong answer on 2: the result has a cycle")
    failures = {path.name: (summarise(line), line["judge_message"], line["compile"]["log"])
                for path, line in zip(solutions, lines, strict=True) if summarise(line) != wanted}
    assert solutions and not failures, json.dumps(failures, indent=1)


def test_each_starter_of_a_class_compiles_and_is_wrong(judge, folder):
    settings = EXERCISES["box"][0] | {"class": "Store"}
    problem = make_problem(folder, settings, [('"" 0 2 add 7 getTotal', "null\n7")])
    starters = {line["file"]: line["code"] for line in judge("starter", "--json", problem).lines}
    assert len(starters) == 8
    assert "public List<List<Integer>> stairs()" in starters["Solution.java"]
    lines = judge.verdicts(problem, *write_files(folder / "starters", starters).iterdir())
    assert [(line["verdict"], line["judge_message"]) for line in lines] == [
        ("WA", "call 2, getTotal(): expected 7, got 0")] * 8


def test_a_classes_tolerance_is_only_for_its_doubles(judge, folder):
    settings = {"class": "Sums", "methods": [{"name": "mean", "output": "double"},
                                             {"name": "total", "output": "long"}]}
    problem = make_problem(folder, settings, [("2 mean total", "0.5\n5000000")])
    source = "class Sums:\n def mean(self): return 0.5000001\n def total(self): return %d\n"
    write_files(folder, {"right.py": source % 5000000, "close.py": source % 5000001})
    right, close = judge.verdicts(problem, folder / "right.py", folder / "close.py")
    assert (right["verdict"], close["verdict"]) == ("AC", "WA")
    assert close["judge_message"] == 'call 2, total: expected "5000000", got "5000001"'


CACHE = {"class": "Cache", "input": [entry("capacity", "int", range=[1, 30])],
         "methods": [{"name": "has", "input": [entry("key", "int", range=[0, 50])],
                      "output": "bool"},
                     {"name": "put", "input": [entry("key", "int", range=[0, 50])]}]}


def test_a_missing_method_is_named_with_its_signature(judge, folder):
    sources = {
        "a.c": ("void *cacheCreate(int n) { return 0; } bool cacheHas(void *c, int k) {}",
                "void cachePut(Cache* obj, int key)"),
        "a.cpp": ("struct Cache { Cache(int n) {} bool has(int k) {} };", "void put(int key)"),
        "a.go": ("type Cache struct{}\nfunc Constructor(n int) Cache {}\n"
                 "func (c *Cache) Has(k int) bool {}", "func (this *Cache) Put(key int)"),
        "a.java": ("class Cache { Cache(int n) {} boolean has(int k) {} }",
                   "public void put(int key)"),
        "a.js": ("function Cache(n) { this.has = (k) => false; }", "put(key)"),
        "a.py": ("class Node:\n def put(s, k): pass\n"
                 "class Cache:\n def __init__(s, n): pass\n def has(s, k): pass",
                 "def put(self, key: int) -> None"),
        "a.rs": ("impl Cache { fn new(n: i32) -> Self {} fn has(&self, k: i32) -> bool {} }",
                 "pub fn put(&mut self, key: i32)"),
        "a.ts": ("class Cache { constructor(n: number) {} has(k: number) {} }",
                 "put(key: number): void"),
    }
    problem = make_problem(folder, CACHE, [("1 1 has 0", "false")])
    files = write_files(folder / "sources", {name: code for name, (code, _) in sources.items()})
    assert [line["message"] for line in judge.verdicts(problem, *sorted(files.iterdir()))] == [
        f"compile error: {name}: Cache has no method named put; expected `{signature}`"
        for name, (_, signature) in sources.items()]


def test_a_node_of_the_authors_may_have_any_constructor(judge, folder):
    settings = {"function": "rest", "input": [entry("head", "ListNode", **NUMBERS)],
                "output": "ListNode"}
    python = "\ndef rest(head): return head.next"
    sources = write_files(folder / "sources", {
        "both.py": "class ListNode:\n def __init__(s, v, n): s.val, s.next = v, n" + python,
        "any.py": "class ListNode:\n def __init__(s, *all): s.val = all[0]" + python,
        "none.py": "class ListNode: pass" + python,
        "none.js": "class ListNode { val = 0; next = null; }\nconst rest = (head) => head.next;",
        "without_val.c": "struct ListNode { int data; struct ListNode *next; };\n"
                         "struct ListNode *rest(struct ListNode *val) { return val->next; }",
        "wrong.py": "def rest(head): return head",
    })
    problem = make_problem(folder, settings, [("3 7 8 9", "2\n8 9")])
    lines = judge.verdicts(problem, *sorted(sources.iterdir()))
    assert [line["verdict"] for line in lines] == ["AC"] * 4 + ["CE", "WA"]
    assert "rest uses a ListNode that has no field named val" in lines[-2]["message"]
    assert lines[-1]["judge_message"] == "expected [8, 9], got [7, 8, 9]"


def explain_variant(judge, folder, settings, solver, right, wrong):
    """The failing input that is shown for the solver with `wrong` in place of `right`."""
    problem = make_problem(folder, settings | {"solver": "solver.c"})
    write_files(problem, {"solver.c": solver})
    write_files(folder, {"wrong.c": solver.replace(right, wrong)})
    shown = judge("explain", "--budget", "60", problem, folder / "wrong.c").stdout
    return shown.partition("It fails on this input:\n")[2].splitlines()


def test_explain_gives_the_shortest_sequence_of_calls(judge, folder):
    solver = (SOLUTIONS / "cache.c").read_text()
    shown = explain_variant(judge, folder, CACHE | {"calls": [1, 2000], "random_tests": 8}, solver,
                            "cachePut(cache, key);", "")
    assert shown[0] == "  calls      Cache(2)"
    assert [line.split("(")[0].strip() for line in shown[1:]] == ["put", "put", "has", "put", "has"]
    assert shown[-1].endswith((")   returned true, but should return false",
                               ")   returned false, but should return true"))


def test_explain_draws_the_smallest_tree(judge, folder):
    settings = {"function": "leaf", "output": "int", "random_tests": 8,
                "input": [entry("root", "TreeNode", length=[0, 500], range=[5, 99])]}
    solver = """int leaf(struct TreeNode *root) {
        if (!root) return 0;
        int left = leaf(root->left), right = leaf(root->right);
        return 1 + (!left || (right && right < left) ? right : left);
    }"""
    assert explain_variant(judge, folder, settings, solver, "!left || ", "") == [
        "  arguments  root = [5, null, 5]",
        "             5─┐",
        "               5",
        "  expected   2",
        "  actual     1"]


def test_a_checker_is_not_given_a_cycle(judge, folder):
    problem = make_problem(folder, *EXERCISES["join"])
    write_files(problem, {"output_validator/check.py": "input_size = int(input())\nexit(42)\n"})
    lines = judge.verdicts(problem, SOLUTIONS / "join" / "join.c")
    assert lines[0]["message"] == "wrong answer on 2: the result has a cycle"
