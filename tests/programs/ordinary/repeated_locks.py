"""Locks that have been released do not count towards the limit."""

import fcntl

with open("locked", "w") as file:
    for _ in range(5000):
        fcntl.lockf(file, fcntl.LOCK_EX)
        fcntl.lockf(file, fcntl.LOCK_UN)
print("ok")
