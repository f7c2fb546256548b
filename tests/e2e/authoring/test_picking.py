"""`judge problems`, and picking a contest's problems from them."""

import pytest
import yaml
from harness import REPOSITORY


def listed(judge, *flags):
    return {line["id"]: line for line in judge("problems", "--json", *flags).lines}


def picked(judge, path, *flags):
    result = judge("new", "contest", path, *flags)
    assert result.status == 0, result.stderr
    return [each["id"] for each in yaml.safe_load((path / "problems.yaml").read_text())]


def test_every_bundled_problem_is_listed_with_a_difficulty_and_topics(judge):
    problems = listed(judge)
    assert set(problems) == {path.parent.name for path in REPOSITORY.glob("problems/*/judge.yaml")}
    assert {each["difficulty"] for each in problems.values()} == {1, 2, 3, 4, 5}
    assert all(each["topics"] and each["name"] for each in problems.values())


def test_the_list_is_filtered(judge):
    topics = "Trees, geometry, data structures"
    assert list(listed(judge, "--difficulty", "3-4", "--topic", topics)) == [
        "best-path-sum", "tree-diameter", "hull-area", "running-median"]


def test_a_pick_goes_from_easy_to_hard_with_no_topic_twice(judge, folder):
    problems = [listed(judge)[name] for name in picked(judge, folder / "cup", "--pick", 5)]
    assert [each["difficulty"] for each in problems] == [1, 2, 3, 4, 5]
    assert len({each["topics"][0] for each in problems}) == 5


def test_a_season_uses_each_problem_once(judge, folder):
    season = [name for week in range(6) for name in picked(judge, folder / f"{week}", "--pick", 4)]
    assert sorted(season) == sorted(listed(judge))
    result = judge("new", "contest", folder / "more", "--pick", 1)
    assert result.status == 2 and "unused" in result.stderr and not (folder / "more").exists()


@pytest.mark.parametrize("kind, flags, words", [
    ("contest", ["--difficulty", "4-2"], "a range such as 1-3"),
    ("contest", ["--topic", "grafs"], "geometry, graphs"),
    ("contest", ["--pick", "27"], "26"),
    ("problem", ["--pick", "2"], "are for a contest"),
])
def test_a_bad_wish_is_refused(judge, folder, kind, flags, words):
    result = judge("new", kind, folder / "new", *flags)
    assert result.status == 2 and words in result.stderr and not (folder / "new").exists()
