import os
import sys

names = [name for name in sys.argv[1:] if name != "-o" and os.path.exists(name)]
if sys.argv[1:2] == ["-o"] and names:
    sys.stdout = open(sys.argv[2], "w")
for name in names or ([] if sys.argv[1:] else [""]):
    data = open(name or 0, "rb").read()
    print(data.count(b"\n"), len(data.split()), len(data), name, flush=True)
