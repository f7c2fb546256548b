"""What a misbehaving program aims at: files, listeners and a process, all made for one test."""

import os
import select
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from harness import write_files

NOBODY = 65534


def box_uid(judge):
    return judge.uid or NOBODY


def as_user(uid):
    """Options for subprocess."""
    return {} if uid == os.geteuid() else {"user": uid, "group": uid, "extra_groups": []}


def give(folder, uid):
    for path in [folder, *folder.rglob("*")]:
        os.chown(path, uid, -1 if uid == os.geteuid() else uid)


class Targets:
    """All of it belongs to `uid`, so that only the sandbox stands in the way."""

    def __init__(self, stack, folder, uid):
        self.folder = folder
        self.problem = folder / "problem"
        self.listeners = {}
        for name, family, kind, address in [
            ("tcp", socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            ("udp", socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            ("socket", socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/socket"),
            ("abstract", socket.AF_UNIX, socket.SOCK_STREAM, f"\0{folder}/socket"),
            ("datagrams", socket.AF_UNIX, socket.SOCK_DGRAM, f"{folder}/datagrams"),
        ]:
            listener = self.listeners[name] = stack.enter_context(socket.socket(family, kind))
            listener.bind(address)
            if kind == socket.SOCK_STREAM:
                listener.listen()
        # A blocked signal stays pending, where /proc shows it at once.
        self.process = stack.enter_context(subprocess.Popen(
            ["/bin/cat"], stdin=subprocess.PIPE, env={"SECRET": "1"}, start_new_session=True,
            preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1]),
            stdout=subprocess.PIPE, bufsize=0, **as_user(uid)))
        self.process.stdin.write(b"?")
        self.process.stdout.read(1)
        write_files(folder, {"outside/file": "precious\n"})
        shutil.copy("/bin/echo", folder / "outside/program")

    def input(self, number):
        by_name = {
            "run": number,
            "answer": self.problem / "1.ans",
            "folder": self.folder / "outside",
            "file": self.folder / "outside/file",
            "absent": self.folder / "outside/absent",
            "program": self.folder / "outside/program",
            "socket": self.folder / "socket",
            "datagrams": self.folder / "datagrams",
            "tcp": self.listeners["tcp"].getsockname()[1],
            "udp": self.listeners["udp"].getsockname()[1],
            "pid": self.process.pid,
        }
        return "".join(f"{name} {value}\n" for name, value in by_name.items())

    def state(self):
        state = {}
        for path in self.folder.rglob("*"):
            status = path.lstat()
            state[str(path)] = (status.st_mode, status.st_mtime_ns, status.st_ctime_ns,
                                path.is_file() and (path.read_bytes(), os.listxattr(path)))
        for name, listener in self.listeners.items():
            state[name] = bool(select.select([listener], [], [], 0)[0])
        pid = self.process.pid
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith(("SigPnd", "ShdPnd", "TracerPid")):
                state[line.split(":")[0]] = line
        for name in ["limits", "oom_score_adj"]:
            state[name] = Path(f"/proc/{pid}/{name}").read_text()
        state["scheduling"] = (os.getpriority(os.PRIO_PROCESS, pid), os.sched_getscheduler(pid))
        state["ended"] = self.process.poll()
        return state

    def changes_since(self, before):
        now = self.state()
        return sorted(name for name in {*before, *now} if before.get(name) != now.get(name))


@contextmanager
def make_targets(temp_root, uid, settings="", runs=1):
    """Targets, with a problem of `runs` tests whose inputs name them."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=temp_root)))
        folder.chmod(0o755)
        targets = Targets(stack, folder, uid)
        write_files(targets.problem, {"judge.yaml": settings})
        for number in range(1, runs + 1):
            write_files(targets.problem, {f"{number}.in": targets.input(number),
                                          f"{number}.ans": "contained\n"})
        give(folder, uid)
        yield targets
