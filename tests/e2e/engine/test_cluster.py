"""Judging on many machines: what travels, and what happens when workers and the server fail."""

import json
import os
import random
import shutil
import subprocess
from dataclasses import replace

import pytest

from classes import CANVAS, MARKS, laid_out, new_course
from classes import zipped
from clustering import Cluster, certificate
from harness import PROGRAMS, parse_lines, write_files
from processes import finish, running, waiting_program
from hosting import DOUBLE, contest_form, upload
from serving import RIGHT, Server, eventually, make_contest, program

RIGHT_C = PROGRAMS / "verdicts/right.c"
SUM = "print(sum(map(int, input().split())))\n"


@pytest.fixture
def cluster(folder):
    with Cluster(folder) as started:
        yield started


def lasting(line):
    """A verdict without what differs from run to run."""
    if isinstance(line, list):
        return [lasting(item) for item in line]
    if not isinstance(line, dict):
        return line
    return {key: value if key == "limits" else lasting(value) for key, value in line.items()
            if key not in ("cpu_ms", "wall_ms", "memory_kib", "cached", "worker")}


def napping(folder, seconds, name="nap.py"):
    return write_files(folder, {name: f"import time\ntime.sleep({seconds})\n{SUM}"}) / name


def test_a_batch_outlives_a_killed_worker_and_a_restarted_server(judge, folder, cluster,
                                                                 sum_problem):
    endings = [SUM, "print(3)\n", "raise SystemExit(4)\n", "print((\n"]
    sources = write_files(folder, {
        f"{number:02}.py": f"import time  # {number}\ntime.sleep(0.05)\n{endings[number % 4]}"
        for number in range(24)})
    paths = sorted(sources.glob("*.py"))
    paths.insert(4, napping(folder, 0.7))
    workers = {name: cluster.worker(judge, name, "-j1") for name in ("one", "two")}
    subscriber = cluster.subscribe("judge.>")
    with judge.popen("run", "--json", "--cluster", cluster.url, sum_problem, *paths) as client:
        doomed = json.loads(subscriber.wait_for("claim", paths[4]))["name"]
        workers[doomed].kill()
        lines = [client.stdout.readline() for _ in range(2)]
        cluster.kill()
        cluster.start()
        lines += client.stdout.readlines()
        assert client.wait() == 1, client.stderr.read()
    remote = parse_lines(b"".join(lines).decode())
    assert lasting(remote) == lasting(judge.verdicts(sum_problem, *paths))
    assert {line["verdict"] for line in remote} == {"AC", "WA", "RTE", "CE"}
    assert {line["worker"] for line in remote} <= {"one", "two"}
    assert doomed not in (remote[4]["worker"], remote[-1]["worker"])


def test_a_server_that_comes_back_empty_loses_nothing(judge, folder, cluster, sum_problem):
    cluster.worker(judge, "one", "-j1")
    paths = [napping(folder, 0.1 + number / 1000, f"{number}.py") for number in range(5)]
    with judge.popen("run", "--json", "--cluster", cluster.url, sum_problem, *paths) as client:
        lines = [client.stdout.readline()]
        cluster.kill()
        shutil.rmtree(folder / "store")
        cluster.start()
        lines += client.stdout.readlines()
        assert client.wait() == 0, client.stderr.read()
    assert [json.loads(line)["submission"] for line in lines] == [str(path) for path in paths]


def test_a_job_that_keeps_killing_workers_is_a_judge_error_and_the_batch_goes_on(
        judge, folder, cluster, sum_problem):
    subscriber, poison = cluster.subscribe("judge.>"), napping(folder, 50, "poison.py")
    worker = cluster.worker(judge, "first")
    with judge.popen("run", "--json", "-j1", "--time-limit", "30", "--cluster", cluster.url,
                     sum_problem, poison, napping(folder, 1)) as client:
        subscriber.wait_for("claim", poison)
        worker.kill()
        for name in ("second", "third"):
            worker = cluster.worker(judge, name)
            subscriber.wait_for("alone", poison)
            worker.kill()
        cluster.worker(judge, "last")
        stdout, stderr = client.communicate(timeout=60)
    first, other = parse_lines(stdout.decode())
    assert (client.returncode, first["verdict"], other["verdict"]) == (3, "JE", "AC"), stderr
    assert "workers died" in first["judge_message"]


