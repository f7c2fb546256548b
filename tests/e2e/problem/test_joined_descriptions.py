"""Descriptions with bounds that follow other values, graphs, and tests drawn from them."""

import itertools

import pytest
from harness import write_files

ECHO = "import sys\nprint(len(sys.stdin.read().split()))\n"
NUMS = '{name: nums, type: "int[]", length: [1, 50], range: [-9, 99]}'
K = "{name: k, type: int, range: [1, len(nums)]}"
N = "{name: n, type: int, range: [1, 30]}"
KINDS = ["undirected", "connected", "tree", "directed", "acyclic"]


def graph(kind, more=""):
    length = "" if kind == "tree" else ", length: [0, 60]"
    return f'{{name: edges, type: "int[][]", graph: {kind}, vertices: [1, n]{length}{more}}}'


def described(folder, *entries, **files):
    settings = "solver: solver.py\ninput:\n" + "".join(f"  - {each}\n" for each in entries)
    return write_files(folder / "problem", {"solver.py": ECHO, "judge.yaml": settings, **files})


def drawing(folder, entries, case, bounds=""):
    return described(folder, *entries, **{
        "problem.yaml": "problem_format_version: 2025-09\nname: Drawn\n",
        "generators/generators.yaml":
            f"data:\n  secret:\n    bounds: '{bounds}'\n    data:\n      - a: {case}\n"})


def generated(judge, problem):
    result = judge("gen", problem)
    assert result.status == 0, result.stderr
    return [list(map(int, path.read_text().split()))
            for path in sorted(problem.glob("**/secret/*.in"))]


def reached_from(start, edges):
    reached = {start}
    while new := {end for begin, end in edges if begin in reached} - reached:
        reached |= new
    return reached


def test_random_tests_keep_the_bounds_that_follow_other_values(judge, folder):
    same = '{name: same, type: "int[]", length: len(nums), range: [0, k - 1]}'
    tests = generated(judge, described(folder, NUMS, K, same))
    for length, *rest in tests:
        k, second_length, *items = rest[length:]
        assert 1 <= k <= length == second_length == len(items) and max(items) < k
    assert any(test[0] == test[test[0] + 1] == 50 for test in tests)


@pytest.mark.parametrize("kind", KINDS)
def test_random_graphs_are_of_their_kind(judge, folder, kind):
    tests = generated(judge, described(folder, N, graph(kind, ", weights: [5, 7]")))
    for n, count, *cells in tests:
        edges = list(zip(cells[::3], cells[1::3]))
        both_ways = edges + [edge[::-1] for edge in edges]
        assert len(cells) == 3 * count and set(cells[2::3]) <= {5, 6, 7}
        assert all(a != b and 1 <= min(a, b) and max(a, b) <= n for a, b in edges)
        listed = edges if kind in ("directed", "acyclic") else both_ways
        assert len(set(listed)) == len(listed)
        if kind in ("connected", "tree"):
            assert len(reached_from(1, both_ways)) == n
        if kind == "tree":
            assert count == n - 1
        if kind == "acyclic":
            assert not any(a in reached_from(b, edges) for a, b in edges)
    assert max(test[1] for test in tests) == (29 if kind == "tree" else 60)


@pytest.mark.parametrize("entries, text, words", [
    ([NUMS, K], "2\n5 5\n3\n", "line 3: k must be a whole number from 1 to 2"),
    ([N, graph("undirected")], "2\n1\n1 3\n", "from 1 to 2"),
    ([N, graph("undirected")], "2\n1\n1 1\n", "itself"),
    ([N, graph("undirected")], "2\n2\n1 2\n2 1\n", "twice"),
    ([N, graph("connected")], "3\n1\n1 2\n", "connected"),
    ([N, graph("acyclic")], "2\n2\n1 2\n2 1\n", "cycle"),
])
def test_a_stored_test_that_breaks_a_rule_is_refused(judge, folder, entries, text, words):
    problem = described(folder, *entries, **{"1.in": text, "1.ans": "0\n"})
    result = judge("run", problem, problem / "solver.py")
    assert result.status == 2 and "1.in: " in result.stderr and words in result.stderr


@pytest.mark.parametrize("entries, words", [
    ([K, NUMS], "nums is none"),
    ([NUMS, K.replace("len(nums)", "nums")], "write len(NAME)"),
    ([NUMS, K.replace("[1,", "[2,")], "no k is within its bounds"),
    ([N, graph("connected").replace("[0,", "[n - 1,")], "must be [0, most]"),
    ([N, graph("connected").replace("60", "9")], "up to 29 edges"),
])
def test_a_description_that_cannot_hold_is_refused_with_its_line(judge, folder, entries, words):
    result = judge("gen", described(folder, *entries))
    assert result.status == 2 and "judge.yaml:" in result.stderr and words in result.stderr


def test_a_failing_graph_is_shrunk_with_its_vertices(judge, folder):
    problem = described(folder, N, graph("tree"))
    source = ("import sys\nwords = sys.stdin.read().split()\n"
              "print(len(words) + any(words[2:].count(word) > 2 for word in words[2:]))\n")
    wrong = write_files(folder, {"star.py": source}) / "star.py"
    [line] = judge("explain", "--json", "--budget", 300, problem, wrong).lines
    assert line["explanation"]["counterexample"]["input"].split()[:2] == ["4", "3"]


