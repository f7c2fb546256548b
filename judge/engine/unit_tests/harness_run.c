#include "engine/unit_tests/harness_run.h"

#include "base/file.h"
#include "engine/unit_tests/frameworks.h"
#include "engine/unit_tests/harness_line.h"
#include "language/compile/sanitizers.h"

#include <sys/random.h>

enum { MIN_REPORT_BYTES = 16 * 1024 * 1024 };

void harness_run_clear(HarnessRun *run)
{
    g_clear_pointer(&run->events, g_ptr_array_unref);
    box_result_clear(&run->end);
}

const char *harness_run_field(char *const *event, size_t index)
{
    return index < g_strv_length((char **)event) ? event[index] : "";
}

bool harness_run_is(char *const *event, const char *kind)
{
    return g_strcmp0(event[0], kind) == 0;
}

char *const *harness_run_find(const HarnessRun *run, const char *kind)
{
    for (size_t index = 0; index < run->events->len; index++) {
        if (harness_run_is(run->events->pdata[index], kind)) {
            return run->events->pdata[index];
        }
    }
    return NULL;
}

static GBytes *write_plan(const HarnessRequest *request, const char *key)
{
    const UnitSuite *suite = &request->problem->suite;
    GString *plan = g_string_new(NULL);
    harness_line_add(plan, "key", key);
    harness_line_add(plan, "mode", request->ids ? "run" : "list");
    for (size_t index = 0; index < request->test_files->len; index++) {
        harness_line_add(plan, "file", bundle_file(request->test_files, index)->name);
    }
    for (char **name = suite->expected_files; name && *name; name++) {
        harness_line_add(plan, "expected", *name);
    }
    if (suite->runs_disabled) {
        harness_line_add(plan, "option", "runs_disabled");
    }
    for (size_t index = 0; request->ids && index < request->ids->len; index++) {
        harness_line_add(plan, "test", request->ids->pdata[index]);
    }
    return g_string_free_to_bytes(plan);
}

/* In place. Any other backslash stays, so the text remains valid UTF-8. */
static void unescape(char *field)
{
    static const char LETTERS[] = "\\tnr";
    static const char MEANINGS[] = "\\\t\n\r";
    char *end = field;
    for (const char *at = field; *at; at++) {
        const char *letter = at[0] == '\\' && at[1] ? strchr(LETTERS, at[1]) : NULL;
        if (letter) {
            *end++ = MEANINGS[letter - LETTERS];
            at++;
        } else {
            *end++ = *at;
        }
    }
    *end = '\0';
}

static GStrv split_event(const char *start, const char *end)
{
    g_autofree char *line = g_utf8_make_valid(start, end - start);
    GStrv fields = g_strsplit(line, "\t", -1);
    for (char **field = fields; *field; field++) {
        unescape(*field);
    }
    return fields;
}

/* A line that was cut short by the program's end does not count. */
static GPtrArray *read_events(GBytes *output, const char *key)
{
    GPtrArray *events = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autofree char *mark = g_strconcat("\n", key, "\t", NULL);
    size_t size = 0;
    const char *at = g_bytes_get_data(output, &size) ?: "";
    const char *end = at + size;
    while ((at = memmem(at, end - at, mark, strlen(mark)))) {
        const char *start = at + strlen(mark);
        at = memchr(start, '\n', end - start);
        if (!at) {
            break;
        }
        g_ptr_array_add(events, split_event(start, at));
    }
    return events;
}

/* GLib's generator is not meant for secrets. */
static char *make_key(GError **error)
{
    guint64 bits[2];
    if (getentropy(bits, sizeof bits) != 0) {
        error_errno(error, JUDGE_ERROR_SYSTEM, "cannot get random numbers");
        return NULL;
    }
    return g_strdup_printf("%" G_GINT64_MODIFIER "x-%" G_GINT64_MODIFIER "x", bits[0], bits[1]);
}

bool harness_run(const HarnessRequest *request, Box *box, HarnessRun *run, GError **error)
{
    const Framework *framework = frameworks_find(request->problem->suite.framework);
    if (!framework) {
        return error_system(error, "this judge is too old to run %s",
                            request->problem->suite.framework);
    }
    g_autofree char *key = make_key(error);
    g_autoptr(GBytes) plan = key ? write_plan(request, key) : NULL;
    auto_fd input = plan ? file_sealed(plan, error) : -1;
    auto_fd output = input >= 0 ? file_in_memory(error) : -1;
    if (output < 0) {
        return false;
    }
    guint64 start_us = framework->start_seconds * G_USEC_PER_SEC;
    BoxRun box_run = {.command = framework->arguments,
                      .input_fd = input,
                      .output_fd = output,
                      .error_fd = -1,
                      .environment = request->limits.leak_check ? SANITIZE_LEAKS : NULL,
                      .limits = request->limits};
    box_run.judged_cpu_us = request->judged_cpu_us ?: request->limits.cpu_us;
    box_run.free_start_us = start_us;
    box_run.limits.cpu_us += start_us;
    box_run.limits.wall_us += start_us;
    box_run.limits.output_bytes = MAX(box_run.limits.output_bytes, MIN_REPORT_BYTES);
    if (!program_run(request->program, box, box_run, &run->end, error)) {
        return false;
    }
    run->end.report.cpu_us -= MIN(run->end.report.cpu_us, start_us);
    g_autoptr(GBytes) written = file_read_start(output, box_run.limits.output_bytes);
    if (!written) {
        return error_errno(error, JUDGE_ERROR_SYSTEM, "cannot read the tests' results");
    }
    run->events = read_events(written, key);
    return true;
}
