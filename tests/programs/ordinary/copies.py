"""Copies files and folders with their modes and times."""

import os
import pathlib
import shutil

os.mkdir("first")
pathlib.Path("first/word").write_text("ok")
pathlib.Path("first/word").touch()
os.chmod("first/word", 0o640)
os.utime("first/word", (5, 7))
shutil.copytree("first", "second")
shutil.copy("second/word", "copy")
assert (os.stat("copy").st_mode & 0o777, os.stat("second/word").st_mtime) == (0o640, 7)
print(pathlib.Path("copy").read_text())
