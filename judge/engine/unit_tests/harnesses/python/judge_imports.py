"""How a teacher's files meet the author's, so that a missing name costs only the tests that use it.

The author's folder comes first on the path, as it does under the frameworks. But a library that the
teacher's files import is never taken from there, unless the problem expects a file of that name.
"""

import ast
import builtins
import difflib
import importlib.machinery
import importlib.util
import os
import re
import sys
import types
from typing import Any, Iterator, Optional

from judge_channel import Plan
from judge_top_level import load_definitions

ROOT = os.getcwd()
Function = (ast.FunctionDef, ast.AsyncFunctionDef)
Spec = importlib.machinery.ModuleSpec


class Missing:
    """Stands for a name that a teacher's file imports and the author's code lacks.

    It puts up with what loading that file may do to it. A test that uses it is not run at all.
    """

    def __init__(self, name: str, explanation: str) -> None:
        self._name = name
        self._explanation = explanation

    def __getattr__(self, name: str) -> "Missing":
        if name.startswith("__") or name.startswith(("_pytest", "pytestmark")):
            raise AttributeError(name)
        return self

    def __mro_entries__(self, _bases: object) -> tuple[()]:
        return ()

    def __call__(self, *_arguments: object, **_named: object) -> "Missing":
        return self


class MissingImport(ImportError):
    """For an import inside a test, where a stand-in could pass for a result."""

    def __init__(self, stand_in: Missing) -> None:
        super().__init__(stand_in._explanation, name=stand_in._name)
        self.stand_in = stand_in


class AuthorsLoader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: types.ModuleType) -> None:
        load_definitions(self.path, vars(module))


def top_name(path: str) -> str:
    return path.split("/")[0].removesuffix(".py")


