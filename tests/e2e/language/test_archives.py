"""Submissions of several files: folders and archives, tidy, untidy and unacceptable."""

import gzip
import io
import stat
import tarfile
import zipfile

import pytest

from harness import PROGRAMS, write_files

MIB = 1 << 20
PROJECTS = {path.parent.name: path for path in sorted(PROGRAMS.glob("languages/*/project"))}
C = (PROGRAMS / "languages/c/ac.c").read_bytes()
PYTHON = (PROGRAMS / "languages/python/ac.py").read_bytes()
JAVA = (PROGRAMS / "languages/java/ac.java").read_bytes()
JUNK = dict.fromkeys(["__MACOSX/work/._sol.c", "work/._sol.c", "work/.DS_Store", "work/sol.c~",
                      "work/.git/hooks/x.py", "work/venv/lib/x.py"], b"\0\5\26\7")


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tar_of(files, compression="gz", **attributes):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            for attribute, value in attributes.items():
                setattr(entry, attribute, value)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def zip_link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def padded_tar(mib, **attributes):
    """Hidden files, which are skipped but have to be unpacked. Gzip members may be joined."""
    entry = tarfile.TarInfo(".padding")
    for attribute, value in attributes.items():
        setattr(entry, attribute, value)
    return gzip.compress(entry.tobuf() + bytes(entry.size)) * mib + tar_of({"main.c": C})


def files_of(project):
    return {f"week 1/{path.relative_to(project)}": path.read_bytes()
            for path in project.rglob("*") if path.is_file()}


ACCEPTED = {
    **{f"{name}.zip": zip_of(files_of(project)) for name, project in PROJECTS.items()},
    **{f"c.tar.{kind}": tar_of(files_of(PROJECTS["c"]), kind) for kind in ["gz", "xz", "bz2"]},
    "junk.zip": zip_of({**JUNK, "work/sol.c": C, "work/a.out": b"\x7fELF", "work/notes.pdf": b"%"}),
    "nested.ZIP": zip_of({"hand-in/final.zip": zip_of({"a/b/sol.c": C}), "README": "Hello"}),
    "backslashes.zip": zip_of({"work\\main.py": "import lib.sum", "work\\lib\\sum.py": PYTHON}),
    "accents.zip": zip_of({"Übung/lösung.py": "import größe", "Übung/größe.py": PYTHON}),
    "old-accents.zip": zip_of({"l?sung.c": C, "more.c": "int x;"}).replace(b"l?sung", b"l\x94sung"),
    "main-decides.zip": zip_of({"main.c": C, "make_tests.py": "print(1)"}),
    "main-first.zip": zip_of({"main.py": PYTHON, "scratch.py": "print(0)"}),
    "solution-next.zip": zip_of({"solution.py": PYTHON, "scratch.py": "print(0)"}),
    "dashes.zip": zip_of({"-a.js": "console.log(require('./b'))", "b.js": "module.exports = 3"}),
    "modules.zip": zip_of({"package.json": '{"type": "module"}', "b.js": "export default 3",
                           "a.js": "import b from './b.js'; console.log(b)"}),
    "stale-class.zip": zip_of({"Main.java": JAVA, "Main.class": b"\xca\xfe", "Old.class": b""}),
}

COMPILE_ERRORS = {
    "in-the-way.zip": (zip_of({"a.py": PYTHON, "submission.py/x.txt": ""}), "rename it"),
}