def test_a_worker_that_is_stopped_hands_its_job_to_another(judge, folder, cluster, sum_problem):
    first, source = cluster.worker(judge, "first"), napping(folder, 1)
    subscriber, cards = cluster.subscribe("judge.>"), cluster.subscribe("judge.cards")
    with judge.popen("run", "--json", "--time-limit", "5", "--cluster", cluster.url, sum_problem,
                     source) as client:
        subscriber.wait_for("supply", source)
        first.stop()
        assert json.loads(cards.heard()[-1][1])["leaving"]
        cluster.worker(judge, "second")
        [line] = parse_lines(client.communicate(timeout=60)[0].decode())
    assert (line["verdict"], line["worker"]) == ("AC", "second")


def test_a_client_that_is_done_leaves_no_worker_waiting_for_its_last_reply(judge, cluster,
                                                                           sum_problem):
    judge = replace(judge, sanitized=False)  # it is a race that only a quick exit loses
    cluster.worker(judge, "one", "-j1")
    arguments = ["run", "--json", "-j1", "--cluster", cluster.url, sum_problem, RIGHT_C]
    assert judge(*arguments).status == 0
    subscriber = cluster.subscribe("_INBOX.>")
    one_core = ["taskset", "-c", min(os.sched_getaffinity(0))]
    for _ in range(30):
        assert judge(*arguments, prefix=one_core).status == 0
        to_claim_and_result = 2
        while to_claim_and_result:
            to_claim_and_result -= subscriber.next()[1] == b"yes"


def test_a_broken_worker_spoils_no_verdict(judge, folder, cluster, sum_problem):
    broken = cluster.worker(judge, "broken")
    shutil.rmtree(broken.home / ".cache")
    (broken.home / ".cache").touch()
    alone = judge.verdict(sum_problem, RIGHT_C, "--cluster", cluster.url)
    assert alone["verdict"] == "JE" and "worker broken: cannot write" in alone["judge_message"]
    cluster.worker(judge, "sound", "-j1")
    lines = judge.verdicts(sum_problem, *[RIGHT_C] * 6, "--cluster", cluster.url)
    assert [(line["verdict"], line["worker"]) for line in lines] == [("AC", "sound")] * 6


def test_both_sides_end_when_the_server_no_longer_takes_their_credentials(judge, folder, cluster,
                                                                          sum_problem):
    worker, claims = cluster.worker(judge, "one"), cluster.subscribe("judge.tickets.*.*.claim")
    with judge.popen("run", "--json", "--cluster", cluster.url, sum_problem,
                     napping(folder, 0.5)) as client:
        claims.next()
        cluster.kill()
        cluster.flags = ("-js", "--auth", "s3cret")
        cluster.start()
        stdout, stderr = client.communicate(timeout=30)
    assert (client.returncode, json.loads(stdout)["verdict"]) == (3, "JE")
    assert worker.process.wait(30) == 2
    assert "ended the connection" in worker.stderr and b"ended the connection" in stderr


def test_with_no_worker_the_client_says_so_and_gives_up_in_time(judge, cluster, sum_problem):
    result = judge("run", "--json", "--cluster", cluster.url, "--cluster-wait", "1", sum_problem,
                   *[RIGHT_C] * 5)
    assert result.status == 3 and [line["verdict"] for line in result.lines] == ["JE"] * 5
    assert result.stderr.count(f"no worker is at {cluster.url}") == 1


