import sys


def count(data: bytes) -> str:
    lines = data.count(b"\n")
    return f"{lines} {len(data.split())} {len(data)}"


names = sys.argv[1:]
output = sys.stdout
status = 0
if names == ["-o"]:
    sys.exit(2)
if names[:1] == ["-o"]:
    output, names = open(names[1], "w"), names[2:]
if not names:
    print(count(sys.stdin.buffer.read()), file=output)
for name in names:
    try:
        with open(name, "rb") as file:
            print(count(file.read()), name, file=output)
    except OSError as error:
        print("Error:", error, file=sys.stderr)
        status = 1
output.flush()
sys.exit(status)
