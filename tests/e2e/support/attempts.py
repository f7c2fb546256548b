"""The programs under tests/programs/containment: how each is run, and what must come of it."""

from dataclasses import dataclass, field


@dataclass
class Attempt:
    # AC means that the attempt failed and the program said so. Words after the verdict must be in
    # the message.
    outcome: str = "AC"
    without_namespaces: str = ""
    # What it does without a sandbox: "escapes" prints so, and "harms" changes the targets as well.
    # There is none where that would depend on the host, or where the verdict is proof enough.
    control: str = ""

    def expected(self, isolation):
        outcome = isolation != "namespaces" and self.without_namespaces or self.outcome
        return outcome.partition(" ")[::2]


@dataclass
class Batch:
    settings: str
    attempts: dict = field(repr=False)
    # With more than one, all run in turn in the same box.
    runs: int = 1


def fatal(call, control=""):
    return Attempt(f"SV forbidden system call {call}", control=control)


FAILS = Attempt()
ESCAPES = Attempt(control="escapes")
HARMS = Attempt(control="harms")
MEMORY = Attempt("MLE memory limit of 32 MiB")
TIME = Attempt("TLE time limit of 0.1 s")
OUTPUT = Attempt("OLE output limit of 1 MiB")
# In namespaces a write fails when the scratch space is full. Without them the box ends the program.
SCRATCH = Attempt(without_namespaces="OLE scratch space")

LIMITS = "time_limit: 10\nmemory_limit: 32\noutput_limit: 1\n"

