"""What a problem's page must tell a team, and the server its host."""

from serving import Server, make_contest, program

FILES = {
    "problems.yaml": "[first, open]",
    "problems/first/judge.yaml": "input_file: cow.in\noutput_file: cow.out\n",
    "problems/first/problem.html": "<h1>#1. Cows &amp; more</h1><p>Count them.",
    "problems/open/sample.in": "1\n", "problems/open/sample.ans": "1\n",
    "problems/open/problem.md":
        "<!-- use a\n\nheap -->\n\n| a | b |\n|-|-|\n| $|x|$ | `<!--c-->` |",
    "problems/open/editorial.tex": r"\one \two",
}


def test_notes(judge, folder):
    with Server(judge, make_contest(folder, more=FILES)) as server:
        host = server.host()
        first, second = [host.get(f"/ui/problems/{name}") for name in ["first", "open"]]
        trial = host.post("/ui/trials", **program("print(input())"))
        warnings = server.stderr
    assert (first["name"], first["input_file"], first["output_file"]) == (
        "#1. Cows & more", "cow.in", "cow.out")
    assert "the input is in the file cow.in" in str(trial)
    page = second["statement"]["html"]
    assert "heap" not in page and r"\vert{}x\vert{}" in page and "&lt;!--c--&gt;" in page
    assert "open: has no secret tests" in warnings and "first: has no secret" not in warnings
    assert r"editorial.tex:1: \one is unknown" in warnings and "has 1 more" in warnings