def test_no_time_limit_is_derived_from_solutions_that_could_not_be_timed(judge, folder, cluster):
    problem = write_files(folder / "untimed", {
        "problem.yaml": "name: Sum\n", "data/secret/1.in": "1 2\n", "data/secret/1.ans": "3\n",
        "submissions/accepted/sum.py": SUM})
    result = judge("run", "--cluster", cluster.url, "--cluster-wait", "1", problem, RIGHT_C)
    assert result.status == 3 and "sum.py: cannot be timed" in result.stderr
    write_files(folder, {"no-python.yaml": "".join(
        f"{name}:\n  compile: [no-such-compiler]\n" for name in ["python3", "pypy3"])})
    cluster.worker(judge, "bare", env={"JUDGE_LANGUAGES": str(folder / "no-python.yaml")})
    result = judge("run", "--cluster", cluster.url, problem, RIGHT_C)
    assert result.status == 0 and "sum.py: no worker could time it" in result.stderr
    cluster.worker(judge, "full")
    assert judge.verdict(problem, RIGHT_C, "--cluster", cluster.url)["limits"]["cpu_ms"] == 1000
    jobs = cluster.subscribe("judge.jobs")
    judge.verdict(problem, RIGHT_C, "--cluster", cluster.url)
    assert not any(b"sum.py" in body for _, body in jobs.heard())


def test_where_no_worker_has_pypy_an_example_says_that_cpython_judged(judge, folder, cluster):
    problem = write_files(folder / "package", {
        "problem.yaml": "", ".timelimit": "5\n", "data/secret/1.in": "1 2\n",
        "data/secret/1.ans": "3\n", "submissions/accepted/sum.py": SUM})
    write_files(folder, {"no-pypy.yaml": "pypy3: {compile: [no-such-compiler]}\n"})
    cluster.worker(judge, "bare", env={"JUDGE_LANGUAGES": str(folder / "no-pypy.yaml")})
    line = judge.verdict(problem, problem / "submissions/accepted/sum.py", "--cluster", cluster.url)
    assert (line["verdict"], line["language"]) == ("AC", "python3")
    assert "PyPy is not installed" in line["language_reason"]


def test_each_file_travels_once_and_is_checked_on_arrival(each_user, folder, cluster):
    numbers = " ".join(str(random.Random(number).randrange(10 ** 9)) for number in range(120000))
    problem = write_files(folder / "big", {
        "1.in": numbers, "1.ans": str(sum(map(int, numbers.split()))), "2.in": "1 2", "2.ans": "3"})
    source = napping(folder, 0)
    puts, reads = cluster.subscribe("$KV.>"), cluster.subscribe("$JS.API.DIRECT.GET.>")

    def judged_on():
        line = each_user.verdict(problem, source, "--cluster", cluster.url)
        assert line["verdict"] == "AC"
        return line["worker"]

    first = cluster.worker(each_user, "first")
    assert judged_on() == "first"
    chunks = dict(puts.heard())
    assert len(chunks) == 3 + 3 + 2, "the large input, three small files, source and manifest"
    assert reads.heard()
    assert judged_on() == "first" and not puts.heard() and not reads.heard()

    write_files(problem, {"2.in": "2 1"})
    assert judged_on() == "first" and len(puts.heard()) == 2, "the input and the manifest"
    shutil.rmtree(first.home / ".cache/judge")
    assert judged_on() == "first"
    first.stop()

    key, content = next(item for item in chunks.items() if item[0].endswith(".1"))
    puts.say(key, content.replace(b"1", b"2"))
    puts.heard()
    cluster.worker(each_user, "second")
    assert judged_on() == "second" and dict(puts.heard())[key] == content


def test_a_result_may_be_larger_than_a_message(judge, folder, cluster):
    problem = write_files(folder / "many", {"judge.yaml": "", **{
        f"{'long-name-' * 10}{number}.{end}": "x" * 300 for number in range(900)
        for end in ("in", "ans")}})
    source = write_files(folder, {"a.c": """#include <stdio.h>
        int main(void) { fprintf(stderr, "%01500d", 0); return 1; }"""}) / "a.c"
    cluster.worker(judge, "one")
    parts = cluster.subscribe("judge.tickets.*.*.result.>")
    line = judge.verdict(problem, source, "--all", "--cluster", cluster.url)
    assert len(line["tests"]) == 900 and len(parts.heard()) > 1


