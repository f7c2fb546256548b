"""Runs the built judge as a user would, and checks each line of JSON against the schema."""

import functools
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import jsonschema

REPOSITORY = Path(__file__).resolve().parents[3]
PROGRAMS = REPOSITORY / "tests" / "programs"
SCHEMA = jsonschema.Draft202012Validator(
    json.loads((REPOSITORY / "docs" / "verdict.schema.json").read_text()))

# Neither root nor nobody, which a box started by root becomes.
ORDINARY_UID = 54321
SANITIZER_STATUS = 99
SANITIZER_ENVIRONMENT = {
    "G_SLICE": "always-malloc",
    "G_DEBUG": "fatal-criticals",
    "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
    "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
    # By default a write to any file counts as ordered before each later read, which hides races.
    "TSAN_OPTIONS": f"exitcode={SANITIZER_STATUS} halt_on_error=1 io_sync=0 atexit_sleep_ms=0",
}


@functools.lru_cache(maxsize=1024)
def validate(line):
    """It is slow, and a test often reads the same output several times."""
    SCHEMA.validate(json.loads(line))


def parse_lines(text):
    for line in text.splitlines():
        validate(line)
    return [json.loads(line) for line in text.splitlines()]


def write_files(folder, files):
    """Writes {relative path: text or bytes} under `folder`, and returns it."""
    for name, content in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


@dataclass
class Result:
    status: int
    stdout: str
    stderr: str

    @property
    def lines(self):
        return parse_lines(self.stdout)


@dataclass
class Judge:
    """The judge of a copy of the checkout, run by one user with that user's own cache."""

    checkout: Path
    home: Path
    uid: int
    sanitized: bool = True

    suffix = "sanitized"  # of the sanitized executables' names

    def popen(self, *arguments, env=None, prefix=(), helper=None, **options):
        """The `helper` that judge would hand over to is started itself, to have it sanitized."""
        name = f"{helper or 'judge'}-{self.suffix}" if self.sanitized else "judge"
        executable = self.checkout / "build/bin" / name
        environment = {
            "PATH": "/usr/bin:/bin",
            "HOME": str(self.home),
            **SANITIZER_ENVIRONMENT,
            **(env or {}),
        }
        if self.uid != os.geteuid():
            options.update(user=self.uid, group=self.uid, extra_groups=[])
        options = {"cwd": self.checkout, "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, **options}
        command = [*prefix, executable, *arguments]
        return subprocess.Popen([os.fspath(word) if isinstance(word, (Path, bytes)) else str(word)
                                 for word in command], env=environment, **options)

    def __call__(self, *arguments, input=None, timeout=120, **options):
        if input is not None:
            options["stdin"] = subprocess.PIPE
        with self.popen(*arguments, **options) as process:
            try:
                stdout, stderr = process.communicate(input and input.encode(), timeout=timeout)
            finally:
                process.kill()
        result = Result(process.returncode, (stdout or b"").decode(), (stderr or b"").decode())
        assert 0 <= result.status <= 3, result.stderr
        return result

    def verdicts(self, problem, *arguments, **options):
        """The lines of `judge run --json`."""
        result = self("run", "--json", problem, *arguments, **options)
        assert result.stdout, result.stderr
        return result.lines

    def verdict(self, problem, *arguments, **options):
        [line] = self.verdicts(problem, *arguments, **options)
        return line