def test_a_drawn_test_is_as_long_as_its_group_allows_and_follows_its_words(judge, folder):
    case = "{draw: nums=1e1..20 nums.shape=descending nums.last=0 k=3, count: 4}"
    tests = generated(judge, drawing(folder, [NUMS, K], case, "nums.length=1..12"))
    assert len(set(map(tuple, tests))) == 4
    for length, *items, last, k in tests:
        assert (length, last, k) == (12, 0, 3) and set(items) <= set(range(10, 21))
        assert all(a >= b for a, b in itertools.pairwise(items))


@pytest.mark.parametrize("case, bounds, words", [
    ("{draw: nums=1..100}", "", "within -9..99"),
    ("{draw: nums.length=13}", "nums.length=1..12", "within 1..12"),
    ("{draw: num=1}", "", "no entry of that name"),
    ("{draw: nums.shape=star}", "", "ascending, descending"),
    ("{draw: nums.length=2 k=9}", "", "narrow the earlier inputs too"),
    ("{in: '2 1 1 1'}", "k=3..9", "from 3 to 9"),
    ("{in: '2 1 1 1', bounds: k=1}", "nums.length=1", "the length of nums"),
    ("{draw: big}", "", "write any, small"),
    ("{draw: nums.first=100}", "", "from -9 to 99"),
    ("{draw: any, in: '1 1 1'}", "", "cannot have generate, copy or in"),
    ("{in: '3 1 1 1 1'}", "nums.length=1..2", "from 1 to 2"),
])
def test_a_test_outside_its_bounds_is_refused_with_its_line(judge, folder, case, bounds, words):
    result = judge("gen", drawing(folder, [NUMS, K], case, bounds))
    assert result.status == 2 and "generators.yaml:5" in result.stderr and words in result.stderr


def test_an_included_test_must_keep_the_bounds_of_both_groups(judge, folder):
    problem = drawing(folder, [NUMS], "")
    recipes = ("data:\n  secret:\n    data:\n      a: {data: [long: {draw: nums.length=9}]}\n"
               "      b: {bounds: nums.length=1..MOST, include: [long]}\n")
    for most, status in [("9", 0), ("8", 2)]:
        write_files(problem, {"generators/generators.yaml": recipes.replace("MOST", most)})
        result = judge("gen", problem)
        assert result.status == status, result.stderr
    assert "a group that includes it" in result.stderr


@pytest.mark.parametrize("word, size", [
    ("length", [2, 2]), ("rows", [2, 5]), ("columns", [5, 2])])
def test_a_grid_is_narrowed_on_both_sides_or_on_one(judge, folder, word, size):
    grid = '{name: g, type: "int[][]", length: [1, 5], range: [0, 9]}'
    [test] = generated(judge, drawing(folder, [grid], f"{{draw: g.{word}=2}}"))
    assert test[:2] == size


def test_generators_are_not_passed_over_for_want_of_a_problem_yaml(judge, folder):
    problem = drawing(folder, [NUMS], "{draw: any}")
    (problem / "problem.yaml").unlink()
    result = judge("gen", problem)
    assert result.status == 2 and "add a problem.yaml" in result.stderr


def test_a_drawn_string_can_be_sorted(judge, folder):
    word = "{name: s, type: string, length: [1, 50]}"
    problem = drawing(folder, [word], "{draw: s=abc s.shape=descending}")
    assert judge("gen", problem).status == 0
    [path] = problem.glob("**/secret/*.in")
    assert [letter for letter, _ in itertools.groupby(path.read_text())] == list("cba\n")


def test_arrays_of_one_length_lose_their_items_together(judge, folder):
    entries = ['{name: a, type: "int[]", length: [1, 40], range: [0, 9]}',
               '{name: b, type: "int[]", length: len(a), range: [0, 9]}']
    source = ("import sys\nwords = sys.stdin.read().split()\nhalf = len(words) // 2\n"
              "print(len(words) + (('7', '3') in zip(words[1:half], words[half + 1:])))\n")
    wrong = write_files(folder, {"pair.py": source}) / "pair.py"
    [line] = judge("explain", "--json", "--budget", 300, described(folder, *entries), wrong).lines
    assert line["explanation"]["counterexample"]["input"].split() == ["1", "7", "1", "3"]


@pytest.mark.parametrize("kind", KINDS)
def test_a_random_test_is_the_longest_path_with_the_greatest_weights(judge, folder, kind):
    tests = generated(judge, described(folder, N, graph(kind, ", weights: [1, 999]")))
    path = [cell for vertex in range(1, 30) for cell in (vertex, vertex + 1, 999)]
    assert [30, 29, *path] in map(list, tests)


def test_a_length_is_followed_through_another_array(judge, folder):
    entries = [N, '{name: a, type: "int[]", length: n, range: [0, 9]}',
               '{name: b, type: "int[]", length: len(a), range: [0, 9]}']
    source = ("import sys\nwords = sys.stdin.read().split()\nn = int(words[0])\n"
              "print(len(words) + (('7', '3') in zip(words[2:n + 2], words[n + 3:])))\n")
    wrong = write_files(folder, {"pair.py": source}) / "pair.py"
    [line] = judge("explain", "--json", "--budget", 300, described(folder, *entries), wrong).lines
    assert line["explanation"]["counterexample"]["input"].split() == ["1", "1", "7", "1", "3"]


def test_a_stored_test_cannot_pass_by_the_bounds_of_its_group(judge, folder):
    problem = drawing(folder, [NUMS], "{in: '1 1'}", "nums.length=1..2")
    write_files(problem, {"data/secret/big.in": "3\n1 2 3\n", "data/secret/big.ans": "4\n"})
    result = judge("run", problem, problem / "solver.py")
    assert result.status == 2 and "secret/big" in result.stderr and "copy" in result.stderr
