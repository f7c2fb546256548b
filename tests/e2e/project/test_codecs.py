"""No member of a problem can stay out of its hash, nor one of a verdict out of the codec.

A new member fails here until it is in its structure's table of fields, or below with a reason.
"""

import re

import pytest

from harness import REPOSITORY

FOR_MESSAGES = "only names something in messages"
FOR_AUTHORS = "only for making or checking the problem"
FOR_READERS = "only decides what people are shown"
READ_BY_CONTENT = "its content is listed"
FOLLOWS = "follows from what is listed"
USERS_CODE = {"templates", "drivers", "harnesses", "repairs"}

LEFT_OUT = {
    "Problem": {
        FOR_MESSAGES: "name folder shown_folder data_folder from_archive warnings "
                      "printed_warnings unchecked suite.origin",
        FOR_AUTHORS: "solver constants input_validators examples_folder examples format "
                     "limits.source limits.accepted_margin limits.resolution_seconds "
                     "limits.untimed suite.solver suite.skipped",
        FOR_READERS: "reveal course.shares_marks listed_sample_files",
        "the loader's input": "metadata settings documents",
        FOLLOWS: "tests groups snapshot",
    },
    "Test": {
        READ_BY_CONTENT: "input_path answer_path files_folder files",
        FOR_AUTHORS: "listed_place recipe files_of input_validator_flags unit.place",
        FOR_READERS: "description hint full_feedback unit.title unit.withheld",
        FOLLOWS: "group index compare.ignore case_settings",
        "listed beside the table": "original",
    },
    "Group": {FOLLOWS: "parent first end", "listed beside the table": "members scoring.required"},
    "ExpectedFile": {READ_BY_CONTENT: "path"},
    "Tool": {FOR_MESSAGES: "path", FOR_AUTHORS: "solves", FOLLOWS: "program"},
    "LanguageFlags": {FOR_MESSAGES: "origin"},
    "Description": {FOLLOWS: "owner is_constructor"},
    "Parameter": {FOLLOWS: "class length_links.least.extreme length_links.most.extreme "
                           "range_links.least.extreme range_links.most.extreme",
                  FOR_AUTHORS: "shape"},
    "JobOptions": {"listed beside the table": "language"},
    "Verdict": {"given to the decoder": "problem submission",
                "listed beside the table": "language"},
    "Outcome": {},
    "StoredTestVerdict": {},
}

# Structures with pointers, and the twins with indices or names that are stored for them.
STORED_AS = {"TestVerdict": ("StoredTestVerdict", {"outcome"}),
             "GroupVerdict": ("StoredGroupVerdict", set())}


def read_source():
    paths = [*REPOSITORY.glob("judge/**/*.[ch]"), *REPOSITORY.glob("sandbox/**/*.h")]
    own = [path for path in paths if not USERS_CODE & set(path.parts)]
    return re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in own), flags=re.S)


def members_of(source, name):
    """Each member's type, by its name."""
    [body] = (re.findall(rf"typedef struct (?:\w+ )?{{([^{{}}]*)}} {name};", source)
              or re.findall(rf"^struct {name} {{([^{{}}]*)}};", source, flags=re.M))
    found = [re.fullmatch(r"\s*(.*?)\s*(\w+)(?:\[\w*\])?\s*", declaration, flags=re.S)
             for declaration in body.split(";")[:-1]]
    assert not any("," in each[1] for each in found), f"{name}: declare one member at a time"
    return {each[2]: each[1] for each in found}


def flatten(source, name, known, prefix=""):
    """The paths of its members, going into each structure of which `known` has a part."""
    for member, type_name in members_of(source, name).items():
        path = prefix + member
        if any(each.startswith(path + ".") for each in known):
            yield from flatten(source, type_name, known, path + ".")
        else:
            yield path


def unaccounted(source, name):
    """Members that are neither listed nor left out, and names of either kind that are no member."""
    listed = set(re.findall(rf"\bFIELD\w*\({name}, ([\w.]+)", source))
    left_out = set(" ".join(LEFT_OUT[name].values()).split())
    assert listed and not listed & left_out
    return set(flatten(source, name, listed)) ^ (listed | left_out)


@pytest.fixture(scope="module")
def source():
    return read_source()


@pytest.mark.parametrize("name", LEFT_OUT)
def test_each_member_is_listed_or_has_a_reason_not_to_be(source, name):
    assert unaccounted(source, name) == set()


@pytest.mark.parametrize("name", STORED_AS)
def test_a_stored_form_has_each_member(source, name):
    stored, implied = STORED_AS[name]
    assert members_of(source, name).keys() == members_of(source, stored).keys() | implied


@pytest.mark.parametrize("structure, owner, path", [
    ("Problem", "Problem", "is_new"), ("ProblemLimits", "Problem", "limits.is_new"),
    ("CompareOptions", "Test", "compare.is_new"), ("Limits", "Verdict", "limits.is_new"),
])
def test_a_new_setting_is_noticed(source, structure, owner, path):
    changed = source.replace(f"}} {structure};", f"bool is_new;}} {structure};")
    assert unaccounted(changed, owner) == {path}
