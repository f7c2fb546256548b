"""What a page cannot show of a statement is told to its author and to a contest's host."""

from harness import write_files
from packages import cases, complete, current
from serving import Server, make_contest

STATEMENT = r"""\problemname{Double}
% Not \todo nor \ref{gone}, and not \begin{tikzpicture}.
\noindent 5\% of \todo{\SI{3}{m}}, as in \ref{gone} and \ref{shown}.
\begin{figure}\centering\includegraphics{shown}\caption{Shown}\label{shown}\end{figure}
\includegraphics[angle=90]{plot.eps}
\illustration{.3}{no such.png}{Lost}
\input{part} \input{absent}
$\frac{\alpha}{\nosuch 2} \begin{cases} 1 \\ x \end{cases}$
"""
FILES = {
    **complete({**current(seconds=1), **cases("secret", 2)}),
    "statement/problem.en.tex": STATEMENT, "statement/shown.png": "", "statement/plot.eps": "",
    "statement/part.tex": "\n\\begin{algorithm}\\textcolor{red}{Stop}\\end{algorithm}\n",
}
LOSSES = [
    "problem.en.tex:7: absent is not in the statement's folder, so it is left out",
    r"problem.en.tex:3: \todo is unknown, so the page has only the text after it",
    r"problem.en.tex:3: \ref{gone} names no figure or table, so the page has ?? for it",
    "problem.en.tex:5: angle=90 is not applied to the picture; edit the file instead",
    r"part.tex:2: \begin{algorithm} is unknown, so the page has only the text in it",
    r"part.tex:2: \textcolor is not applied, so the page has no colour there",
    "problem.en.tex:5: plot.eps is only a link on the page; save it as PNG, SVG or PDF",
    "problem.en.tex:6: no such.png is not in the statement's folder, so it is not shown",
    r"problem.en.tex:8: \nosuch is unknown in maths, so the page shows it as it is typed",
]


def warnings(judge, problem):
    lines = judge("verify", problem).stdout.splitlines()
    return [line.split(f"{problem.name}: ")[-1] for line in lines if "warning:" in line]


def test_verify_names_each_loss_with_its_line(judge, folder):
    assert warnings(judge, write_files(folder / "double", FILES)) == LOSSES


def test_verify_names_a_remote_picture_and_what_html_loses(judge, folder):
    plain = {"1.in": "1\n", "1.ans": "2\n"}
    remote = write_files(folder / "one", {**plain, "problem.md": "\n![](https://a.example/b.png)"})
    assert "problem.md:2: https://a.example/b.png is on another site, so it is not shown" in (
        warnings(judge, remote))
    film = write_files(folder / "two", {**plain, "problem.html": "<p>See:\n<video src=a></video>"})
    assert "problem.html:2: <video … > is left out of the page" in warnings(judge, film)
    (film / "problem.html").write_bytes("<p>Café".encode("latin-1"))
    assert "problem.html is not shown: save it as UTF-8" in warnings(judge, film)


def test_the_host_is_warned(judge, folder):
    files = {f"problems/double/{name}": text for name, text in FILES.items()}
    with Server(judge, make_contest(folder, more={"problems.yaml": "[double]", **files})) as server:
        assert [loss for loss in LOSSES if loss not in server.stderr] == []
        shown = server.host().post("/ui/host/reload", problem="double")["warnings"]
    assert [warning.split("double: ")[-1] for warning in shown] == LOSSES
