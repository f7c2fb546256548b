"""Which isolation is chosen, who a program runs as, and what is left afterwards."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from clustering import Cluster
from harness import PROGRAMS, write_files
from targets import box_uid, give, make_targets

ISOLATIONS = ["namespaces", "landlock", "seccomp"]
FIRST_SEPARATE_UID = 0x7f000000

SUM = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }'


@pytest.fixture(scope="module")
def refusing(temp_root):
    """The prefix that runs the judge as on a host without the named features."""
    wrapper = temp_root / "refuse"
    subprocess.run(["gcc", "-Wall", "-Wextra", "-Werror", "-o", wrapper, PROGRAMS / "refuse.c",
                    "-lseccomp"], check=True)
    return lambda features: [wrapper, features]


@pytest.fixture
def solution(folder):
    return write_files(folder, {"sum.c": SUM}) / "sum.c"


@pytest.fixture
def temporary(folder):
    """A TMPDIR of the test's own."""
    path = folder / "temporary"
    path.mkdir()
    path.chmod(0o1777)
    return path


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def status_of(pid):
    """Empty once the process has ended."""
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except (FileNotFoundError, ProcessLookupError):
        return {}
    status = {line.partition(":")[0]: line.partition(":")[2].split() for line in lines}
    return {} if status["State"][0] in "ZX" else status


def descendants(pid):
    statuses = {int(path.name): status_of(path.name) for path in Path("/proc").glob("[0-9]*")}
    family = [pid]
    for member in family:
        family += [child for child in statuses if statuses[child].get("PPid") == [str(member)]]
    return {member: statuses[member] for member in family[1:]}


def start_sleepers(judge, isolation, temporary):
    """Returns the judge and all under it, once its program and a child of that are asleep."""
    process = judge.popen("exec", "--isolation", isolation, "--processes", 4, "--time-limit", 30,
                          "--", "sh", "-c", "mkdir -p a/b; sleep 40 & exec sleep 40",
                          env={"TMPDIR": str(temporary)})

    def family_when_ready():
        family = descendants(process.pid)
        return [status["Name"] for status in family.values()].count(["sleep"]) == 2 and family
    return process, wait_until(family_when_ready)


@pytest.mark.parametrize("refused, chosen", [
    ("nothing", "namespaces"),
    ("landlock", "namespaces"),
    ("namespaces", "landlock"),
    ("mounts", "landlock"),
])
def test_strongest_isolation_that_works_is_chosen(each_user, refusing, sum_problem, solution,
                                                  refused, chosen):
    line = each_user.verdict(sum_problem, solution, prefix=refusing(refused))
    assert (line["verdict"], line["isolation"]) == ("AC", chosen)


@pytest.mark.parametrize("refused", ["namespaces,landlock", "mounts,landlock"])
def test_nothing_runs_where_neither_works(each_user, refusing, sum_problem, solution, temporary,
                                          refused):
    result = each_user("run", "--json", sum_problem, solution, prefix=refusing(refused),
                       env={"TMPDIR": str(temporary)})
    assert (result.status, result.stdout) == (3, "")
    for words in ["nothing was run", "namespaces: cannot", "landlock: cannot use Landlock", "lsm=",
                  "--isolation seccomp"]:
        assert words in result.stderr
    assert result.stderr.count("fix: ") == 2
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("isolation", ["namespaces", "landlock"])
def test_isolation_that_was_asked_for_is_never_replaced(judge, refusing, isolation):
    result = judge("exec", "--isolation", isolation, "--", "echo", "ran",
                   prefix=refusing(isolation))
    assert (result.status, result.stdout) == (3, "")
    assert f"{isolation}: cannot" in result.stderr


def test_a_clusters_client_needs_a_sandbox_only_for_its_own_part(judge, folder, refusing,
                                                                 sum_problem, solution):
    without = {"prefix": refusing("namespaces,landlock")}
    with Cluster(folder) as cluster:
        cluster.worker(judge, "one")
        line = judge.verdict(sum_problem, solution, "--cluster", cluster.url, **without)
        assert (line["verdict"], line["isolation"]) == ("AC", "namespaces")
        write_files(sum_problem, {"judge.yaml": f"solver: {solution}\n", "new.in": "4 5\n"})
        result = judge("run", sum_problem, solution, "--cluster", cluster.url, **without)
        assert result.status == 3 and "nothing was run" in result.stderr
        assert judge.verdict(sum_problem, solution, "--cluster", cluster.url)["verdict"] == "AC"


def test_seccomp_alone_works_when_asked_for(each_user, refusing, sum_problem, solution):
    line = each_user.verdict(sum_problem, solution, "--isolation", "seccomp",
                             prefix=refusing("namespaces,landlock"))
    assert (line["verdict"], line["isolation"]) == ("AC", "seccomp")


