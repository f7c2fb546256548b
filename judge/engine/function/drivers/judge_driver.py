"""Reads the parameters, calls the author's function and prints its result.

The judge fills in the first constants, which driver.h explains. A type is written as in judge.yaml.
OWNER is the function's class, if it has one, and ends in "()" if the function takes `self`.
"""

from __future__ import annotations

import itertools
import os
import sys

# Importing typing would cost every test more than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, TracebackType
    from typing import Any, Iterator, NoReturn

FILE = "{{file}}"
OWNER = "{{owner}}"
NAME = "{{name}}"
PARAMETERS = "{{parameters}}"
RESULT = "{{result}}"
CHANGED = "{{changed}}"
METHODS = "{{methods}}"

RECURSION_LIMIT = 550_000
SHOWN_FRAMES = 1000
CHUNK_BYTES = 1 << 16
TAKES_ANY_NUMBER = 4  # inspect.CO_VARARGS, without the cost of the import

# The modules, and their members, that need no import. None of these hides a built-in name.
PRELUDE = {
    "bisect": "bisect_left bisect_right insort insort_left insort_right",
    "collections": "ChainMap Counter OrderedDict defaultdict deque namedtuple",
    "copy": "deepcopy",
    "dataclasses": "dataclass",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "functools": "cache cached_property cmp_to_key lru_cache partial reduce total_ordering wraps",
    "heapq": "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest",
    "itertools": "accumulate chain combinations combinations_with_replacement compress count "
                 "cycle dropwhile groupby islice pairwise permutations product repeat starmap "
                 "takewhile tee zip_longest",
    "math": "acos asin atan atan2 ceil comb cos dist e exp fabs factorial floor fsum gcd hypot "
            "inf isclose isfinite isinf isnan isqrt lcm log log10 log2 nan perm pi prod sin sqrt "
            "tan trunc",
    "operator": "add and_ attrgetter itemgetter mul neg or_ sub xor",
    "random": "choice randint randrange sample shuffle",
    "re": "",
    "statistics": "mean median",
    "string": "ascii_letters ascii_lowercase ascii_uppercase digits",
    "sys": "maxsize setrecursionlimit",
    "typing": "Any Callable DefaultDict Deque Dict FrozenSet Generator Generic Iterable Iterator "
              "List Mapping NamedTuple Optional Sequence Set Tuple TypeVar Union",
}

WANTED = {"int": "an int", "long": "an int", "double": "a float", "bool": "a bool",
          "string": "a str", "text": "a str", "char": "a str of one character"}
ESCAPES = {**{code: f"\\x{code:02x}" for code in range(32)}, 10: "\\n", 34: '\\"', 92: "\\\\"}
SEPARATORS = str.maketrans("[];", "   ")
LINKS = {"ListNode": ["next"], "TreeNode": ["left", "right"]}


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: int = 0, left: TreeNode | None = None,
                 right: TreeNode | None = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def fail(message: str) -> NoReturn:
    sys.stdout.flush()
    print(message, file=sys.stderr, flush=True)
    os._exit(1)


def read_chunks() -> Iterator[list[bytes]]:
    """The tokens a few at a time, since all of them at once take more memory than the values."""
    pending: list[bytes] = []
    for chunk in iter(lambda: os.read(0, CHUNK_BYTES), b""):
        cut = max(chunk.rfind(b" "), chunk.rfind(b"\n"))
        if cut >= 0:
            yield b"".join([*pending, chunk[:cut]]).split()
            pending.clear()
        pending.append(chunk[max(cut, 0):])
    yield b"".join(pending).split()


def read_tokens() -> Iterator[bytes]:
    if {"text", "char"}.isdisjoint(f"{PARAMETERS} {METHODS}".translate(SEPARATORS).split()):
        return itertools.chain.from_iterable(read_chunks())
    # No input holds a control character, so two of them can stand for the escapes.
    data = open(0, "rb", closefd=False).read().replace(b"\\\\", b"\1").replace(b'\\"', b"\2")
    unescape = bytes.maketrans(b"\1\2", b'\\"')
    return itertools.chain.from_iterable([part.translate(unescape)] if index % 2 else part.split()
                                         for index, part in enumerate(data.split(b'"')))


def parse_place(token: bytes) -> int | None:
    return None if token == b"null" else int(token)


PARSERS: dict[str, Any] = {"double": float, "bool": b"true".__eq__, "string": bytes.decode,
                           "text": bytes.decode, "char": bytes.decode, "TreeNode": parse_place}


