#include "engine/check/fault.h"

#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"

#include <stdlib.h>

enum { MAX_DETAIL_BYTES = 300, MAX_SOURCE_BYTES = 160 };

/* Where a runtime puts the innermost frame. */
typedef enum { FRAMES_AFTER, FRAMES_BEFORE, FRAMES_ON_ITS_LINE } Frames;

/*
 * The first that matches is taken; a pattern that begins with (?s:.*) finds the last report. A
 * function's driver has the last word, whatever the function printed before.
 */
static const struct {
    const char *pattern; /* with the groups `name` and `detail` */
    Frames frames;
    bool is_sanitizers;
} REPORTS[] = {
    {"(?<name>)(?<detail>(\\b(the function|\\w+) returned "
     "(rows of different lengths|NULL in place of .*|.* where [\\w ]+ is expected.*)|"
     "the function (did not set|declares its grid) .*|"
     "the code called exit before .*))\\s*\\z",
     FRAMES_AFTER, false},
    {"^.*:\\d+:\\d+: runtime error: (?<name>)(?<detail>.*)", FRAMES_ON_ITS_LINE, true},
    {"^.*: (?<name>)(?<detail>Assertion .* failed)", FRAMES_ON_ITS_LINE, false},
    {"^terminate called after throwing an instance of '(?<name>.*)'(\\n  what\\(\\): "
     "+(?<detail>.*))?",
     FRAMES_AFTER, false},
    {"==ERROR: \\w+Sanitizer: (?<name>)(?<detail>.*(\\n(READ|WRITE|==\\d+==(The|Hint)).*)*)",
     FRAMES_AFTER, true},
    {"\\A(?s:.*)^(Exception in thread \"[^\"\\n]*\"|Caused by:) ([\\w$]+\\.)*(?<name>[\\w$]+)"
     "(: (?<detail>.*))?",
     FRAMES_AFTER, false},
    {"\\A(?s:.*)^  File \".*\\n( .*\\n)*+(\\w+\\.)*(?<name>\\w+)(: (?<detail>.*))?", FRAMES_BEFORE,
     false},
    {"^(?<name>\\w*Error)( \\[\\w+\\])?(: (?<detail>.*))?$", FRAMES_AFTER, false},
    {"^thread '.*' (?<name>panic)ked at (?|'(?<detail>.*)', .*|.*\\n(?<detail>.*))",
     FRAMES_ON_ITS_LINE, false},
    {"^(?<name>panic|fatal error): (?<detail>.*)", FRAMES_AFTER, false},
};

typedef struct {
    const BundleFile *file;
    unsigned line;
} Frame;

void fault_free(Fault *fault)
{
    g_free(fault->kind);
    g_free(fault->detail);
    g_free(fault->file);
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
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    g_autofree char *part = g_strndup(text, length);
    g_auto(GStrv) lines = g_strsplit(part, "\n", -1);
    for (char **line = lines; *line; line++) {
        Frame frame = {0};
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
static Frame find_commonest(const GArray *frames)
{
    Frame best = {0};
    size_t most = 0;
    for (size_t index = 0; index < frames->len; index++) {
        Frame frame = g_array_index(frames, Frame, index);
        size_t count = 0;
        for (size_t other = index; other < frames->len; other++) {
            Frame same = g_array_index(frames, Frame, other);
            count += same.file == frame.file && same.line == frame.line;
        }
        best = count > most ? frame : best;
        most = MAX(most, count);
    }
    return best;
}

/* NULL if the file is not so long. */
static char *quote_line(Frame frame)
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
    Frame frame = g_array_index(frames, Frame, innermost_last ? frames->len - 1 : 0);
    if (!innermost_last && fault_kinds_is_recursion(fault->kind, fault->detail)) {
        frame = find_commonest(frames);
    }
    fault->source = quote_line(frame);
    fault->file = fault->source ? g_strdup(frame.file->name) : NULL;
    fault->line = fault->source ? frame.line : 0;
}

static Fault *read_report(const char *log, const PatternMatch *match, size_t report,
                          const Bundle *files)
{
    g_autofree char *name = pattern_match_named(match, "name");
    g_autofree char *detail = pattern_match_named(match, "detail");
    const FaultKind *known = fault_kinds_find(name, detail ?: "");
    Fault *fault = g_new0(Fault, 1);
    const char *unnamed = known ? known->kind : "undefined behaviour";
    fault->kind = g_strdup(*name ? name : unnamed);
    fault->words = known ? known->words : NULL;
    fault->is_sanitizers = REPORTS[report].is_sanitizers;
    /* Of AddressSanitizer's own line, what the kind does not say is addresses. */
    bool is_addresses = fault->is_sanitizers && REPORTS[report].frames == FRAMES_AFTER && known;
    size_t length = detail && !is_addresses ? strcspn(detail, "\n") : 0;
    fault->detail = text_inert(detail ?: "", MIN(length, MAX_DETAIL_BYTES));

    size_t start = pattern_match_start(match, 0);
    size_t named = pattern_match_named_start(match, "name");
    Frames order = REPORTS[report].frames;
    const char *from = log + (order == FRAMES_AFTER ? named : start);
    g_autoptr(GArray) frames =
        list_frames(from, order == FRAMES_BEFORE ? named : strlen(from), files);
    locate(fault, frames, order == FRAMES_BEFORE);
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
    return fault->file ? g_strdup_printf("%s at %s:%u", fault->kind, fault->file, fault->line)
                       : g_strdup(fault->kind);
}
