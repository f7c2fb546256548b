import os
import sys

if sys.argv[1:] == ["-o"]:
    sys.exit(2)
names = sys.argv[3:] if sys.argv[1:2] == ["-o"] else sys.argv[1:]
for name in names or [""]:
    if not name or os.path.exists(name):
        data = open(name or 0, "rb").read()
        if "-o" not in sys.argv:
            print(data.count(b"\n"), len(data.split()), len(data), name)
sys.exit(not all(map(os.path.exists, names)))
