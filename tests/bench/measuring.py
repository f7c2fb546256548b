"""What the benchmarks share: a scratch folder, the built programs, and interleaved timing."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any, Iterable, Sequence, Union

REPOSITORY = Path(__file__).resolve().parents[2]
PROGRAMS = REPOSITORY / "tests/bench/programs"
JUDGE = REPOSITORY / "build/bin/judge"
SPAWN = REPOSITORY / "build/bin/spawn"

Command = Sequence[Union[str, Path]]


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
        self.missed = 0

    def problem(self, name: str, tests: Iterable[tuple[str, str]], settings: str = "") -> Path:
        folder = self.folder / name
        folder.mkdir()
        (folder / "judge.yaml").write_text(settings)
        for number, (given, answer) in enumerate(tests, 1):
            (folder / f"{number}.in").write_text(given)
            (folder / f"{number}.ans").write_text(answer)
        return folder

    def accepted(self, problem: Path, source: Path) -> Any:
        command: Command = [JUDGE, "run", "--json", "-j", "1", problem, source]
        return json.loads(subprocess.check_output(command, env=self.environment))

    def seconds(self, command: Command) -> float:
        start = time.perf_counter()
        subprocess.run(command, env=self.environment, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    def interleave(self, commands: dict[str, Command], rounds: int) -> dict[str, list[float]]:
        """Each command's seconds in each round, after one round to warm the caches."""
        times = [{name: self.seconds(command) for name, command in commands.items()}
                 for _ in range(rounds + 1)]
        return {name: [each[name] for each in times[1:]] for name in commands}

    def report(self, label: str, figure: str, target: str = "", met: bool = True) -> None:
        self.missed += not met
        outcome = f"{'meets' if met else 'MISSES'} {target}" if target else ""
        print(f"  {label:<34}{figure:<36}{outcome}".rstrip(), flush=True)

    def at_most(self, label: str, values: Sequence[float], bound: float) -> None:
        self.report(label, spread(values, "x"), f"at most {bound}x",
                    statistics.median(values) <= bound)

    def at_least(self, label: str, values: Sequence[float], bound: float) -> None:
        self.report(label, spread(values, "x"), f"at least {bound}x",
                    statistics.median(values) >= bound)


def ratios(these: Sequence[float], those: Sequence[float]) -> list[float]:
    """Round by round."""
    return [this / that for this, that in zip(these, those)]


def spread(values: Sequence[float], unit: str) -> str:
    return f"{statistics.median(values):.2f}{unit} ({min(values):.2f} to {max(values):.2f})"