def test_a_job_goes_to_a_worker_that_has_its_language(judge, folder, cluster, sum_problem):
    write_files(folder, {"no-c.yaml": "c:\n  compile: [no-such-compiler]\n"})
    cluster.worker(judge, "bare", env={"JUDGE_LANGUAGES": str(folder / "no-c.yaml")})
    alone = judge("run", "--json", "--cluster", cluster.url, sum_problem, RIGHT_C)
    assert alone.status == 2 and "worker bare" in alone.lines[0]["message"]
    assert "no-such-compiler" in alone.lines[0]["message"]
    cluster.worker(judge, "full", "-j1")
    both = judge("run", "--json", "--cluster", cluster.url, sum_problem, *[RIGHT_C] * 4)
    assert [(line["verdict"], line["worker"]) for line in both.lines] == [("AC", "full")] * 4
    assert both.stderr.count("workers differ in their toolchain for c:") == 1


def test_a_worker_of_another_speed_or_version_is_warned_of(judge, folder, cluster, sum_problem):
    cards = cluster.subscribe("judge.cards")
    cluster.worker(judge, "real")
    card = json.loads(cards.next()[1])
    claims = cluster.subscribe("judge.tickets.*.*.claim")
    with judge.popen("run", "--cluster", cluster.url, sum_problem, napping(folder, 0.5)) as client:
        claims.next()
        other = {**card, "id": "x", "name": "old\x1b[2J", "version": "0.0.1",
                 "speed": card["speed"] / 2}
        for body in (b"not a card", json.dumps(other).encode()):
            claims.say("judge.cards", body)
        stdout, stderr = (stream.decode() for stream in client.communicate(timeout=60))
    assert "on real" in stdout and "\x1b" not in stderr
    assert "real is 2.0 times as fast as old" in stderr and "runs judge 0.0.1" in stderr


def test_a_class_gets_the_same_marks(judge, folder, cluster):
    cluster.worker(judge, "one")
    course = new_course(judge, folder).receive(laid_out(CANVAS))
    course.grade("--cluster", cluster.url)
    assert course.marks() == MARKS
    lines = parse_lines((course.out / "verdicts.jsonl").read_text())
    assert {line["worker"] for line in lines} == {"one"}


def test_a_contest_waits_for_a_worker_and_stops_without_one(judge, folder, cluster):
    with Server(judge, make_contest(folder), "-j1", "--cluster", cluster.url) as server:
        host, team = server.host(), server.sign_up("team")
        host.post("/ui/host/start")
        number = team.submit(RIGHT)
        assert "no worker" in eventually(lambda: host.get("/ui/host/queue")["trouble"])
        tried = team.post("/ui/trials", **program(RIGHT))
        assert {run["code"] for run in tried["runs"]} == {"AC"}
        worker = cluster.worker(judge, "one")
        assert team.judged(number)["verdict"] == "AC"
        assert host.judged(number)["full"]["worker"] == "one"
        worker.stop()
        number = team.submit(RIGHT + "# again\n")
        server.stop()
        server.flags = ()
        server.start()
        assert server.log_in("team").judged(number)["verdict"] == "AC"


def test_a_site_checks_an_upload_and_judges_on_the_workers_across_a_restore(judge, folder, cluster):
    cluster.worker(judge, "one")
    club = write_files(folder / "club", {"site.yaml": ""})
    with Server(judge, club, "-j1", "--cluster", cluster.url) as server:
        host = server.host()
        assert upload(host, "double", zipped(DOUBLE)).json["check"]["passed"]
        host.post("/ui/host/contests", **contest_form("double"))
        for command in [("backup", club, folder / "saved.tar.gz"),
                        ("restore", folder / "saved.tar.gz", club)]:
            assert judge(*command, helper="judge-contest").status == 0
        week = server.host().within("week-1")
        judged = week.judged(week.submit("print(2 * int(input()))", problem="double"))
        assert (judged["verdict"], judged["full"]["worker"]) == ("AC", "one")


def refusal(judge, url, problem, env=None):
    result = judge("run", "--cluster", url, problem, RIGHT_C, env=env)
    assert result.status == 2 and "s3cret" not in result.stderr, result
    return result.stderr


