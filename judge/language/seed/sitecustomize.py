"""Python imports this before the program. It seeds random, and NumPy if that is ever imported."""

import importlib.machinery
import random
import sys
from typing import Any, Callable

SEED = int("{seed}")
LEAST_CLOCK_SEED = 10**9
LIBRARY_FOLDERS = (sys.base_prefix + "/lib", "/usr/lib", "/usr/local/lib", "<frozen")
restarts: list[Callable[[], object]] = []


def restart() -> None:
    """Starts every sequence again, as before each unit test."""
    for each in restarts:
        each()


def is_unrepeatable(seed: Any) -> bool:
    return seed is None or isinstance(seed, (int, float)) and abs(seed) >= LEAST_CLOCK_SEED


def take_over_seeding(module: Any) -> None:
    """The program's own seed restarts the sequence. One from the clock would not, so is ignored."""
    set_seed = module.seed

    def seed(a: Any = None, version: Any = None, seed: Any = None) -> None:
        if not is_unrepeatable(seed if a is None else a):
            set_seed(SEED)

    module.seed = seed
    restarts.append(lambda: set_seed(SEED))
    set_seed(SEED)


def share_sequence(kind: Any) -> None:
    """A Random() of the program's draws from the module's sequence. A library's must not."""
    initialise = kind.__init__

    def share(self: Any, x: Any = None) -> None:
        initialise(self, x)
        caller = sys._getframe(1).f_code.co_filename
        if is_unrepeatable(x) and not caller.startswith(LIBRARY_FOLDERS):
            self.random, self.getrandbits = random.random, random.getrandbits

    kind.__init__ = share


def fix_numpy(module: Any) -> None:
    take_over_seeding(module)
    make = module.default_rng
    shared = make(SEED)
    first_state = shared.bit_generator.state
    restarts.append(lambda: setattr(shared.bit_generator, "state", first_state))
    module.default_rng = lambda seed=None: shared if is_unrepeatable(seed) else make(seed)


class NumpyFinder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> Any:
        if name != "numpy.random":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module

        def execute_and_fix(module: Any) -> None:
            execute(module)
            fix_numpy(module)

        spec.loader.exec_module = execute_and_fix
        return spec


take_over_seeding(random)
share_sequence(random.Random)
sys.meta_path.insert(0, NumpyFinder)
