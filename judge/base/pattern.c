#include "base/pattern.h"

#include "base/cpu_clock.h"
#include "base/saved_text.h"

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
} Matching;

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
    Matching *matching = data;
    bool late = ++matching->steps % STEPS_BETWEEN_LOOKS == 0 &&
                cpu_clock_seconds() > matching->deadline_seconds;
    return late ? PCRE2_ERROR_CALLOUT : 0;
}

static void matching_start(Matching *matching, const Pattern *pattern)
{
    *matching = (Matching){
        .pattern = pattern,
        .context = pcre2_match_context_create(NULL),
        .match = pcre2_match_data_create(1, NULL),
        .deadline_seconds = cpu_clock_seconds() + PATTERN_SECONDS,
    };
    pcre2_set_callout(matching->context, watch_clock, matching);
    pcre2_set_heap_limit(matching->context, HEAP_KIB);
    pcre2_set_match_limit(matching->context, G_MAXUINT32);
}

static bool matching_end(Matching *matching, bool finished, GError **error)
{
    pcre2_match_data_free(matching->match);
    pcre2_match_context_free(matching->context);
    return finished ||
           error_system(
               error,
               "the pattern \"%s\" needs more than %d s or %d MiB on this output; anchor it "
               "with ^, and avoid a repeat inside a repeat",
               matching->pattern->text, PATTERN_SECONDS, HEAP_KIB / 1024);
}

/* As "1:02:" would, of "1:02:05". */
static bool cuts_value(const char *line, size_t length, size_t start, size_t end)
{
    return end - start >= 2 && end < length && g_ascii_isdigit(line[end - 2]) &&
           g_ascii_ispunct(line[end - 1]) && g_ascii_isdigit(line[end]);
}

static bool remove_in_line(Matching *matching, const char *line, size_t length, GString *kept)
{
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(matching->match);
    size_t done = 0;
    int found = 1;
    while (found >= 0 && done < length) {
        found = pcre2_match(matching->pattern->code, (PCRE2_SPTR)line, length, done, PCRE2_NOTEMPTY,
                            matching->match, matching->context);
        bool advances = found >= 0 && ends[0] >= done && ends[1] > done;
        size_t end = advances ? ends[1] : length;
        bool is_removed = advances && !cuts_value(line, length, ends[0], end);
        g_string_append_len(kept, line + done, (gssize)((is_removed ? ends[0] : end) - done));
        done = end;
    }
    return found >= PCRE2_ERROR_NOMATCH;
}

static bool is_blank(const char *text, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
    return saved_text_is_blank(bytes);
}

GBytes *pattern_remove(const Pattern *pattern, GBytes *text, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size);
    g_autoptr(GString) kept = g_string_sized_new(size);
    Matching matching;
    matching_start(&matching, pattern);
    bool finished = true;
    for (size_t start = 0; start < size && finished;) {
        const char *newline = memchr(data + start, '\n', size - start);
        size_t end = newline ? (size_t)(newline - data) + 1 : size;
        size_t line_start = kept->len;
        finished = remove_in_line(&matching, data + start, end - start, kept);
        if (is_blank(kept->str + line_start, kept->len - line_start) &&
            !is_blank(data + start, end - start)) {
            g_string_truncate(kept, line_start);
        }
        start = end;
    }
    return matching_end(&matching, finished, error) ? g_string_free_to_bytes(g_steal_pointer(&kept))
                                                    : NULL;
}

bool pattern_search(const Pattern *pattern, GBytes *text, bool *found, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size) ?: "";
    Matching matching;
    matching_start(&matching, pattern);
    int result =
        pcre2_match(pattern->code, (PCRE2_SPTR)data, size, 0, 0, matching.match, matching.context);
    *found = result >= 0;
    return matching_end(&matching, result >= PCRE2_ERROR_NOMATCH, error);
}
