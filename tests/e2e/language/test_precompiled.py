"""A precompiled header saves time, and changes nothing else. Most tests use a small one."""

import fcntl
import json
import os
from dataclasses import replace

import pytest

from harness import write_files
from small_problems import one_test, package

KINDS = ["namespaces", "landlock", "seccomp"]
INCLUDE = "#include <cstdio>\n"
MAIN = 'int main() { std::puts("3"); }\n'
# A compiler has that file only if it is lent the header. It then fails unless it loads it.
IF_LENT = '#if __has_include("/proc/self/fd/63")\n'
TELLS = IF_LENT + '#pragma message "precompiled"\n#endif\n'


class FreshJudge:
    """A judge with an empty cache, for which <cstdio> is the header to precompile."""

    def __init__(self, judge, folder):
        self.folder = folder
        self.judge = replace(judge, home=folder / "home")
        self.judge.home.mkdir()
        os.chown(self.judge.home, judge.uid, -1)
        self.cache = self.judge.home / ".cache/judge"
        self.environment = {"JUDGE_LANGUAGES": str(folder / "languages.yaml")}
        self.sources = 0
        self.set_language()

    def set_language(self, header="cstdio", **keys):
        write_files(self.folder, {
            "languages.yaml": json.dumps({"cpp": {"precompiled_header": header, **keys}})})

    def write(self, text=INCLUDE + MAIN, others=None):
        """A submission that was never compiled."""
        self.sources += 1
        files = {"main.cpp": f"{text}{TELLS}// {self.sources}\n", **(others or {})}
        return write_files(self.folder / f"source-{self.sources}", files)

    def verdicts(self, *arguments, settings=""):
        return self.judge.verdicts(one_test(self.folder, settings), *arguments,
                                   env=self.environment)

    def uses(self, *flags, text=INCLUDE + MAIN, others=None, settings=""):
        [verdict] = self.verdicts(self.write(text, others), *flags, settings=settings)
        assert verdict["verdict"] == "AC", verdict
        return is_precompiled(verdict)

    def warm(self, *flags, **options):
        assert [self.uses(*flags, **options) for _ in range(2)] == [False, True]
        return self.built()[-1]

    def built(self):
        return [entry for entry in self.cache.iterdir() if entry.read_bytes()[:4] == b"gpch"]


def is_precompiled(verdict):
    return "#pragma message: precompiled" in verdict["compile"]["log"]


@pytest.fixture
def fresh(judge, folder):
    return FreshJudge(judge, folder)


def test_the_built_in_header_serves_a_second_run(fresh):
    fresh.environment = {}
    fresh.warm(text="#include <bits/stdc++.h>\nint main() { std::cout << std::gcd(6, 9); }\n")


def test_a_batch_builds_it_once_it_pays(fresh):
    verdicts = fresh.verdicts("-j", "1", *[fresh.write() for _ in range(5)])
    assert [is_precompiled(verdict) for verdict in verdicts] == [False] * 3 + [True] * 2


def test_nobody_waits_for_another_who_is_building_it(fresh):
    fresh.uses()
    [lock] = fresh.cache.glob("*.lock")
    with lock.open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert not fresh.uses() and not fresh.built()
    assert fresh.uses()


def test_a_build_that_fails_is_not_tried_for_every_source(fresh):
    system = write_files(fresh.folder / "system", {"own.h": ""})
    fresh.set_language("own.h", roots=[str(system)],
                       compile=f"g++ -pipe -idirafter {system} -o a.out {{sources}} {{flags}}")
    for text in ["#warning not clean\n"] * 2 + [""]:
        write_files(system, {"own.h": INCLUDE + text})
        fresh.uses(text="#include <own.h>\n" + MAIN)
        assert not fresh.built()


def test_it_is_not_built_where_it_cannot_be_kept_and_is_trimmed(fresh):
    fresh.environment["JUDGE_CACHE_MIB"] = "200"
    assert not fresh.uses() and not fresh.uses() and not fresh.built()
    del fresh.environment["JUDGE_CACHE_MIB"]
    fresh.warm()
    fresh.environment["JUDGE_CACHE_MIB"] = "1"
    assert fresh.uses() and not fresh.built()


def test_only_a_source_that_it_fits_gets_it(fresh):
    fresh.warm()
    cases = [
        (True, '// one \n/* two\n **/\n\n  # include"cstdio"\n#define int long\nsigned main() '
               '{ std::printf("%d", (signed)sizeof(int) - 5); }\n', {}),
        (True, INCLUDE + '#include "own.h"\n' + MAIN, {"own.h": "struct Own;\n"}),
        (False, "#define _GLIBCXX_DEBUG\n" + INCLUDE + MAIN, {}),
        (False, '#pragma GCC optimize("O3")\n' + INCLUDE + MAIN, {}),
        (False, INCLUDE + INCLUDE + MAIN, {}),
        (False, "// joined \\\n" + INCLUDE + "int FILE;\n#undef EOF\nextern \"C\" int puts(const "
                'char *);\nint main() { puts("3"); }\n', {}),
        (False, INCLUDE + MAIN, {"other.cpp": INCLUDE}),
        (False, INCLUDE + "Own own;\n" + MAIN, {"cstdio": "#include_next <cstdio>\nstruct Own{};"}),
        (False, INCLUDE + "Own own;\n" + MAIN,
         {"stdio.h": "#include_next <stdio.h>\nstruct Own{};"}),
        (False, INCLUDE + "Own own;\n" + MAIN,
         {"include/stdio.h": "#include_next <stdio.h>\nstruct Own{};"}),
    ]
    verdicts = fresh.verdicts(*[fresh.write(text, others) for _, text, others in cases])
    assert [(verdict["verdict"], is_precompiled(verdict)) for verdict in verdicts] == [
        ("AC", fits) for fits, _, _ in cases]


