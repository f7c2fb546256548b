/*
 * The messages between the judge and a box, one per packet on a SOCK_SEQPACKET socket. A message
 * is a fixed header, then text, with up to four descriptors attached. Both ends are built from
 * this header, so the layout is the compiler's and WIRE_VERSION guards against a mixed install.
 *
 *   judge                                   box
 *   SETUP   temporary folder,         ->
 *           host file, roots
 *                                     <-    READY    its folder; the work area's descriptor
 *   PUT     path; the file's content  ->
 *   LINK    path                      ->
 *   CLEAR                             ->
 *   RUN     arguments, environment    ->
 *   CANCEL                            ->
 *                                     <-    REPORT   the program's standard error
 *
 * In place of any reply the box may send FAILED with the cause, and exit.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    WIRE_VERSION = 7,
    WIRE_SOCKET = 3, /* the descriptor on which a box finds the judge */
    WIRE_MAX_TEXT = 64 * 1024,
    WIRE_MAX_FDS = 4,
    WIRE_MAX_STRINGS = 4096,
    WIRE_MAX_WORK_FILES = 4096,
    WIRE_CALL_NAME_BYTES = 48,
    WIRE_MAX_WALL_STRETCH = 4, /* times the wall limit, with the waiting that does not count */
};

/* The two areas of a box, as folders under the one named in READY. */
#define WIRE_PROGRAM_FOLDER "program"
#define WIRE_WORK_FOLDER "work"

typedef enum {
    WIRE_SETUP,
    WIRE_READY,
    WIRE_PUT,
    WIRE_CLEAR,
    WIRE_RUN,
    WIRE_CANCEL,
    WIRE_REPORT,
    WIRE_FAILED,
    WIRE_LINK,
    WIRE_TYPE_COUNT,
} WireType;

typedef enum {
    ISOLATION_NAMESPACES,
    ISOLATION_LANDLOCK,
    ISOLATION_SECCOMP,
    ISOLATION_COUNT,
} Isolation;

typedef enum {
    AREA_PROGRAM, /* read-only to the program; stays until it is cleared */
    AREA_WORK,    /* the program's working folder; emptied after each run */
} BoxArea;

typedef struct {
    uint32_t version;
    uint32_t isolation;
    uint32_t children;  /* whether programs may start other programs */
    uint32_t redirects; /* whether /tmp leads into the work area without namespaces: path_calls.h */
    uint32_t forks;     /* whether the first run starts a fork server: fork_server.h */
    uint64_t scratch_bytes;
} WireSetup;

typedef struct {
    uint64_t cpu_us;
    uint64_t wall_us;
    uint64_t memory_kib;
    uint64_t stack_kib; /* 0: more than the memory, so that the memory limit decides */
    uint64_t output_bytes;
    uint32_t processes;
    uint32_t threads;
    uint32_t open_files;  /* a lone process may have more, until it makes many pipes */
    uint32_t leak_check;  /* it may start LeakSanitizer's helper: see syscall_handler.c */
    uint32_t fakes_locks; /* a lock that it cannot have seems to succeed, even with children */
} Limits;

typedef struct {
    Limits limits;
    uint32_t argument_count;  /* the text is this many arguments, */
    uint32_t variable_count;  /* this many environment variables, then calls that fail harmlessly */
    uint32_t streams;         /* bit n: stream n is attached; one more is for input_wait.h */
    uint32_t keep_work;       /* leave the work area as it is, until a CLEAR */
    uint32_t reads_host_file; /* the program may read the host file, by the path from LINK */
} WireRun;

/* Why the box ended a program. */
typedef enum {
    STOP_NONE, /* it ended by itself */
    STOP_CPU,
    STOP_WALL,
    STOP_MEMORY,
    STOP_OUTPUT,
    STOP_SCRATCH,
    STOP_PROCESSES,
    STOP_SYSCALL,
    STOP_STARVED, /* the machine was too busy to give it its time */
    STOP_CANCELLED,
    STOP_NOT_STARTED,
} StopReason;

typedef struct {
    uint32_t stop;
    int32_t exit_code; /* -1 after a signal */
    int32_t signal;    /* 0 after an exit */
    int32_t start_errno;
    uint32_t thread_refused;
    uint32_t needs_redirection; /* it was stopped, to be repeated in a box that redirects */
    uint32_t is_fork_server;    /* it has started, and waits to be copied */
    uint64_t cpu_us;
    uint64_t wall_us;
    uint64_t memory_kib;
    uint64_t ready_memory_kib;               /* of a copy, as it began */
    uint64_t stack_kib;                      /* as last sampled; 0 for a very short run */
    char syscall[WIRE_CALL_NAME_BYTES];      /* the fatal one, for STOP_SYSCALL */
    char refused_call[WIRE_CALL_NAME_BYTES]; /* the first forbidden one that it went on from */
} RunReport;

typedef struct {
    uint32_t type;
    union {
        WireSetup setup;
        uint32_t area;
        WireRun run;
        RunReport report;
    };
} WireHeader;

typedef struct {
    WireHeader header;
    char *text; /* the caller's; to receive, room for WIRE_MAX_TEXT + 1 bytes */
    size_t text_length;
    int fds[WIRE_MAX_FDS];
    size_t fd_count;
} WireMessage;

/* Returns false with errno set. The descriptors stay the caller's. */
bool wire_send(int socket, const WireMessage *message);

/*
 * Waits for a message and ends its text with a NUL. The descriptors, close-on-exec, become the
 * caller's. Returns false with errno EPIPE when the other end is gone, or EBADMSG.
 */
bool wire_receive(int socket, WireMessage *message);

void wire_close_fds(WireMessage *message);

/*
 * Points `strings` at the NUL-terminated strings that make up the text, and returns how many
 * there are, or -1 if there are more than `capacity` or the last is not terminated.
 */
int wire_split(const WireMessage *message, char **strings, size_t capacity);

/* The three NULL-terminated lists of a RUN, which point into its text. */
typedef struct {
    char **arguments;
    char **environment;
    char **harmless_calls;
    char *room[WIRE_MAX_STRINGS + 3];
} WireLists;

/* Returns false unless the text has what the header counts, and at least one argument. */
bool wire_split_run(const WireMessage *message, WireLists *lists);
