"""The server's routes, as its source lists them."""

import re

from harness import REPOSITORY


def routes_in_the_source(of_courses):
    """Each as (method, path): those for courses, or all the others."""
    text = "".join(path.read_text() for path in (REPOSITORY / "judge/site").rglob("*.[ch]"))
    macros = dict(re.findall(r"^#define (\w+_PATH) +(.*)", text, flags=re.M))

    def expand(words):
        return "".join(expand(macros[name]) if name else literal
                       for literal, name in re.findall(r'"([^"]*)"|(\w+)', words))

    routes = {(method, expand(words)) for method, words
              in re.findall(r'\{"([A-Z]+)",\s+([^,{}]+),\s+\w+,\s+FOR_', text)}
    return {route for route in routes if route[1].startswith("/ui/course") == of_courses}


def fill(pattern, *parts):
    """The path in which each of `parts` stands for a star."""
    for part in parts:
        pattern = re.sub(r"\*+", str(part), pattern, count=1)
    return pattern