def test_flags_get_a_header_of_their_own_or_none(fresh):
    fresh.warm()
    assert fresh.uses(settings="flags: {cpp: [-static, -lm]}")
    assert not fresh.uses(settings="flags: {cpp: [-fno-exceptions]}")
    assert not fresh.uses(settings="sanitize: true")
    fresh.warm(settings="flags: {cpp: [-std=c++17, -Wall]}",
               text=INCLUDE + "static_assert(__cplusplus == 201703);\n" + MAIN)
    assert len(fresh.built()) == 2


def test_diagnostics_are_the_usual_ones(fresh):
    sources = [write_files(fresh.folder / str(number), {"main.cpp": text}) for number, text in
               enumerate([INCLUDE + "int main() { std::puts(1, 2); }\n",
                          INCLUDE + "#define EOF 7\n" + MAIN,
                          INCLUDE + "int unfinished() {}\n" + MAIN,
                          MAIN])]

    def judge_afresh():
        for entry in set(fresh.cache.iterdir()) - kept:
            entry.unlink()
        return [(each["verdict"], each["compile"]["log"]) for each in fresh.verdicts(*sources)]

    fresh.warm()
    kept = set(fresh.cache.iterdir())
    with_header = judge_afresh()
    fresh.set_language("")
    assert judge_afresh() == with_header
    assert [verdict for verdict, log in with_header if log] == ["CE", "AC", "AC", "CE"]


def test_a_damaged_or_missing_one_is_built_again(fresh):
    header = fresh.warm()
    content = header.read_bytes()
    header.chmod(0o644)
    header.write_bytes(content[:-100] + bytes(100))
    header.chmod(0o444)
    assert fresh.uses() and header.read_bytes()[-100:] != bytes(100)
    header.unlink()
    assert fresh.uses()


@pytest.mark.parametrize("kept_bytes", [0, 20000])
def test_damage_that_does_not_show_is_no_compile_error(fresh, kept_bytes):
    header = fresh.warm()
    content, status = header.read_bytes(), header.stat()
    header.chmod(0o644)
    header.write_bytes(content[:kept_bytes].ljust(len(content), b"\xff"))
    header.chmod(0o444)
    os.utime(header, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert not fresh.uses()


def test_a_change_of_the_systems_headers_is_seen(fresh):
    system = write_files(fresh.folder / "system", {"own.h": INCLUDE + "#define OWN 1\n"})
    fresh.set_language("own.h", roots=[str(system)],
                       compile=f"g++ -pipe -idirafter {system} -o a.out {{sources}} {{flags}}")
    fresh.warm(text="#include <own.h>\nstatic_assert(OWN == 1);\n" + MAIN)
    write_files(system, {"own.h": INCLUDE + "#define OWN 2\n"})
    assert fresh.uses(text="#include <own.h>\nstatic_assert(OWN == 2);\n" + MAIN)


def test_a_validator_gets_it(fresh):
    fresh.warm()
    validator = (INCLUDE + IF_LENT + "int main() { return 42; }\n"
                 "#else\nint main() { return 43; }\n#endif\n")
    problem = package(fresh.folder, {"data/secret/1.in": "", "data/secret/1.ans": "",
                                     "output_validator/check.cpp": validator})
    assert fresh.judge.verdict(problem, fresh.write(), env=fresh.environment)["verdict"] == "AC"


MEDDLER = """
header=$CPLUS_INCLUDE_PATH/cstdio.gch
if [ -e "$header" ]; then
    exec 4>&2 2>/dev/null
    chmod 666 "$header"
    touch "$header"
    ln -L "$header" own && echo damage >> own
    echo damage >> "$header"
    truncate -s 1 "$header"
    rm -f "$header"
    ls CACHE > /dev/null && echo listed the cache
    cat CACHE/secret "$header/../secret"
    exec 2>&4
fi
exec g++ "$@"
"""


@pytest.mark.parametrize("kind", KINDS)
def test_a_compiler_can_only_read_it(each_user, folder, kind):
    fresh = FreshJudge(each_user, folder)
    fresh.set_language(compile=["sh", "-c", MEDDLER.replace("CACHE", str(fresh.cache)), "sh",
                                "-pipe", "-o", "a.out", "{sources}", "{flags}"])
    fresh.uses("--isolation", kind)
    write_files(fresh.cache, {"secret": "another's program"})
    # The last is offered a header that two compilers have tried to change.
    verdicts = fresh.verdicts("--isolation", kind, "-j", "1", *[fresh.write() for _ in range(3)])
    [header] = fresh.built()
    status = header.stat()
    assert (status.st_mode & 0o777, status.st_mtime, status.st_nlink) == (0o444, status.st_size, 1)
    assert b"damage" not in header.read_bytes()[-100:]
    for verdict in verdicts:
        assert verdict["verdict"] == "AC" and is_precompiled(verdict)
        assert "listed" not in verdict["compile"]["log"]
        assert "another's" not in verdict["compile"]["log"]


@pytest.mark.parametrize("kind", KINDS)
def test_it_works_for_each_user_under_each_isolation(each_user, folder, kind):
    FreshJudge(each_user, folder).warm("--isolation", kind)
