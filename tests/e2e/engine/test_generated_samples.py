"""The keys of generators.yaml that say how a sample is shown, and what a test must hold."""

import zipfile

from harness import write_files
from packages import complete, current
from serving import Server, make_contest

GENERATORS = r"""solution: /submissions/accepted/right.py
data:
  sample:
    data:
      - plain: {in: '1', in.statement: one, out: two, in.download: '01'}
      - copied: {copy: own}
      - shown: {in.statement: three, ans.statement: six}
  secret:
    data:
      - fits: {in: '21', match: {in: ['^2', '1$'], ans: '^42$'}}
      - misses: {in: '4', match: '^5$', in.statement: secret, in.download: secret}
"""
FILES = {
    **complete({"problem.yaml": current(seconds=1)["problem.yaml"]}),
    "generators/generators.yaml": GENERATORS,
    "generators/own.in": "2\n", "generators/own.ans.statement": "four\n",
}


def test_verify_warns_of_a_test_that_does_not_match(judge, folder):
    report = judge("verify", write_files(folder / "double", FILES)).stdout
    assert 'generators.yaml:11: the input of secret/5-misses does not match "^5$"' in report
    assert report.count("does not match") == 1


def test_the_page_has_the_listed_forms_of_the_samples(judge, folder):
    files = {f"problems/double/{name}": text for name, text in FILES.items()}
    with Server(judge, make_contest(folder, more={"problems.yaml": "[double]", **files})) as server:
        page = server.host().get("/ui/problems/double")
    assert [(sample["input"], sample["answer"]) for sample in page["samples"]] == [
        ("one\n", "two\n"), ("2\n", "four\n"), ("three\n", "six\n")]
    assert page["attachments"] == ["sample/1-plain.in"]


def test_an_export_has_them_as_files(judge, folder):
    problem = write_files(folder / "double", FILES)
    assert judge("export", problem, "--format", "2025-09", "--out", folder / "out.zip").status == 0
    with zipfile.ZipFile(folder / "out.zip") as exported:
        [name] = [name for name in exported.namelist() if name.endswith("plain.in.statement")]
        assert exported.read(name) == b"one\n"