def walk_imports(node: ast.AST, is_optional: bool = False) -> Iterator[tuple[str, bool]]:
    """The top name of each, and whether the file can do without it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name.split(".")[0], is_optional) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module.split(".")[0], is_optional
    elif isinstance(node, ast.Try) and node.handlers:
        is_optional = not any(isinstance(inner, ast.Raise) for handler in node.handlers
                              for inner in ast.walk(handler))
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from walk_imports(child, is_optional)


class Suite:
    def __init__(self, plan: Plan) -> None:
        self.trees: dict[str, ast.Module] = {}
        self.texts: dict[str, str] = {}
        for name in plan.files:
            if name.endswith(".py"):
                with open(name, "rb") as source:
                    self.texts[name] = importlib.util.decode_source(source.read())
                self.trees[name] = ast.parse(self.texts[name], name)
        imports = [each for tree in self.trees.values() for each in walk_imports(tree)]
        self.imported = {name for name, _ in imports}
        self.required = {name for name, is_optional in imports if not is_optional}
        self.expected = {top_name(name) for name in plan.expected_files}
        self.teachers_modules = {part.removesuffix(".py") for name in self.trees
                                 for part in name.split("/")}
        self.import_module = builtins.__import__
        self.lone_source = ""
        self.is_testing = False
        self.is_importing_names = False

    @property
    def wants_definitions(self) -> bool:
        """A test that imports a whole module by itself may mean to run it as a program."""
        return self.is_importing_names or not self.is_testing

    def accept(self, stand_in: Missing) -> Missing:
        if self.is_testing:
            raise MissingImport(stand_in)
        return stand_in

    def test_files(self) -> list[str]:
        def has_tests(name: str) -> bool:
            base = os.path.basename(name)
            if re.fullmatch(r"test.*\.py|.*_test\.py", base):
                return True
            is_helper = base == "conftest.py" or base.removesuffix(".py") in self.imported
            return not is_helper and bool(re.search(r"(?m)^\s*def test", self.texts[name]))
        return list(filter(has_tests, self.trees))

    def needs_pytest(self) -> bool:
        if "pytest" in self.imported or "unittest" not in self.imported:
            return True
        if any(os.path.basename(name) == "conftest.py" for name in self.trees):
            return True
        for node in (node for tree in self.trees.values() for node in tree.body):
            if isinstance(node, Function) and node.name.startswith("test"):
                return True
            if isinstance(node, ast.ClassDef) and node.name.startswith("Test") and not node.bases:
                return True
        return False

    def owns(self, path: str) -> bool:
        return os.path.relpath(path, ROOT) in self.trees

    def open_to_author(self) -> None:
        self.outer_path = sys.path[1:]
        sys.path[0] = ROOT
        for name in self.expected:
            sys.modules.pop(name, None)
        sources = [os.path.join(folder, name) for folder, _, names in os.walk(ROOT)
                   for name in names if name.endswith(".py")]
        authors = [path for path in sources if not self.owns(path)]
        if len(authors) == 1 and top_name(os.path.relpath(authors[0], ROOT)) not in self.imported:
            self.lone_source = authors[0]
        sys.meta_path.insert(0, self)
        builtins.__import__ = self.import_for

    def find_spec(self, name: str, path: Any = None, _target: Any = None) -> Optional[Spec]:
        finder = importlib.machinery.PathFinder
        if not path and name in self.imported - self.expected - self.teachers_modules:
            if spec := finder.find_spec(name, self.outer_path):
                return spec
        if not self.wants_definitions or name in sys.builtin_module_names:
            return None
        return self.with_authors_loader(finder.find_spec(name, path))

    def with_authors_loader(self, spec: Optional[Spec]) -> Optional[Spec]:
        """None unless it is for a source of the author's."""
        file = (spec and spec.origin) or ""
        if not spec or not file.startswith(ROOT + "/") or self.owns(file):
            return None
        spec.loader = AuthorsLoader(spec.name, file)
        return spec

    def load_lone_source(self, name: str) -> None:
        """A submission of one file is the module that the tests ask for, whatever it is called."""
        spec = importlib.util.spec_from_file_location(name, self.lone_source)
        if self.wants_definitions:
            spec = self.with_authors_loader(spec)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise

    def is_authors(self, module: types.ModuleType) -> bool:
        path = getattr(module, "__file__", None) or ""
        return path.startswith(ROOT + "/") and not self.owns(path)

    def import_for(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (),
                   level: int = 0) -> Any:
        """As __import__."""
        top = name.split(".")[0]
        importer = (globals or {}).get("__file__")
        if top not in self.required or not importer or not self.owns(importer):
            return self.import_module(name, globals, locals, fromlist, level)
        was_importing_names = self.is_importing_names
        self.is_importing_names |= bool(fromlist)
        try:
            module = self.import_module(name, globals, locals, fromlist, level)
        except ModuleNotFoundError as error:
            if not error.name or not f"{name}.".startswith(f"{error.name}."):
                raise
            if self.lone_source and name == top:
                self.load_lone_source(name)
                module = sys.modules[name]
            elif top in self.expected or not self.expected:
                path = error.name.replace(".", "/")
                return self.accept(Missing(error.name, f"The submission has no file {path}.py."))
            else:
                raise
        finally:
            self.is_importing_names = was_importing_names
        absent = [each for each in fromlist or () if each != "*" and not hasattr(module, each)]
        if not absent or "*" in fromlist or not self.is_authors(module):
            return module
        present = {each: getattr(module, each) for each in fromlist if each not in absent}
        stand_ins = {each: self.accept(stand_in_for(each, module)) for each in absent}
        return types.SimpleNamespace(**present, **stand_ins)


def stand_in_for(name: str, module: types.ModuleType) -> Missing:
    file = os.path.relpath(module.__file__ or "", ROOT)
    near = difflib.get_close_matches(name, dir(module), 1)
    advice = f" If {near[0]} is meant to be that, rename it." if near else ""
    return Missing(name, f"{file} has no {name}.{advice}")