def test_doctor_says_what_fails_and_how_to_fix_it(judge, refusing):
    result = judge("doctor", "--json", prefix=refusing("namespaces,landlock"))
    assert ("pytest", "installed") in [(each["name"], each["status"])
                                       for each in result.lines[0]["frameworks"]]
    [line] = result.lines
    assert (result.status, line["isolation"]) == (3, None)
    assert [(check["name"], check["status"], bool(check["fix"])) for check in line["isolations"]] \
        == [("namespaces", "broken", True), ("landlock", "broken", True),
            ("seccomp", "works", False)]
    table = judge("doctor", prefix=refusing("namespaces,landlock")).stdout
    assert all(check["fix"] in table for check in line["isolations"][:2])


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_every_verdict_records_its_isolation(judge, folder, sum_problem, isolation):
    sources = {"AC.c": SUM, "WA.c": "int main(void) {}", "RTE.c": "int main(void) { return 1; }",
               "CE.c": "?", "SV.c": "#include <unistd.h>\nint main(void) { return fork(); }"}
    write_files(folder, sources)
    lines = judge.verdicts(sum_problem, "--isolation", isolation, *(folder / n for n in sources))
    assert [(line["verdict"], line["isolation"]) for line in lines] \
        == [(Path(name).stem, isolation) for name in sources]
    report = json.loads(judge("exec", "--isolation", isolation, "--", "true").stderr)
    assert (report["verdict"], report["isolation"]) == ("AC", isolation)


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_the_host_sees_a_program_without_privilege(each_user, temporary, isolation):
    process, family = start_sleepers(each_user, isolation, temporary)
    with process:
        process.terminate()
    programs = [status for status in family.values() if status["Name"] == ["sleep"]]
    for status in programs:
        [uid] = {int(number) for number in status["Uid"]}
        if (isolation, each_user.uid) == ("seccomp", 0):
            assert uid == FIRST_SEPARATE_UID + int(status["NSsid"][0])
        else:
            assert uid == box_uid(each_user)
        assert each_user.uid != 0 or (status["Gid"], status["Groups"]) == (status["Uid"], [])
        assert int(status["CapPrm"][0], 16) == int(status["CapAmb"][0], 16) == 0
        assert (status["NoNewPrivs"], status["Seccomp"]) == (["1"], ["2"])


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_nothing_outlives_a_judge_that_is_ended(each_user, temporary, isolation, ending):
    process, family = start_sleepers(each_user, isolation, temporary)
    with process:
        folders = list(temporary.iterdir())
        process.send_signal(ending)
    assert process.returncode == -ending
    assert bool(folders) == (isolation != "namespaces")
    wait_until(lambda: not any(status_of(pid) for pid in family))
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_nothing_outlives_a_box_that_is_killed(each_user, temporary, isolation):
    process, family = start_sleepers(each_user, isolation, temporary)
    with process:
        [supervisor] = [int(status["PPid"][0]) for status in family.values()
                        if status["Name"] == ["sleep"]
                        and family[int(status["PPid"][0])]["Name"] == ["judge-box"]]
        os.kill(supervisor, signal.SIGKILL)
        report = json.loads(process.communicate(timeout=30)[1])
    assert (process.returncode, report["verdict"]) == (3, "JE")
    wait_until(lambda: not any(status_of(pid) for pid in family))
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_a_finished_run_leaves_no_folder(each_user, sum_problem, solution, temporary, isolation):
    line = each_user.verdict(sum_problem, solution, "--isolation", isolation,
                             env={"TMPDIR": str(temporary)})
    assert line["verdict"] == "AC"
    assert list(temporary.iterdir()) == []


def test_scratch_space_is_bounded_when_tmpdir_is_a_link(judge, temp_root, folder, temporary):
    (folder / "link").symlink_to(temporary)
    program = write_files(folder / "program", {
        name: (PROGRAMS / "containment" / path).read_text()
        for name, path in [("main.c", "storage/mapped_files.c"), ("attempt.h", "attempt.h")]})
    with make_targets(temp_root, box_uid(judge), "time_limit: 10\n") as targets:
        line = judge.verdict(targets.problem, program, "--isolation", "landlock",
                             env={"TMPDIR": str(folder / "link")})
    assert line["verdict"] == "OLE"


@pytest.mark.parametrize("through_link", [False, True])
def test_problem_under_a_visible_root_is_refused(judge, folder, solution, through_link):
    visible = folder / "toolchain"
    problem = write_files(visible / "sum", {"1.in": "1 2\n", "1.ans": "3\n"})
    write_files(folder, {"config/judge/languages.yaml": f"c:\n  roots: [{visible}]\n"})
    give(folder, judge.uid)
    if through_link:
        (folder / "link").symlink_to(problem)
        problem = folder / "link"
    assert judge.verdict(problem, solution)["verdict"] == "AC"
    result = judge("run", problem, solution, env={"XDG_CONFIG_HOME": str(folder / "config")})
    assert (result.status, result.stdout) == (2, "")
    assert f"must not lie under {visible}, which every submission can read" in result.stderr


HIDES = r"""
#include <fcntl.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <unistd.h>
int main(int count, char **arguments) {
    if (count == 1 && isatty(0)) {
        int copy = open("copy", O_WRONLY | O_CREAT, 0111);
        sendfile(copy, open(arguments[0], O_RDONLY), NULL, 1 << 20);
        close(copy);
        execl("./copy", "copy", "hidden", NULL);
    }
    printf("Enter a number: ");
    getchar();
    puts("no");
}
"""


@pytest.mark.parametrize("isolation", ISOLATIONS)
def test_a_program_that_hides_from_typing_keeps_its_verdict(judge, folder, isolation):
    write_files(folder, {"p/1.in": "1\n", "p/1.ans": "yes\n", "hides.c": HIDES,
                         "p/judge.yaml": "time_limit: 0.1\nprocesses: 2\n"})
    line = judge.verdict(folder / "p", folder / "hides.c", "--isolation", isolation)
    assert line["verdict"] == "WA", line


def test_input_that_is_not_waited_for_earns_no_time(judge, folder):
    """Were the sleep allowed to end, the typed run would be right."""
    write_files(folder, {
        "p/1.in": "1\n" * 50_000, "p/1.ans": "yes\n", "p/judge.yaml": "time_limit: 0.1\n",
        "naps.c": '#include <stdio.h>\n#include <unistd.h>\nint main(void) { printf("Enter n: ");'
                  'if (isatty(0)) sleep(30); getchar(); puts("yes"); }'})
    assert judge.verdict(folder / "p", folder / "naps.c")["verdict"] == "WA"
