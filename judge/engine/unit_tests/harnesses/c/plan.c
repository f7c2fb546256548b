#include "plan.h"

#include "system_call.h"

#include <fcntl.h>
#include <stddef.h>

enum { MAX_PLAN_BYTES = 8 * 1024 * 1024, FIRST_FREE_DESCRIPTOR = 40, LINE_BYTES = 4096 };

/* Each line is its kind and its value, both ended by NUL. An empty kind ends them all. */
static char plan[MAX_PLAN_BYTES];
static long output;
static long reporter;

static char line[LINE_BYTES];
static long line_length;

static bool are_equal(const char *one, const char *other)
{
    while (*one && *one == *other) {
        one++;
        other++;
    }
    return *one == *other;
}

static const char *skip_text(const char *text)
{
    while (*text) {
        text++;
    }
    return text + 1;
}

static char unescape(char letter)
{
    switch (letter) {
    case 't':
        return '\t';
    case 'n':
        return '\n';
    case 'r':
        return '\r';
    default:
        return letter;
    }
}

static void split_plan(long size)
{
    long length = 0;
    for (long at = 0; at < size; at++) {
        if (plan[at] == '\\') {
            plan[length++] = unescape(plan[++at]);
        } else if (plan[at] == '\t' || plan[at] == '\n') {
            plan[length++] = '\0';
        } else {
            plan[length++] = plan[at];
        }
    }
    plan[length] = '\0';
}

void judge_harness_read_plan(void)
{
    long size = 0;
    long count = 0;
    while ((count = system_call(SYS_read, 0, (long)(plan + size), MAX_PLAN_BYTES - 1 - size)) > 0) {
        size += count;
    }
    split_plan(size);
    reporter = system_call(SYS_getpid, 0, 0, 0);
    output = system_call(SYS_fcntl, STDOUT_FILENO, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
    system_call(SYS_close, STDIN_FILENO, 0, 0);
    system_call(SYS_close, STDOUT_FILENO, 0, 0);
    system_call(SYS_openat, AT_FDCWD, (long)"/dev/null", O_RDONLY);
    system_call(SYS_openat, AT_FDCWD, (long)"/dev/null", O_WRONLY);
}

const char *judge_harness_next_value(const char *kind, const char *previous)
{
    for (const char *at = previous ? skip_text(previous) : plan; *at;
         at = skip_text(skip_text(at))) {
        if (are_equal(at, kind)) {
            return skip_text(at);
        }
    }
    return NULL;
}

bool judge_harness_has_value(const char *kind, const char *value)
{
    const char *own = NULL;
    while ((own = judge_harness_next_value(kind, own))) {
        if (are_equal(own, value)) {
            return true;
        }
    }
    return false;
}

bool judge_harness_is_reporter(void)
{
    return system_call(SYS_getpid, 0, 0, 0) == reporter;
}

static void flush_line(void)
{
    long written = 0;
    long count = 1;
    while (written < line_length && count > 0) {
        count = system_call(SYS_write, output, (long)(line + written), line_length - written);
        written += count;
    }
    line_length = 0;
}

static void put(char character)
{
    if (line_length == LINE_BYTES) {
        flush_line();
    }
    line[line_length++] = character;
}

static void put_field(const char *text)
{
    for (; *text; text++) {
        const char *letter = "\\tnr";
        while (*letter && unescape(*letter) != *text) {
            letter++;
        }
        if (*letter) {
            put('\\');
            put(*letter);
        } else {
            put(*text);
        }
    }
}

void judge_harness_send(const char *const *fields)
{
    if (!judge_harness_is_reporter()) {
        return;
    }
    put('\n');
    put_field(judge_harness_next_value("key", NULL));
    for (; *fields; fields++) {
        put('\t');
        put_field(*fields);
    }
    put('\n');
    flush_line();
}
