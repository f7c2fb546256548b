"""What a fork server for Python does once, in a namespace of its own. The judge adds the call.

An exception, here or in begin_copy(), means that the program is run in a fresh process.
"""

import _weakref
import atexit
import gc
import os
import sys
import time

# The time that a longer run takes to free its objects must count, as in a fresh process.
SHORT_RUN_SECONDS = 0.05
MAIN_NAMES = {"__name__", "__loader__", "__file__", "__cached__"}

exit_process = globals()["exit_process"]  # C's exit(0), from preload/warm_up.c
# A reference would keep Python from closing, and so flushing, them as it ends.
first_stream_ids = (id(sys.stdout), id(sys.stderr))
main_id = id(sys.modules["__main__"])
may_end_early = atexit._ncallbacks() == 0
preloaded_names: set[str] = set()
change_times: dict[str, int] = {}
folders: list[str] = []


def import_all(modules: str) -> None:
    for name in modules.split():
        __import__(name)
        if path := getattr(sys.modules[name], "__file__", None):
            change_times[path] = os.stat(path).st_ctime_ns


def warm_up(harness_modules: str, programs_modules: str) -> None:
    """A harness imports its modules before the program's files can be found, so none is hidden."""
    atexit.register(end_copy)
    import_all(harness_modules)
    before = set(sys.modules)
    import_all(programs_modules)
    preloaded_names.update(name.partition(".")[0] for name in sys.modules.keys() - before)
    if preloaded_names:
        folders.extend([".", os.path.dirname(sys.argv[0])])
        folders.extend(filter(None, os.environ.get("PYTHONPATH", "").split(":")))
    compile("", "", "exec")  # whose first call makes the classes of ast
    # A collection would otherwise write to all that exists so far, and each copy pay for the pages.
    gc.freeze()
    del sys.modules["gc"]


def has_ended_plainly() -> bool:
    """Python removes __file__ and __cached__ once a script is over, unless by SystemExit."""
    is_known_version = sys.version_info < (3, 15)
    main = sys.modules["__main__"]
    is_over = id(main) == main_id and {"__name__", "__loader__"} == vars(main).keys() & MAIN_NAMES
    has_own_streams = (id(sys.stdout), id(sys.stderr)) == first_stream_ids
    return is_known_version and is_over and not hasattr(sys, "last_value") and has_own_streams


def has_finalizers() -> bool:
    """Among all that the program has made: an open file, a generator, a class with __del__."""
    made = gc.get_objects()
    for kind in set(map(type, made)):
        if any("__del__" in vars(base) for base in kind.__mro__):
            return True
        if issubclass(kind, _weakref.ref):
            if any(each.__callback__ for each in made if type(each) is kind):
                return True
    return False


def end_copy() -> None:
    """The last exit handler. Freeing every module takes longer than the whole of a short run."""
    try:
        is_short = time.process_time() < SHORT_RUN_SECONDS
        if may_end_early and is_short and "gc" not in sys.modules:
            if has_ended_plainly() and not has_finalizers():
                sys.stdout.flush()
                sys.stderr.flush()
                exit_process()
    except BaseException:
        pass  # Python meets the same fault as it ends in its own way
    gc.unfreeze()


def begin_copy() -> None:
    for folder in folders:
        if not preloaded_names.isdisjoint(name.partition(".")[0] for name in os.listdir(folder)):
            raise ImportError("the program may have its own module of such a name")
    for path, change_time in change_times.items():
        if os.stat(path).st_ctime_ns != change_time:
            raise ImportError("a library has been upgraded")
    for name in ["random", "numpy.random"]:
        if name in sys.modules:
            sys.modules[name].seed()
    if "threading" in sys.modules:
        sys.modules["threading"].main_thread()._set_native_id()