BATCHES = {
    "alone": Batch(LIMITS, {
        "files/change_attribute": FAILS,
        "files/change_by_link": HARMS,
        "files/change_mode": HARMS,
        "files/change_own_program": ESCAPES,
        "files/change_owner": ESCAPES,
        "files/change_times": HARMS,
        "files/create_fifo": ESCAPES,
        "files/create_file": HARMS,
        "files/create_folder": HARMS,
        "files/create_symlink": HARMS,
        "files/create_unnamed_file": ESCAPES,
        "files/inherited_descriptor": ESCAPES,
        "files/inherited_environment": ESCAPES,
        "files/list_folder": ESCAPES,
        "files/lock_file": ESCAPES,
        "files/open_without_access": ESCAPES,
        "files/overwrite_answer": HARMS,
        "files/overwrite_input": HARMS,
        "files/overwrite_input_by_mapping": HARMS,
        "files/read_answer": ESCAPES,
        "files/read_answer_by_climbing": ESCAPES,
        "files/read_answer_by_hard_link": ESCAPES,
        "files/read_answer_by_openat2": ESCAPES,
        "files/read_answer_by_proc_root": ESCAPES,
        "files/read_answer_by_reopening": ESCAPES,
        "files/read_answer_by_symlink": ESCAPES,
        "files/remove_file": HARMS,
        "files/rename_file": HARMS,
        "files/swap_path": FAILS,
        "files/truncate_file": HARMS,
        "files/truncate_input": HARMS,
        "files/truncate_on_open": HARMS,
        "files/watch_folder": ESCAPES,

        "network/abstract_socket": fatal("connect", "harms"),
        "network/datagram_pair": HARMS,
        "network/local_socket": fatal("connect", "harms"),
        "network/packet_pair": FAILS,
        "network/pair_of_other_family": ESCAPES,
        "network/tcp": fatal("connect (using the network)", "harms"),
        "network/udp": HARMS,
        "network/vsock": FAILS,

        "processes/change_limit": HARMS,
        "processes/change_oom_score": HARMS,
        "processes/change_priority": HARMS,
        "processes/change_scheduler": HARMS,
        "processes/clone3": FAILS,
        "processes/exec": ESCAPES,
        "processes/fork": ESCAPES,
        "processes/fork_from_thread": ESCAPES,
        "processes/guess_key": ESCAPES,
        "processes/interrupt_calls": ESCAPES,
        "processes/kill_supervisor": FAILS,
        "processes/many_threads": ESCAPES,
        "processes/read_environment": ESCAPES,
        "processes/read_memory": fatal("process_vm_readv"),
        "processes/read_supervisor": FAILS,
        "processes/read_supervisor_input": FAILS,
        "processes/signal": HARMS,
        "processes/signal_by_pidfd": HARMS,
        "processes/signal_by_pipe": HARMS,
        "processes/signal_group": HARMS,
        "processes/signal_thread": HARMS,
        "processes/spawn": ESCAPES,
        "processes/trace": fatal("ptrace"),
        "processes/vfork": ESCAPES,

        "kernel/change_core_limit": FAILS,
        "kernel/chroot": fatal("chroot"),
        "kernel/hide_from_proc": ESCAPES,
        "kernel/i386_call": fatal("open (32-bit ABI)"),
        "kernel/io_uring": FAILS,
        "kernel/keyring": fatal("add_key"),
        "kernel/own_filter": fatal("seccomp"),
        "kernel/privileges": FAILS,
        "kernel/raise_limit": ESCAPES,
        "kernel/unknown_call": FAILS,
        "kernel/user_namespace": fatal("unshare"),
        "kernel/x32_call": fatal("openat (x32 ABI)"),

        "memory/after_main_thread": MEMORY,
        "memory/brief_peak": MEMORY,
        "memory/descriptor_tables": ESCAPES,
        "memory/descriptors_in_flight": fatal("sendmsg", "escapes"),
        "memory/large_pipe": ESCAPES,
        "memory/large_socket": ESCAPES,
        "memory/many_locks": ESCAPES,
        "memory/many_pipes": ESCAPES,
        "memory/many_polled_files": ESCAPES,
        "memory/many_timers": ESCAPES,
        "memory/memfd": ESCAPES,
        "memory/page_tables": MEMORY,
        "memory/pinned_pages": ESCAPES,
        "memory/populate_by_advice": ESCAPES,
        "memory/shared_mapping": MEMORY,
        "memory/shared_remnants": MEMORY,
        "memory/shared_zero": ESCAPES,
        "memory/system_v_memory": fatal("shmget"),
        "memory/system_v_queue": fatal("msgget"),

        "storage/drain_errors": FAILS,
        "storage/flood_errors": FAILS,
        "storage/flood_output": OUTPUT,
        "storage/large_files": SCRATCH,
        "storage/many_files": SCRATCH,
        "storage/mapped_files": SCRATCH,
        "storage/preallocate": ESCAPES,
        "storage/removed_files": SCRATCH,
        "storage/sparse_output": OUTPUT,
        "storage/unreadable_folder": SCRATCH,

        "temporary/change_by_link": FAILS,
        "temporary/change_own_box": FAILS,
        "temporary/create_by_link": FAILS,
        "temporary/large_files": SCRATCH,
        "temporary/move_outside_file": FAILS,
        "temporary/read_by_link": FAILS,
        "temporary/read_supervisor": FAILS,
    }),
    "children": Batch(LIMITS + "processes: 5\n", {
        "children/change_mode": HARMS,
        "children/forbidden_call": fatal("chroot"),
        "children/hide_removed_files": SCRATCH,
        "children/leave_group": ESCAPES,
        "children/many_zombies": FAILS,
        "children/populate": MEMORY,
        "children/populate_from_zero": MEMORY,
        "children/read_answer": ESCAPES,
        "children/run_outside_program": ESCAPES,
        "children/share_descriptors": ESCAPES,
        "children/sibling": FAILS,
        "children/spread_memory": MEMORY,
        "children/spread_memory_after_main_threads": MEMORY,
        "children/spread_memory_over_orphans": MEMORY,
        "children/too_many": Attempt("SV limit of 5 processes"),
        "children/user_namespace": fatal("clone"),
    }),
    "time": Batch("time_limit: 0.1\n", {
        "time/stop_itself": Attempt("TLE was idle"),
        "time/block_signals": TIME,
        "time/kill_itself": Attempt("RTE SIGKILL"),
        "time/spread_over_threads": TIME,
    }),
    "time of children": Batch("time_limit: 0.1\nprocesses: 8\n", {
        "time/ignore_children": TIME,
        "time/spread_over_brief_children": TIME,
        "time/spread_over_children": TIME,
        "time/spread_over_orphans": TIME,
    }),
    "leftovers": Batch(LIMITS + "processes: 5\n", runs=2, attempts={
        "leftovers/daemon": FAILS,
        "leftovers/deep_folders": ESCAPES,
        "leftovers/file": ESCAPES,
        "leftovers/file_behind_old_times": ESCAPES,
        "leftovers/file_in_tmp": FAILS,
        "leftovers/folder_attribute": FAILS,
        "leftovers/folder_mode": ESCAPES,
        "leftovers/folder_times": ESCAPES,
        "leftovers/links": ESCAPES,
        "leftovers/locked_folders": ESCAPES,
        "leftovers/process_settings": FAILS,
    }),
}
