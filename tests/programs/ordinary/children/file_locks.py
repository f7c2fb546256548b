"""A child finds that its parent holds the locks on a file."""

import fcntl
import os
from typing import Callable, TextIO

LOCKS: list[Callable[[TextIO, int], object]] = [fcntl.flock, fcntl.lockf]

for lock in LOCKS:
    with open("counter", "w") as held:
        lock(held, fcntl.LOCK_EX)
        if os.fork() == 0:
            try:
                lock(open("counter", "w"), fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os._exit(0)
            os._exit(1)
        assert os.wait()[1] == 0
print("ok")
