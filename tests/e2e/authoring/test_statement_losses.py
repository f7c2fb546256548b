"""What a page cannot show of a statement is told to its author and to a contest's host."""

from harness import write_files
from packages import cases, complete, current
from serving import Server, make_contest

STATEMENT = r"""\problemname{Double}
% Not \SI nor \ref{gone}, and not \begin{tikzpicture}.
\noindent 5\% of \SI{3}{m}, as in \ref{gone} and \ref{shown}.
\begin{figure}\centering\includegraphics{shown}\caption{Shown}\label{shown}\end{figure}
\includegraphics{plot}
\illustration{.3}{no such.png}{Lost}
\input{drawing}
"""
FILES = {
    **complete({**current(seconds=1), **cases("secret", 2)}),
    "statement/problem.en.tex": STATEMENT, "statement/shown.png": "", "statement/plot.pdf": "",
    "statement/drawing.tex": "\n\\begin{tikzpicture}\\draw;\\end{tikzpicture}\n",
}
LOSSES = [
    r"problem.en.tex:3: \SI is unknown, so the page has only the text after it",
    r"problem.en.tex:3: \ref{gone} names no figure or table, so the page has ?? for it",
    r"drawing.tex:2: \begin{tikzpicture} is left out of the page; include it as a picture",
    "problem.en.tex:5: plot is only a link on the page; save it as PNG or SVG",
    "problem.en.tex:6: no such.png is not in the statement's folder, so it is not shown",
]


def warnings(judge, problem):
    lines = judge("verify", problem).stdout.splitlines()
    return [line.split(f"{problem.name}: ")[-1] for line in lines if "warning:" in line]


def test_verify_names_each_loss_with_its_line(judge, folder):
    assert warnings(judge, write_files(folder / "double", FILES)) == LOSSES


def test_verify_names_a_remote_picture_and_a_statement_in_html(judge, folder):
    plain = {"1.in": "1\n", "1.ans": "2\n"}
    remote = write_files(folder / "one", {**plain, "problem.md": "\n![](https://a.example/b.png)"})
    assert "problem.md:2: https://a.example/b.png is on another site, so it is not shown" in (
        warnings(judge, remote))
    assert "problem.html: a page cannot show HTML; add Markdown or a PDF" in warnings(
        judge, write_files(folder / "two", {**plain, "problem.html": "<p>Double it."}))


def test_the_host_is_warned(judge, folder):
    files = {f"problems/double/{name}": text for name, text in FILES.items()}
    with Server(judge, make_contest(folder, more={"problems.yaml": "[double]", **files})) as server:
        assert [loss for loss in LOSSES if loss not in server.stderr] == []
        shown = server.host().post("/ui/host/reload", problem="double")["warnings"]
    assert [warning.split("double: ")[-1] for warning in shown] == LOSSES