def test_tls_and_credentials(judge, folder, sum_problem):
    server, key = certificate(folder, "server", "IP:127.0.0.1")
    own, own_key = certificate(folder, "client", "DNS:client")
    trusting = {"NATS_CA": server, "NATS_CERT": own, "NATS_KEY": own_key}
    with Cluster(folder, "-js", "--tlsverify", "--tlscert", server, "--tlskey", key, "--tlscacert",
                 own, "--user", "lab", "--pass", "s3cret") as cluster:
        login = {"NATS_USER": "lab", "NATS_PASSWORD": "s3cret"}
        cluster.worker(judge, "one", env={**trusting, **login})
        url = f"tls://lab:s3cret@127.0.0.1:{cluster.port}"
        assert judge("run", sum_problem, RIGHT_C, "--cluster", url, env=trusting).status == 0
        assert "NATS_PASSWORD" in refusal(judge, url.replace("lab", "who"), sum_problem, trusting)
        assert "NATS_CA" in refusal(judge, url, sum_problem, {**trusting, "NATS_CA": own})
        assert "cannot connect" in refusal(judge, url, sum_problem, {"NATS_CA": server})
        assert "NATS_CA" in refusal(judge, url.replace("127.0.0.1", "localhost"), sum_problem,
                                    trusting)


def test_a_server_that_cannot_be_used_is_named_with_the_cause(judge, folder, sum_problem):
    with Cluster(folder, "--name", "plain") as cluster:
        assert "start nats-server with -js" in refusal(judge, cluster.url, sum_problem)
        secure = cluster.url.replace("nats://", "tls://lab:s3cret@")
        assert "secure" in refusal(judge, secure, sum_problem).lower()
        assert "port" in refusal(judge, "nats://lab:s3cret@127.0.0.1:x", sum_problem)
    assert f"{cluster.url}: cannot connect" in refusal(judge, cluster.url, sum_problem)
    assert judge("worker", "--cluster", cluster.url).status == 2
    assert "--cluster URL is needed" in judge("worker").stderr


def test_nothing_of_nats_is_loaded_without_the_flag(checkout):
    for name in ("judge", "judge-contest", "judge-cluster.so"):
        libraries = subprocess.check_output(["ldd", checkout / "build/bin" / name], env=os.environ)
        assert (b"libnats" in libraries) == (name == "judge-cluster.so")


def test_a_class_is_judged_again_when_the_workers_compiler_changes(judge, folder, cluster,
                                                                   sum_problem):
    write_files(folder, {
        "class/101.c": '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b);\n'
                       'for (int i = 0; i < 1; i++) printf("%d\\n", a + b); }\n',
        "old.yaml": "c: {compile: [gcc, -std=gnu89, -o, a.out, '{sources}']}\n"})

    def grade():
        judge("grade", sum_problem, "class", "--out", "marks", "--no-explain",
              "--cluster", cluster.url, cwd=folder)
        return json.loads((folder / "marks/verdicts.jsonl").read_text())["verdict"]

    old = cluster.worker(judge, "old", env={"JUDGE_LANGUAGES": str(folder / "old.yaml")})
    assert grade() == "CE"
    old.stop()
    cluster.worker(judge, "new")
    assert grade() == "AC"


def test_a_late_worker_with_another_compiler_leaves_no_record(judge, folder, cluster, sum_problem):
    refuses = "#ifdef ODD\n#error not here\n#endif\n"
    write_files(folder, {
        "class/101.c": refuses + (PROGRAMS / "verdicts/waits.c").read_text(),
        "class/102.c": refuses + RIGHT_C.read_text(),
        "odd.yaml": "c: {compile: [gcc, -DODD, -o, a.out, '{sources}']}\n"})
    write_files(sum_problem, {"judge.yaml": "time_limit: 60\n"})
    command = ["grade", sum_problem, "class", "--out", "marks", "--no-explain", "-j1",
               "--cluster", cluster.url]
    first = cluster.worker(judge, "first", "-j1")
    with running(judge, *command, cwd=folder) as process:
        waiting_program(first.process)
        odd = cluster.worker(judge, "odd", env={"JUDGE_LANGUAGES": str(folder / "odd.yaml")})
        first.stop()
        assert "did not compile" in finish(process).stdout
    odd.stop()

    cluster.worker(judge, "second")
    write_files(folder, {"class/101.c": RIGHT_C.read_text()})
    judge(*command, cwd=folder)
    lines = parse_lines((folder / "marks/verdicts.jsonl").read_text())
    assert [line["verdict"] for line in lines] == ["AC", "AC"]
