"""Links and the umask mean the same when the box opens a file for the program."""

import os

os.symlink("target", "dangling")
open("/tmp/dangling", "w").close()
assert os.path.isfile("target")

os.umask(0)
os.close(os.open("/tmp/shared", os.O_CREAT | os.O_WRONLY, 0o666))
assert os.stat("shared").st_mode & 0o777 == 0o666

reader, writer = os.pipe()
os.symlink(f"/dev/fd/{writer}", "pipe")
os.write(os.open("/tmp/pipe", os.O_WRONLY), b"o")
os.write(os.open(f"//proc/self/fd/{writer}", os.O_WRONLY), b"k")
print(os.read(reader, 2).decode())