REFUSED = {
    "no-entry.zip": (zip_of({"a.py": PYTHON, "b.py": PYTHON}), "whether a.py or b.py"),
    "same-class.zip": (zip_of({"A.java": JAVA, "B.java": JAVA}), "whether A.java or B.java"),
    "parent.zip": (zip_of({"../escaped.c": C}), "leads out of the archive"),
    "absolute.tgz": (tar_of({"/main.c": C}), "leads out of the archive"),
    "link.zip": (zip_of({zip_link("main.c"): "sum/1.ans"}), "is a link"),
    "hard-link.tgz": (tar_of({"main.c": b""}, type=tarfile.LNKTYPE, linkname="x"), "is a link"),
    "fifo.tgz": (tar_of({"main.c": b""}, type=tarfile.FIFOTYPE), "special file"),
    "big-file.zip": (zip_of({"main.c": C, "data": bytes(33 * MIB)}), "limit of 32"),
    "big-files.zip": (zip_of(dict.fromkeys("abc", bytes(11 * MIB))), "32 MiB in all"),
    "big-source.zip": (zip_of({"main.c": C + b" " * 4 * MIB}), "limit of 4 MiB"),
    "expands.tgz": (padded_tar(10_000, size=MIB), "limit of 256"),
    "expands-in-headers.tgz": (padded_tar(10_000, pax_headers={"comment": "x" * 900_000}),
                               "limit of 256"),
    "expands-in-parts.zip": (zip_of({f"{part}.tgz": padded_tar(140, size=MIB) for part in "abc"}),
                             "256 MiB in all"),
    "many-files.zip": (zip_of({f"{index}.c": "" for index in range(1001)}), "1000 files"),
    "deep.zip": (zip_of({"main.c": C, "d/" * 400 + "x": ""}), "24 folders deep"),
    "deep-archives.zip": (zip_of({"2.zip": zip_of({"3.zip": zip_of({"4.zip": zip_of({})})})}),
                          "more than 3 deep"),
    "file-and-folder.zip": (zip_of({"a": "", "a/main.c": C}), "both a file and a folder"),
    "cut-short.zip": (zip_of({"main.c": C})[:60], "cannot be read"),
    "not-an-archive.zip": (C, "cannot be read"),
    "only-junk.zip": (zip_of(JUNK), "holds no files"),
    "two-languages.zip": (zip_of({"a.c": C, "b.py": PYTHON}), "different languages"),
}

REFUSED_ON_DISK = {"linked": "is a link", "huge.zip": "64", "huge.c": "32", "absent.c": "No such"}


@pytest.fixture(scope="module")
def home(temp_root):
    folder = write_files(temp_root / "archives", {
        "sum/1.in": "1 2\n", "sum/1.ans": "3\n", "linked/main.c": C, **ACCEPTED,
        **{name: content for name, (content, _) in {**COMPILE_ERRORS, **REFUSED}.items()}})
    (folder / "linked/answer.txt").symlink_to("../sum/1.ans")
    for name in ["huge.zip", "huge.c"]:
        with open(folder / name, "wb") as sparse:
            sparse.truncate(100_000 * MIB)
    return folder


@pytest.fixture(scope="module")
def lines(judge, home):
    names = [*REFUSED, *REFUSED_ON_DISK, *COMPILE_ERRORS, *ACCEPTED, *PROJECTS.values()]
    result = judge("run", "--json", "sum", "--time-limit", 20, *names, cwd=home)
    assert result.status == 2
    assert [line["submission"] for line in result.lines] == [str(name) for name in names]
    return dict(zip(names, result.lines))


@pytest.mark.parametrize("name", PROJECTS)
def test_a_folder_of_modules_is_built_and_run(lines, name):
    line = lines[PROJECTS[name]]
    assert line.get("verdict") == "AC", line


@pytest.mark.parametrize("name", ACCEPTED)
def test_the_program_in_an_archive_is_found(lines, name):
    assert lines[name].get("verdict") == "AC", lines[name]


@pytest.mark.parametrize("name", COMPILE_ERRORS)
def test_is_a_compile_error_that_says_why(lines, name):
    assert lines[name].get("verdict") == "CE", lines[name]
    assert COMPILE_ERRORS[name][1] in lines[name]["message"]


@pytest.mark.parametrize("name", [*REFUSED, *REFUSED_ON_DISK])
def test_is_refused_by_name_with_the_cause(lines, name):
    assert lines[name]["type"] == "error", lines[name]
    assert name in lines[name]["message"]
    cause = REFUSED[name][1] if name in REFUSED else REFUSED_ON_DISK[name]
    assert cause in lines[name]["message"]
