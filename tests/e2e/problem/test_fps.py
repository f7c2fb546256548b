"""FreeProblemSet XML, as HUSTOJ exports it."""

import pytest

from harness import write_files
from other_systems import SUM, refusal, replying, results

TESTS = """<sample_input>1 10</sample_input><sample_output>11</sample_output>
<test_input name="a">2 10</test_input><test_input name="b"><![CDATA[3 10
]]></test_input><test_output name="b">13</test_output><test_output name="a">12</test_output>"""

CHECKER = """#include <stdio.h>
int main(int count, char **paths) {
    int answer = 0, output = 0;
    fscanf(fopen(paths[ANSWER], "r"), "%d", &answer);
    fscanf(fopen(paths[OUTPUT], "r"), "%d", &output);
    return output >= answer ? 0 : 1;
}"""


def item(title="Sum", tests=TESTS, more=""):
    return f"""<item><title>{title}</title><time_limit unit="ms">1500</time_limit>
<memory_limit unit="mb">128</memory_limit><description>&lt;p>Add them.&lt;/p></description>
{tests}{more}</item>"""


def fps_file(folder, *items):
    text = ('<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE fps PUBLIC "-//fps" "fps.dtd">\n'
            f'<fps version="1.4">{"".join(items)}</fps>\n')
    return write_files(folder, {"set.xml": text}) / "set.xml"


def test_a_problem_is_chosen_by_its_number_or_title(judge, folder):
    path = fps_file(folder, item("First", TESTS.replace(">11<", ">0<")), item("Two Sums"))
    assert "holds several problems" in refusal(judge, path, folder)
    for choice in ["2", "two"]:
        line = judge.verdict(f"{path}:{choice}", replying(folder))
        assert (line["problem"], results(line)) == ("two-sums", ("AC", 100, ["AC"] * 3))
    assert (line["limits"]["cpu_ms"], line["limits"]["memory_kib"]) == (1500, 128 * 1024)
    assert judge.verdict(f"{path}:1", folder / "try.py")["verdict"] == "WA"


def test_verify_judges_the_solutions_of_every_problem(judge, folder):
    path = fps_file(folder, *(item(more=f'<solution language="Python">{source}</solution>')
                              for source in [SUM, "print(11)"]))
    assert "1 of 2 packages pass; 1 of 2 submissions as expected" in judge("verify", path).stdout


def test_spacing_counts_except_at_the_ends_of_lines(judge, folder):
    replies = {0: "a b  \nc\n\n", 1: "a\tb\r\nc", 2: "a  b\nc", 3: "a b\n\nc", 4: " a b\nc",
               5: "a b\nC", 6: "a b"}
    tests = "".join(f"<test_input>{number} 0</test_input><test_output>a b\nc</test_output>"
                    for number in replies)
    line = judge.verdict(fps_file(folder, item(tests=tests)), replying(folder, replies), "--all")
    assert results(line)[2] == ["AC", "AC", "WA", "WA", "WA", "WA", "WA"]


@pytest.mark.parametrize("kind, source", [
    ("spj", f"#define ANSWER 2\n#define OUTPUT 3\n{CHECKER}"),
    ("tpj", f'#include "testlib.h"\n{CHECKER}'),
], ids=["spj", "tpj"])
def test_a_special_judge_decides_by_its_status(judge, folder, kind, source):
    write_files(folder, {"testlib.h": "#define ANSWER 3\n#define OUTPUT 2\n"})
    path = fps_file(folder, item(more=f'<{kind} language="C"><![CDATA[{source}]]></{kind}>'))
    lines = judge.verdicts(path, replying(folder, {2: 99}), replying(folder, {2: 1}, "1.py"))
    assert [line["verdict"] for line in lines] == ["AC", "WA"]


@pytest.mark.parametrize("tests, more, complaint", [
    (TESTS, '<append language="C">int main() {}</append>', "<append> puts code after"),
    (TESTS, '<spj language="Text">1</spj>', "only in C or C++, not in Text"),
    (TESTS, "<test_input>4</test_input>", "there are 3 of <test_input>, but 2 of <test_output>"),
    ("<sample_input>1</sample_input>", "<remote_oj>other</remote_oj>", "kept by another site"),
    ("", "", "this problem has no tests"),
])
def test_what_cannot_be_honoured_is_named(judge, folder, tests, more, complaint):
    assert complaint in refusal(judge, fps_file(folder, item(tests=tests, more=more)), folder)


def test_a_test_that_is_not_utf_8_is_not_taken_as_empty(judge, folder):
    tests = "<test_input>1 2</test_input><test_output><![CDATA[café]]></test_output>"
    path = fps_file(folder, item(tests=tests))
    path.write_bytes(path.read_text().encode("latin-1"))
    assert "set.xml:5: is not UTF-8" in refusal(judge, path, folder)