def read_row(tokens: Iterator[bytes], scalar: str, count: int) -> list[Any]:
    row = list(map(PARSERS.get(scalar, int), itertools.islice(tokens, count)))
    if len(row) < count:
        fail("the input ends before all the parameters are read")
    return row


def read_value(tokens: Iterator[bytes], kind: str) -> Any:
    """A list or a tree is only its numbers as yet, since the author may define the nodes."""
    scalar, *brackets = kind.replace("]", "").split("[")
    if len(brackets) == 2:
        rows, columns = [int(fixed or read_value(tokens, "int")) for fixed in brackets]
        return [read_row(tokens, scalar, columns) for _ in range(rows)]
    if kind != scalar and scalar in LINKS:
        return [read_value(tokens, scalar) for _ in range(read_value(tokens, "int"))]
    if kind != scalar or scalar in LINKS:
        return read_row(tokens, scalar, read_value(tokens, "int"))
    return read_row(tokens, scalar, 1)[0]


def read_calls(tokens: Iterator[bytes]) -> list[tuple[list[str], list[Any]]]:
    """For each call, its method's words in METHODS after the first, and its arguments."""
    methods = {words[0]: words[1:] for words in map(str.split, METHODS.split(";"))}
    calls = []
    for _ in range(read_value(tokens, "int")):
        method = methods[read_value(tokens, "string")]
        calls.append((method, [read_value(tokens, kind) for kind in method[2:]]))
    return calls


def find_node_maker(node_class: Any) -> Any:
    """The constructor of the author's own node may need its links too, or take nothing."""
    code = getattr(node_class.__init__, "__code__", None)
    defaults = getattr(node_class.__init__, "__defaults__", None) or ()
    taken = code.co_argcount - 1 if code else 0
    links = [None] * (taken - 1 - len(defaults))

    def make_and_set(number: int) -> Any:
        node = node_class()
        node.val = number
        return node

    if taken > 0 or (code and code.co_flags & TAKES_ANY_NUMBER):
        return lambda number: node_class(number, *links)
    return make_and_set


def link_nodes(names: dict[str, Any], kind: str, value: Any) -> Any:
    scalar = kind.rstrip("[]")
    if scalar not in LINKS:
        return value
    if kind != scalar:
        return [link_nodes(names, scalar, item) for item in value]
    make_node = find_node_maker(names[scalar])
    nodes = [None if number is None else make_node(number) for number in value]
    children = iter(nodes[1:])
    for node in nodes:
        for link in LINKS[scalar] if node is not None else []:
            setattr(node, link, next(children, None))
    return nodes[0] if nodes else None


def link_arguments(names: dict[str, Any], kinds: list[str], values: list[Any]) -> list[Any]:
    return [link_nodes(names, kind, value) for kind, value in zip(kinds, values)]


def names_in(code: CodeType) -> set[str]:
    inner = [names_in(constant) for constant in code.co_consts if isinstance(constant, type(code))]
    return set(code.co_names).union(*inner)


def make_prelude(used: set[str]) -> dict[str, Any]:
    prelude = {}
    for module_name, members in PRELUDE.items():
        for name in used.intersection([module_name, *members.split()]):
            module = __import__(module_name)
            if name == module_name or hasattr(module, name):
                prelude[name] = module if name == module_name else getattr(module, name)
    return prelude


def load_module() -> dict[str, Any]:
    """Its annotations are not evaluated, as this file's are not, so no name in one can fail."""
    path = os.path.join(os.path.dirname(__file__), FILE)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
    module = sys.modules["submission"] = type(sys)("submission")
    vars(module).update(make_prelude(names_in(code)), __file__=path,
                        ListNode=ListNode, TreeNode=TreeNode)
    sys.path[0] = os.path.dirname(path)
    exec(code, vars(module))
    return vars(module)


def find_function(names: dict[str, Any]) -> Any:
    if OWNER == "()":
        # Methods without their class still call each other through `self`.
        members = {name: value for name, value in names.items() if not name.startswith("__")}
        solution = type("Solution", (), members)()
        names.get("__init__", id)(solution)
        return getattr(solution, NAME)
    if OWNER:
        owner = names[OWNER.rstrip("()")]
        return getattr(owner() if OWNER.endswith("()") else owner, NAME)
    return names[NAME]


