"""Reads the parameters, calls the author's function and prints its result.

The judge fills in the five constants. A type is written as in judge.yaml. OWNER is the function's
class, if it has one, and ends in "()" if the function takes `self`.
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

RECURSION_LIMIT = 550_000
SHOWN_FRAMES = 1000
CHUNK_BYTES = 1 << 16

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
          "string": "a str"}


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


def read_row(tokens: Iterator[bytes], scalar: str, count: int) -> list[Any]:
    parsers: dict[str, Any] = {"double": float, "bool": b"true".__eq__, "string": bytes.decode}
    row = list(map(parsers.get(scalar, int), itertools.islice(tokens, count)))
    if len(row) < count:
        fail("the input ends before all the parameters are read")
    return row


def read_value(tokens: Iterator[bytes], kind: str) -> Any:
    scalar = kind.rstrip("[]")
    if kind.endswith("[][]"):
        rows, columns = read_row(tokens, "int", 2)
        return [read_row(tokens, scalar, columns) for _ in range(rows)]
    if kind.endswith("[]"):
        return read_row(tokens, scalar, read_value(tokens, "int"))
    return read_row(tokens, scalar, 1)[0]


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
    vars(module).update(make_prelude(names_in(code)), __file__=path)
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


def refuse(value: Any, wanted: str) -> NoReturn:
    shown = "None" if value is None else f"{repr(value)[:60]} ({type(value).__name__})"
    hint = "; is a return statement missing?" if value is None else ""
    fail(f"{NAME} returned {shown} where {wanted} is expected{hint}")


def format_cell(value: Any, scalar: str) -> str:
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    if scalar == "bool" and isinstance(value, bool):
        return "true" if value else "false"
    if scalar == "string" and isinstance(value, str):
        return value
    if scalar == "double" and is_number:
        return repr(value)
    if scalar in ("int", "long") and is_number and value % 1 == 0:
        return str(int(value))
    refuse(value, WANTED[scalar])


def check_list(value: Any) -> Any:
    if not isinstance(value, (list, tuple, range)) and type(value).__name__ != "deque":
        refuse(value, "a list")
    return value


def format_result(value: Any) -> str:
    scalar = RESULT.rstrip("[]")
    is_grid = RESULT.endswith("[][]")
    if RESULT == scalar:
        return format_cell(value, scalar)
    rows = [check_list(row) for row in (check_list(value) if is_grid else [value])]
    width = len(rows[0]) if rows else 0
    if any(len(row) != width for row in rows):
        fail(f"{NAME} returned rows of different lengths")
    lines = [" ".join([format_cell(cell, scalar) for cell in row]) for row in rows]
    return "\n".join([f"{len(rows)} {width}" if is_grid else str(width), *lines])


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
    tokens = itertools.chain.from_iterable(read_chunks())
    arguments = [read_value(tokens, kind) for kind in PARAMETERS.split()]
    try:
        result = find_function(load_module())(*arguments)
    except SystemExit:
        fail(f"the code called exit before {NAME} returned")
    except Exception as error:
        show_error(error)
    print(format_result(result), file=output, flush=True)
    sys.stdout.flush()
    # Freeing a large memo one object at a time would count against the limit.
    os._exit(0)


if __name__ == "__main__":
    main()
