#include "engine/check/fault.h"

#include "base/notebook.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"

#include <stdlib.h>

enum { MAX_DETAIL_BYTES = 300, MAX_SOURCE_BYTES = 160 };

/* Where the stack trace is, seen from the report's message. The innermost frame is the nearest. */
typedef enum { TRACE_AFTER, TRACE_BEFORE, TRACE_ON_SAME_LINE } TraceOrder;

/*
 * The first that matches is taken; a pattern that begins with (?s:.*) finds the last report. The
 * report of a function's driver comes first, so that it outranks whatever the function printed.
 */
static const struct {
    const char *pattern; /* with the groups `name` and `detail` */
    TraceOrder frames;
    bool is_sanitizers;
} REPORTS[] = {
    {"(?<name>)(?<detail>(\\b(the function|\\w+) returned "
     "(rows of different lengths|NULL in place of .*|.* where [\\w ]+ is expected.*)|"
     "the function (did not set|declares its grid) .*|"
     "the method \\w+ is hidden by .*|"
     "the code called exit before .*))\\s*\\z",
     TRACE_AFTER, false},
    {"^.*:\\d+:\\d+: runtime error: (?<name>)(?<detail>.*)", TRACE_ON_SAME_LINE, true},
    {"^.*: (?<name>)(?<detail>Assertion .* failed)", TRACE_ON_SAME_LINE, false},
    {"^terminate called after throwing an instance of '(?<name>.*)'(\\n  what\\(\\): "
     "+(?<detail>.*))?",
     TRACE_AFTER, false},
    {"==ERROR: \\w+Sanitizer: (?<name>)(?<detail>.*(\\n(READ|WRITE|==\\d+==(The|Hint)).*)*)",
     TRACE_AFTER, true},
    {"\\A(?s:.*)^(Exception in thread \"[^\"\\n]*\"|Caused by:) ([\\w$]+\\.)*(?<name>[\\w$]+)"
     "(: (?<detail>.*))?",
     TRACE_AFTER, false},
    {"\\A(?s:.*)^  File \".*\\n( .*\\n)*+(\\w+\\.)*(?<name>\\w+)(: (?<detail>.*))?", TRACE_BEFORE,
     false},
    {"^(?<name>\\w*Error)( \\[\\w+\\])?(: (?<detail>.*))?$", TRACE_AFTER, false},
    {"^thread '.*' (?<name>panic)ked at (?|'(?<detail>.*)', .*|.*\\n(?<detail>.*))",
     TRACE_ON_SAME_LINE, false},
    {"^(?<name>panic|fatal error): (?<detail>.*)", TRACE_AFTER, false},
};

typedef struct {
    const BundleFile *file;
    unsigned line;
} StackFrame;

void fault_free(Fault *fault)
{
    g_free(fault->kind);
    g_free(fault->detail);
    g_free(fault->file);
    g_free(fault->place);
    g_free(fault->source);
    g_free(fault);
}

/* The line number in `name:12` or Python's `name", line 12`, or 0. */
static unsigned find_line_of(const char *text, const char *name)
{
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
        const char *rest = at + strlen(name);
        bool is_whole = at == text || strchr(" \t/(\"", at[-1]);
        size_t gap = g_str_has_prefix(rest, "\", line ") ? strlen("\", line ") : *rest == ':';
        if (is_whole && gap > 0 && g_ascii_isdigit(rest[gap])) {
            return (unsigned)strtoul(rest + gap, NULL, 10);
        }
    }
    return 0;
}

/* Of the author's files, in the order in which `text` names them. */
static GArray *list_frames(const char *text, size_t length, const Bundle *files)
{
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(StackFrame));
    g_autofree char *part = g_strndup(text, length);
    g_auto(GStrv) lines = g_strsplit(part, "\n", -1);
    for (char **line = lines; *line; line++) {
        StackFrame frame = {0};
        for (size_t index = 0; index < files->len && frame.line == 0; index++) {
            frame.file = bundle_file(files, index);
            const char *slash = strrchr(frame.file->name, '/');
            frame.line = find_line_of(*line, slash ? slash + 1 : frame.file->name);
        }
        if (frame.line > 0) {
            g_array_append_val(frames, frame);
        }
    }
    return frames;
}

/* The stack runs out on any line at all; the call that recurses is the one that repeats. */
static StackFrame find_commonest(const GArray *frames)
{
    StackFrame best = {0};
    size_t most = 0;
    for (size_t index = 0; index < frames->len; index++) {
        StackFrame frame = g_array_index(frames, StackFrame, index);
        size_t count = 0;
        for (size_t other = index; other < frames->len; other++) {
            StackFrame same = g_array_index(frames, StackFrame, other);
            count += same.file == frame.file && same.line == frame.line;
        }
        if (count > most) {
            best = frame;
            most = count;
        }
    }
    return best;
}

