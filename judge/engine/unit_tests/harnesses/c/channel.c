#include "channel.h"

#include "absences.h"
#include "hooks.h"
#include "plan.h"
#include "system_call.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define SEND(...) judge_harness_send((const char *const[]){__VA_ARGS__, NULL})

enum { ID_BYTES = 64 * 1024, HEADLINE_BYTES = 1024, TEXT_BYTES = 8192, STACK_BYTES = 128 * 1024 };

/* What went wrong in the current test. Forked processes share it. */
typedef struct {
    const char *kind; /* NULL if nothing has */
    char headline[HEADLINE_BYTES];
    char text[TEXT_BYTES];
} TestRecord;

static TestRecord *record;
static char current_id[ID_BYTES];
static bool is_in_test;
static bool has_run_a_test;
static long start_us;

__attribute__((weak)) int __lsan_do_recoverable_leak_check(void);

static void open_channel(void)
{
    judge_harness_read_plan();
    record = mmap(NULL, sizeof *record, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    judge_harness_guard_stand_ins();
}

/* These run before all constructors, in the order of linking, in which this file is the first. */
__attribute__((used, section(".preinit_array"))) static void (*opener)(void) = open_channel;

bool judge_harness_is_listing(void)
{
    return judge_harness_has_value("mode", "list");
}

bool judge_harness_runs_disabled(void)
{
    return judge_harness_has_value("option", "runs_disabled");
}

bool judge_harness_is_planned(const char *id)
{
    return judge_harness_has_value("test", id);
}

static bool ends_with_path(const char *whole, const char *end)
{
    if (strlen(end) > strlen(whole)) {
        return false;
    }
    const char *rest = whole + strlen(whole) - strlen(end);
    return strcmp(rest, end) == 0 && (rest == whole || rest[-1] == '/');
}

const char *judge_harness_file(const char *path)
{
    const char *longest = NULL;
    const char *name = NULL;
    while ((name = judge_harness_next_value("file", name))) {
        if (ends_with_path(path, name) && (!longest || strlen(name) > strlen(longest))) {
            longest = name;
        }
    }
    return longest ? longest : path;
}

void judge_harness_list(const char *id, const char *name, const char *path, const char *place,
                        const char *title)
{
    SEND("test", id, name, judge_harness_file(path), place, title);
}

void judge_harness_warn(const char *text)
{
    SEND("warning", text);
}

void judge_harness_report_broken(const char *text)
{
    SEND("broken", text, text);
}

static long read_cpu_us(int who)
{
    struct rusage usage = {0};
    system_call(SYS_getrusage, who, (long)&usage, 0);
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000L + usage.ru_utime.tv_usec +
           usage.ru_stime.tv_usec;
}

static long read_all_cpu_us(void)
{
    return read_cpu_us(RUSAGE_SELF) + read_cpu_us(RUSAGE_CHILDREN);
}

void judge_harness_start(const char *id)
{
    snprintf(current_id, sizeof current_id, "%s", id);
    record->kind = NULL;
    record->headline[0] = record->text[0] = '\0';
    is_in_test = has_run_a_test = true;
    SEND("start", id);
    start_us = read_all_cpu_us();
}

bool judge_harness_is_in_test(void)
{
    return is_in_test;
}

/* On one line, with one space for each run of them. */
static void set_headline(const char *message)
{
    size_t length = 0;
    for (; *message && length < sizeof record->headline - 1; message++) {
        if (!strchr(" \t\r\n", *message)) {
            record->headline[length++] = *message;
        } else if (length > 0 && message[1] && !strchr(" \t\r\n", message[1])) {
            record->headline[length++] = ' ';
        }
    }
    record->headline[length] = '\0';
}

void judge_harness_record(const char *kind, const char *path, long line, const char *message)
{
    if (!record->kind) {
        record->kind = kind;
        set_headline(message);
    }
    char *end = record->text + strlen(record->text);
    size_t room = record->text + sizeof record->text - end;
    if (path) {
        snprintf(end, room, "%s:%ld: %s\n", judge_harness_file(path), line, message);
    } else {
        snprintf(end, room, "%s\n", message);
    }
}

bool judge_harness_has_record(void)
{
    return record->kind != NULL;
}

/* An address that a finished function left on the stack would hide a leak. */
__attribute__((noinline)) static void clear_stack(void)
{
    volatile long words[STACK_BYTES / sizeof(long)];
    for (size_t index = 0; index < sizeof words / sizeof *words; index++) {
        words[index] = 0;
    }
}

bool judge_harness_has_leak(void)
{
    if (!__lsan_do_recoverable_leak_check) {
        return false;
    }
    clear_stack();
    return __lsan_do_recoverable_leak_check() != 0;
}

static void send_result(long used_us)
{
    char ms[32];
    snprintf(ms, sizeof ms, "%ld.%03ld", used_us / 1000, used_us % 1000);
    is_in_test = false;
    if (record->kind) {
        SEND(record->kind, current_id, ms, record->headline, record->text);
    } else {
        SEND("pass", current_id, ms);
    }
}

/* A leak would be found again after each later test, so those get a new process. */
void judge_harness_finish(void)
{
    long used_us = read_all_cpu_us() - start_us;
    bool has_leak = judge_harness_has_leak();
    if (!has_leak || record->kind) {
        send_result(used_us);
    }
    if (has_leak) {
        judge_harness_exit(1);
    }
}

static void record_missing(const char *name, const char *text)
{
    record->kind = NULL;
    judge_harness_record("missing", NULL, 0, text);
    set_headline(name);
}

static void report_all_missing(const char *name, const char *text)
{
    const char *id = NULL;
    while ((id = judge_harness_next_value("test", id))) {
        judge_harness_start(id);
        record_missing(name, text);
        send_result(0);
    }
}

void judge_harness_missing(const char *name, const char *text)
{
    if (is_in_test) {
        record_missing(name, text);
        send_result(read_all_cpu_us() - start_us);
    } else if (judge_harness_is_listing()) {
        judge_harness_report_broken(text);
    } else if (!has_run_a_test) {
        report_all_missing(name, text);
    }
    judge_harness_exit(1);
}

/* The judge asks again for the tests that did not report, and then none of them is found. */
void judge_harness_end(void)
{
    if (judge_harness_loss[0] && !has_run_a_test) {
        judge_harness_missing(judge_harness_loss[0], judge_harness_loss[1]);
    }
    SEND("end");
    judge_harness_exit(0);
}

void judge_harness_exit(int status)
{
    for (;;) {
        system_call(SYS_exit_group, status, 0, 0);
    }
}
