"""Drawings in TikZ, figures and statements in PDF, and statements in HTML, on a problem's page."""

import itertools
import shutil
import subprocess
import zipfile

import pytest

from harness import write_files
from packages import cases, complete, current
from serving import MARKER, Server, make_contest

pytestmark = pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("pdftocairo")),
                                reason="pdflatex or pdftocairo is not installed")

WINDOWS = itertools.count()
TEST = {"1.in": "1\n", "1.ans": "1\n"}
# Its square is two inches wide, which is 192 dots, and has a margin.
DRAWING = r"""\newcommand{\side}{2in}\tikzset{box/.style={fill=red}}\def\x{no}
Before
\begin{tikzpicture}\foreach \x in {1,2} \path[box] (0,0) rectangle (\side,\x/2); % a comment
\end{tikzpicture}
"""


def make_pdf(folder, pages):
    """Each page is one inch square."""
    source = r"\pdfpagewidth=1in \pdfpageheight=1in " + r"\shipout\hbox{}" * pages + r"\bye"
    subprocess.run(["pdftex", "-jobname=made", source], cwd=folder, check=True, capture_output=True)
    return (folder / "made.pdf").read_bytes()


@pytest.fixture(scope="module")
def server(judge, temp_root):
    folder = temp_root / "pictures"
    folder.mkdir()
    statements = {
        "drawn": {"problem.tex": DRAWING},
        "figure": {"problem.tex": r"\includegraphics{plot}", "plot.pdf": make_pdf(folder, 1)},
        "paper": {"problem.pdf": make_pdf(folder, 2)},
        "html": {"problem.html": "<h1>Sum</h1><script>document.title = 'ran'</script>"
                                 "<table><tr><td>n<td>\\(10^9\\)</table>"},
    }
    files = {"problems.yaml": f"[{', '.join(statements)}]"}
    for problem, statement in statements.items():
        files |= {f"problems/{problem}/{name}": text for name, text in TEST.items()}
        files |= {f"problems/{problem}/statement/{name}": text for name, text in statement.items()}
    with Server(judge, make_contest(folder, more=files)) as running:
        yield running


@pytest.fixture
def host(visit, server):
    window = visit(f"pictures{next(WINDOWS)}", server)
    window.log_in(server.username, server.password)
    return window


def picture_widths(window, problem):
    window.go(f"problems/{problem}")
    window.find(".statement-text img")
    return window.page.execute_script("""
        const pictures = [...document.querySelectorAll(".statement-text img")];
        return Promise.all(pictures.map((each) => each.decode().then(() => each.naturalWidth)));""")


def test_a_drawing_is_shown_at_its_size(host, server):
    [width] = picture_widths(host, "drawn")
    assert 192 <= width <= 200 and "is not shown" not in server.stderr


def test_a_figure_in_pdf_is_shown_at_its_size(host):
    assert picture_widths(host, "figure") == [96]


def test_each_page_of_a_statement_in_pdf_is_shown(host):
    assert len(picture_widths(host, "paper")) == 2
    host.find("a", "Open the PDF")


def test_a_statement_in_html_is_shown_without_its_script(host):
    host.go("problems/html")
    host.find(".statement-text table .katex")
    host.sees(".statement", "Sum")
    assert "ran" not in host.page.title + host.texts(".statement-text")[0]


def package(folder, statement):
    files = complete({**current(seconds=1), **cases("secret", 2)})
    return write_files(folder / "double", {**files, **{
        f"statement/{name}": text for name, text in statement.items()}})


def test_what_cannot_be_drawn_is_named_with_its_line_and_cause(judge, folder):
    broken = DRAWING + "\\begin{tikzpicture}\n\\nosuch\\end{tikzpicture}\n\\includegraphics{a.pdf}"
    report = judge("verify", package(folder, {"problem.en.tex": broken, "a.pdf": "text"})).stdout
    assert (r"problem.en.tex:5: \begin{tikzpicture} is not shown: pdflatex says: "
            r"Undefined control sequence. At: \nosuch") in report
    assert "problem.en.tex:7: a.pdf is not shown: pdftocairo says: " in report
    assert report.count("is not shown") == 2


def test_a_drawing_reads_no_file_outside_its_statement(judge, folder):
    secret = write_files(folder, {"secret.tex": MARKER}) / "secret.tex"
    drawing = r"\begin{tikzpicture}\node{\input{%s}};\end{tikzpicture}" % secret
    report = judge("verify", package(folder, {"problem.en.tex": drawing})).stdout
    assert "is not shown: pdflatex says: LaTeX Error: File" in report
    inside = {"problem.en.tex": drawing.replace(str(secret), "label"), "label.tex": MARKER}
    assert "is not shown" not in judge("verify", package(folder, inside)).stdout


def test_a_page_for_domjudge_holds_the_drawing(judge, folder):
    problem = package(folder, {"problem.en.tex": DRAWING})
    assert judge("export", problem, "--format", "domjudge", "--out", folder / "out.zip").status == 0
    with zipfile.ZipFile(folder / "out.zip") as exported:
        assert b'<img src="data:image/svg+xml;base64,' in exported.read("problem.html")