/* NULL if the file has no such line. */
static char *quote_line(StackFrame frame)
{
    g_autoptr(GBytes) content = saved_text_clean(frame.file->content);
    size_t size = 0;
    const char *at = g_bytes_get_data(content, &size) ?: "";
    const char *end = at + size;
    for (unsigned line = 1; at && line < frame.line; line++) {
        at = memchr(at, '\n', end - at);
        at = at ? at + 1 : NULL;
    }
    if (!at || at == end) {
        return NULL;
    }
    const char *stop = memchr(at, '\n', end - at) ?: end;
    return g_strstrip(text_inert(at, MIN(stop - at, MAX_SOURCE_BYTES)));
}

static void locate(Fault *fault, const GArray *frames, bool innermost_last)
{
    if (frames->len == 0) {
        return;
    }
    StackFrame frame = g_array_index(frames, StackFrame, innermost_last ? frames->len - 1 : 0);
    if (!innermost_last && fault_kinds_is_recursion(fault->kind, fault->detail)) {
        frame = find_commonest(frames);
    }
    fault->source = quote_line(frame);
    if (fault->source) {
        fault->file = g_strdup(frame.file->name);
        fault->line = frame.line;
        fault->place = notebook_name_line(frame.file, frame.line);
    }
}

static Fault *read_report(const char *log, const PatternMatch *match, size_t report,
                          const Bundle *files)
{
    g_autofree char *name = pattern_match_named(match, "name");
    g_autofree char *detail = pattern_match_named(match, "detail");
    const FaultKind *known = fault_kinds_find(name, detail ?: "");
    Fault *fault = g_new0(Fault, 1);
    if (*name) {
        fault->kind = g_strdup(name);
    } else {
        fault->kind = g_strdup(known ? known->kind : "undefined behaviour");
    }
    fault->words = known ? known->words : NULL;
    fault->is_sanitizers = REPORTS[report].is_sanitizers;
    /* Apart from the kind, AddressSanitizer's message has only addresses. */
    bool is_addresses = fault->is_sanitizers && REPORTS[report].frames == TRACE_AFTER && known;
    size_t length = detail && !is_addresses ? strcspn(detail, "\n") : 0;
    fault->detail = text_inert(detail ?: "", MIN(length, MAX_DETAIL_BYTES));

    size_t start = pattern_match_start(match, 0);
    size_t named = pattern_match_named_start(match, "name");
    TraceOrder order = REPORTS[report].frames;
    const char *from = log + (order == TRACE_AFTER ? named : start);
    g_autoptr(GArray) frames =
        list_frames(from, order == TRACE_BEFORE ? named : strlen(from), files);
    locate(fault, frames, order == TRACE_BEFORE);
    return fault;
}

Fault *fault_read(const char *log, const Bundle *files)
{
    for (size_t report = 0; log && report < G_N_ELEMENTS(REPORTS); report++) {
        g_autoptr(Pattern) pattern =
            pattern_compile(REPORTS[report].pattern, PATTERN_MULTILINE | PATTERN_UNICODE, NULL);
        g_autoptr(PatternMatch) match = pattern_find(pattern, log, -1);
        if (match) {
            return read_report(log, match, report, files);
        }
    }
    return NULL;
}

#define UNSET_WARNING "^.*: warning: (.*) (is|may be) used uninitialized"

Fault *fault_new_uninitialised(const char *log, const Bundle *files)
{
    g_autoptr(Pattern) pattern = pattern_compile(UNSET_WARNING, PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, log ?: "", -1);
    g_autofree char *first = match ? pattern_match_group(match, 0) : NULL;
    g_autoptr(GPtrArray) variables = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) detail = g_string_new(NULL);
    for (; match; pattern_match_next(&match)) {
        g_autofree char *variable = pattern_match_group(match, 1);
        if (!g_ptr_array_find_with_equal_func(variables, variable, g_str_equal, NULL)) {
            g_string_append(detail, variables->len > 0 ? ", " : "the compiler suspects ");
            g_string_append(detail, variable);
            g_ptr_array_add(variables, g_steal_pointer(&variable));
        }
    }
    Fault *fault = g_new0(Fault, 1);
    fault->kind = g_strdup(FAULT_UNINITIALISED);
    fault->words = fault_kinds_find("", FAULT_UNINITIALISED)->words;
    fault->detail = text_inert(detail->str, MIN(detail->len, MAX_DETAIL_BYTES));
    /* Of several, some may never be read. */
    if (first && variables->len == 1) {
        g_autoptr(GArray) frames = list_frames(first, strlen(first), files);
        locate(fault, frames, false);
    }
    return fault;
}

bool fault_is_in_thread(const char *log)
{
    /* Most logs are empty, and compiling the pattern costs more than a test's comparison. */
    return strstr(log, "thread") &&
           pattern_matches("^(Exception (ignored )?in thread |thread '.*' panicked at )",
                           PATTERN_MULTILINE | PATTERN_UNICODE, log);
}

void fault_hide_data(Fault *fault)
{
    fault->detail[0] = '\0';
    if (!fault_kinds_has_name(fault->kind)) {
        g_free(fault->kind);
        fault->kind = g_strdup(fault->is_sanitizers ? "undefined behaviour" : "uncaught exception");
    }
}

char *fault_headline(const Fault *fault)
{
    return fault->file ? g_strdup_printf("%s at %s", fault->kind, fault->place)
                       : g_strdup(fault->kind);
}
