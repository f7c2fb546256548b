#include "base/pattern.h"

#include "base/cpu_clock.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { STEPS_BETWEEN_LOOKS = 128, HEAP_KIB = 64 * 1024 };

struct Pattern {
    char *text;
    bool case_sensitive;
    pcre2_code *code;
};

typedef struct {
    const Pattern *pattern;
    pcre2_match_context *context;
    pcre2_match_data *match;
    double deadline_seconds;
    unsigned steps;
    GString *kept;
} Removal;

Pattern *pattern_new(const char *text, bool case_sensitive, GError **error)
{
    int cause = 0;
    PCRE2_SIZE offset = 0;
    uint32_t options = PCRE2_AUTO_CALLOUT | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF |
                       (case_sensitive ? 0 : PCRE2_CASELESS);
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, options, &cause, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR words[120];
        pcre2_get_error_message(cause, words, sizeof words);
        error_input(error, "\"%s\" is not a regular expression: %s, at character %zu", text,
                    (const char *)words, offset);
        return NULL;
    }
    Pattern *pattern = g_new(Pattern, 1);
    *pattern = (Pattern){g_strdup(text), case_sensitive, code};
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    pcre2_code_free(pattern->code);
    g_free(pattern->text);
    g_free(pattern);
}

const char *pattern_text(const Pattern *pattern)
{
    return pattern->text;
}

bool pattern_is_case_sensitive(const Pattern *pattern)
{
    return pattern->case_sensitive;
}

/* PCRE2 calls this before each item of the pattern, and no item reads the text more than once. */
static int watch_clock(pcre2_callout_block *block G_GNUC_UNUSED, void *data)
{
    Removal *removal = data;
    bool late = ++removal->steps % STEPS_BETWEEN_LOOKS == 0 &&
                cpu_clock_seconds() > removal->deadline_seconds;
    return late ? PCRE2_ERROR_CALLOUT : 0;
}

static bool remove_in_line(Removal *removal, const char *line, size_t length)
{
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(removal->match);
    size_t done = 0;
    int found = 1;
    while (found >= 0 && done < length) {
        found = pcre2_match(removal->pattern->code, (PCRE2_SPTR)line, length, done, PCRE2_NOTEMPTY,
                            removal->match, removal->context);
        bool advances = found >= 0 && ends[0] >= done && ends[1] > done;
        g_string_append_len(removal->kept, line + done,
                            (gssize)((advances ? ends[0] : length) - done));
        done = advances ? ends[1] : length;
    }
    return found >= PCRE2_ERROR_NOMATCH;
}

GBytes *pattern_remove(const Pattern *pattern, GBytes *text, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size);
    g_autoptr(GString) kept = g_string_sized_new(size);
    Removal removal = {
        .pattern = pattern,
        .context = pcre2_match_context_create(NULL),
        .match = pcre2_match_data_create(1, NULL),
        .deadline_seconds = cpu_clock_seconds() + PATTERN_SECONDS,
        .kept = kept,
    };
    pcre2_set_callout(removal.context, watch_clock, &removal);
    pcre2_set_heap_limit(removal.context, HEAP_KIB);
    pcre2_set_match_limit(removal.context, G_MAXUINT32);
    bool finished = true;
    for (size_t start = 0; start < size && finished;) {
        const char *newline = memchr(data + start, '\n', size - start);
        size_t end = newline ? (size_t)(newline - data) + 1 : size;
        finished = remove_in_line(&removal, data + start, end - start);
        start = end;
    }
    pcre2_match_data_free(removal.match);
    pcre2_match_context_free(removal.context);
    if (!finished) {
        error_system(error,
                     "the pattern \"%s\" needs more than %d s or %d MiB on this output; anchor it "
                     "with ^, and avoid a repeat inside a repeat",
                     pattern->text, PATTERN_SECONDS, HEAP_KIB / 1024);
    }
    return finished ? g_string_free_to_bytes(g_steal_pointer(&kept)) : NULL;
}
