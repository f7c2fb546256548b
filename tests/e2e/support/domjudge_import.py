"""What DOMjudge 8.3 and 9.0 make of a problem's zip, by the rules of their ImportProblemService."""

import ctypes
import re
import zipfile
from dataclasses import dataclass
from pathlib import PurePosixPath

import yaml

ZIP_CHECKCONS = 4
ZIP_RDONLY = 16
VERDICT_FOLDERS = {"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"}


def is_consistent(path):
    """DOMjudge opens a zip with this check of libzip's."""
    libzip = ctypes.CDLL("libzip.so.4")
    libzip.zip_open.restype = ctypes.c_void_p
    archive = libzip.zip_open(bytes(path), ZIP_CHECKCONS | ZIP_RDONLY, None)
    if archive:
        libzip.zip_discard(ctypes.c_void_p(archive))
    return bool(archive)


@dataclass
class Imported:
    name: str
    seconds: float
    memory_mib: int
    compare_arguments: str
    is_interactive: bool
    validator: dict  # its files, by their bare names
    statement: tuple  # its kind and content
    tests: list  # whether each is a sample, its input and its answer
    submissions: dict  # the expected verdict of each, by its name


def read_validator(files):
    own = [name for name in files if name.startswith("output_validators/") and name[-1] != "/"]
    assert own, "Custom validator specified but not found"
    assert all(name.startswith(own[0].rpartition("/")[0] + "/") for name in own)
    validator = {PurePosixPath(name).name: files[name] for name in own}
    sources = [name for name in validator if re.search(r"\.(c|cpp|cc|C|java|py)$", name)]
    assert {"build", "run"} & set(validator) or len(sources) == 1
    return validator


def read_tests(files):
    """A link is read as its text, and an input without an answer is passed over."""
    return [(kind == "sample", files[stem + ".in"], files[stem + ".ans"])
            for kind in ["sample", "secret"]
            for stem in sorted(name[:-3] for name in files
                               if name.startswith(f"data/{kind}/") and name.endswith(".in"))
            if stem + ".ans" in files]


def read_submissions(files):
    """One of several files is found only by the entry of its folder."""
    paths = [name.split("/") for name in files if name.startswith("submissions/")]
    found = {parts[2]: parts[1] for parts in paths
             if (len(parts) == 3 and parts[2]) or (len(parts) == 4 and not parts[3])}
    assert set(found.values()) <= VERDICT_FOLDERS
    return found


def import_problem(path):
    assert is_consistent(path)
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    metadata = yaml.safe_load(files["problem.yaml"])
    assert metadata.get("type", "pass-fail") == "pass-fail"
    validation = metadata.get("validation")
    is_custom = validation in {"custom", "custom interactive"}
    statements = [(kind, files[f"{folder}problem.{kind}"]) for folder in ["problem_statement/", ""]
                  for kind in ["pdf", "html", "txt"] if f"{folder}problem.{kind}" in files]
    return Imported(
        name=metadata["name"], seconds=float(files.get(".timelimit", 10)),
        memory_mib=metadata["limits"]["memory"],
        compare_arguments=metadata.get("validator_flags", ""),
        is_interactive=validation == "custom interactive",
        validator=read_validator(files) if is_custom else {},
        statement=statements[0] if statements else (), tests=read_tests(files),
        submissions=read_submissions(files))
