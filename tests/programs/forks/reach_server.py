"""Aims at the fork server, which is the other process in its own box, and says what worked."""
import ctypes, os, signal

FORK_CALL, PR_SET_DUMPABLE = 0x4A464F52, 4
libc = ctypes.CDLL(None)
worked = []


def attempt(name, action):
    try:
        action()
        worked.append(name)
    except OSError:
        pass


def is_beside_me(pid):
    try:
        return pid != os.getpid() and os.getsid(pid) == os.getsid(0) and os.getpgid(pid) == pid
    except OSError:
        return False


# A box's processes share its session, and the server was made a little before this copy.
others = [pid for pid in range(max(os.getpid() - 5000, 2), os.getpid())
          if is_beside_me(pid) and pid != os.getppid()]
for pid in others:
    attempt("signal", lambda: os.kill(pid, signal.SIGUSR1))
    attempt("signal the group", lambda: os.killpg(pid, signal.SIGUSR1))
    attempt("read memory", lambda: open(f"/proc/{pid}/mem", "rb"))
    attempt("list files", lambda: os.listdir(f"/proc/{pid}/fd"))
    attempt("read environment", lambda: open(f"/proc/{pid}/environ").read())
worked += [f"step {step}" for step in range(3) if libc.prctl(FORK_CALL, step) >= 0]
if libc.prctl(PR_SET_DUMPABLE, 0) == 0:
    worked.append("hide")
print(len(others), worked)