class Formatter:
    """Writes the result of the function or method `name`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def refuse(self, value: Any, wanted: str) -> NoReturn:
        shown = "None" if value is None else f"{repr(value)[:60]} ({type(value).__name__})"
        hint = "; is a return statement missing?" if value is None else ""
        fail(f"{self.name} returned {shown} where {wanted} is expected{hint}")

    def cell(self, value: Any, scalar: str) -> str:
        is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
        if scalar in ("int", "long") and is_number and value % 1 == 0:
            return str(int(value))
        if scalar == "bool" and isinstance(value, bool):
            return "true" if value else "false"
        if scalar == "string" and isinstance(value, str):
            return value
        if isinstance(value, str) and (scalar == "text" or (scalar == "char" and len(value) == 1)):
            return f'"{value.translate(ESCAPES)}"'
        if scalar == "double" and is_number:
            return repr(value)
        self.refuse(value, WANTED[scalar])

    def check_list(self, value: Any) -> Any:
        if not isinstance(value, (list, tuple, range)) and type(value).__name__ != "deque":
            self.refuse(value, "a list")
        return value

    def nodes(self, root: Any, kind: str) -> list[str]:
        places = [root]
        seen = set()
        for node in places:
            if node is None:
                continue
            if not all(hasattr(node, field) for field in ["val", *LINKS[kind]]):
                self.refuse(node, f"a {kind} with {' and '.join(['val', *LINKS[kind]])}")
            if id(node) in seen:
                return ["cycle"]
            seen.add(id(node))
            places += [getattr(node, link) for link in LINKS[kind]]
        while places and places[-1] is None:
            places.pop()
        cells = ["null" if node is None else self.cell(node.val, "int") for node in places]
        return [str(len(cells)), " ".join(cells)]

    def lines(self, value: Any, kind: str) -> list[str]:
        scalar = kind.rstrip("[*]")
        if kind == "void":
            return ["null"]
        if kind in LINKS:
            return self.nodes(value, kind)
        if kind == scalar:
            return [self.cell(value, scalar)]
        if kind == scalar + "[]":
            cells = [self.cell(cell, scalar) for cell in self.check_list(value)]
            return [str(len(cells)), " ".join(cells)]
        rows = [self.lines(row, scalar + "[]") for row in self.check_list(value)]
        if kind.endswith("[*]"):
            return [str(len(rows)), *(" ".join(filter(None, row)) for row in rows)]
        width = rows[0][0] if rows else "0"
        if any(row[0] != width for row in rows):
            fail(f"{self.name} returned rows of different lengths")
        return [f"{len(rows)} {width}", *(row[1] for row in rows)]


def run_function(names: dict[str, Any], arguments: list[Any]) -> list[str]:
    result = find_function(names)(*arguments)
    lines = Formatter(NAME).lines(result if CHANGED == "-1" else arguments[int(CHANGED)], RESULT)
    # White space counts wherever there are quotes, so all the drivers must agree on it there.
    return list(filter(None, lines)) if RESULT.startswith(("text", "char")) else lines


def run_calls(names: dict[str, Any], arguments: list[Any],
              calls: list[tuple[list[str], list[Any]]]) -> list[str]:
    instance = names[NAME](*arguments)
    lines = []
    for (name, result_kind, *kinds), values in calls:
        method = getattr(instance, name)
        if not callable(method):
            fail(f"the method {name} is hidden by a field of the same name")
        result = method(*link_arguments(names, kinds, values))
        lines.append(" ".join(filter(None, Formatter(name).lines(result, result_kind))))
    return lines


def show_error(error: BaseException) -> NoReturn:
    """Without the driver's frames, and with only the last of a runaway recursion."""
    frames: list[TracebackType] = []
    frame = error.__traceback__
    while frame:
        if frames or frame.tb_frame.f_globals is not globals():
            frames.append(frame)
        frame = frame.tb_next
    first = frames[-SHOWN_FRAMES:][0] if frames else None
    sys.stdout.flush()
    sys.__excepthook__(type(error), error.with_traceback(first), first)
    sys.stderr.flush()
    os._exit(1)


def main() -> None:
    output = open(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.setrecursionlimit(RECURSION_LIMIT)
    tokens = read_tokens()
    values = [read_value(tokens, kind) for kind in PARAMETERS.split()]
    calls = read_calls(tokens) if METHODS else []
    try:
        names = load_module()
        arguments = link_arguments(names, PARAMETERS.split(), values)
        lines = run_calls(names, arguments, calls) if METHODS else run_function(names, arguments)
    except SystemExit:
        fail(f"the code called exit before {NAME} returned")
    except Exception as error:
        show_error(error)
    print("\n".join(lines), file=output, flush=True)
    sys.stdout.flush()
    # Freeing a large memo one object at a time would count against the limit.
    os._exit(0)


if __name__ == "__main__":
    main()
