#include "base/pattern.h"

#include "base/cpu_clock.h"
#include "base/saved_text.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { STEPS_BETWEEN_CHECKS = 128, HEAP_KIB = 64 * 1024 };

enum { ASCII_SUBSTITUTE = 0x1a };

struct Pattern {
    char *text;
    unsigned flags;
    pcre2_code *code;
};

struct PatternMatch {
    const Pattern *pattern;
    const char *text;
    size_t length;
    char *valid_text; /* NULL if `text` will do */
    pcre2_match_data *groups;
};

typedef struct {
    const Pattern *pattern;
    pcre2_match_context *context;
    pcre2_match_data *match;
    double deadline_seconds;
    unsigned steps;
} TimedMatch;

/*
 * A copy with a substitute for each byte that is not UTF-8, or NULL if there is none. Offsets stay
 * the same. Under PCRE2_MATCH_INVALID_UTF, not even ".*" would get past such a byte.
 */
static char *copy_as_valid(const char *text, size_t length, unsigned flags)
{
    if (flags & PATTERN_BYTES) {
        return NULL;
    }
    char *copy = NULL;
    const char *at = text;
    while (!g_utf8_validate_len(at, length - (size_t)(at - text), &at)) {
        if (*at != '\0') {
            copy = copy ?: g_memdup2(text, length);
            copy[at - text] = ASCII_SUBSTITUTE;
        }
        at++;
    }
    return copy;
}

/* `options` are PCRE2's, beyond those that `flags` stand for. */
static Pattern *compile(const char *regex, unsigned flags, uint32_t options, GError **error)
{
    static const struct {
        unsigned flag;
        uint32_t option;
    } OPTIONS[] = {
        {PATTERN_CASELESS, PCRE2_CASELESS},
        {PATTERN_MULTILINE, PCRE2_MULTILINE},
        {PATTERN_UNICODE, PCRE2_UCP},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(OPTIONS); index++) {
        if (flags & OPTIONS[index].flag) {
            options |= OPTIONS[index].option;
        }
    }
    if (flags & PATTERN_BYTES) {
        options |= PCRE2_NEVER_UTF;
    } else {
        /* A match is not checked for valid UTF-8, so \C must not end one inside a character. */
        options |= PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C;
    }
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    pcre2_set_newline(context, flags & PATTERN_LF_ONLY ? PCRE2_NEWLINE_LF : PCRE2_NEWLINE_ANYCRLF);
    pcre2_set_bsr(context, PCRE2_BSR_ANYCRLF);

    int cause = 0;
    PCRE2_SIZE offset = 0;
    g_autofree char *valid = copy_as_valid(regex, strlen(regex), flags);
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)(valid ?: regex), strlen(regex),
                                     options | PCRE2_DUPNAMES, &cause, &offset, context);
    pcre2_compile_context_free(context);
    if (!code) {
        PCRE2_UCHAR words[120];
        pcre2_get_error_message(cause, words, sizeof words);
        error_input(error, "\"%s\" is not a regular expression: %s, at character %zu", regex,
                    (const char *)words, offset);
        return NULL;
    }
    Pattern *pattern = g_new(Pattern, 1);
    *pattern = (Pattern){g_strdup(regex), flags, code};
    return pattern;
}

Pattern *pattern_compile(const char *regex, unsigned flags, GError **error)
{
    return compile(regex, flags, 0, error);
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
    return !(pattern->flags & PATTERN_CASELESS);
}

static bool match_from(PatternMatch *match, size_t start, uint32_t options)
{
    const char *subject = match->valid_text ?: match->text;
    return pcre2_match(match->pattern->code, (PCRE2_SPTR)subject, match->length, start,
                       options | PCRE2_NO_UTF_CHECK, match->groups, NULL) >= 0;
}

PatternMatch *pattern_find(const Pattern *pattern, const char *text, gssize length)
{
    g_autoptr(PatternMatch) match = g_new0(PatternMatch, 1);
    match->pattern = pattern;
    match->text = text ?: "";
    match->length = length < 0 ? strlen(match->text) : (size_t)length;
    match->valid_text = copy_as_valid(match->text, match->length, pattern->flags);
    match->groups = pcre2_match_data_create_from_pattern(pattern->code, NULL);
    return match_from(match, 0, 0) ? g_steal_pointer(&match) : NULL;
}

void pattern_match_free(PatternMatch *match)
{
    pcre2_match_data_free(match->groups);
    g_free(match->valid_text);
    g_free(match);
}

size_t pattern_match_end(const PatternMatch *match, int group)
{
    return pcre2_get_ovector_pointer(match->groups)[2 * (size_t)group + 1];
}

size_t pattern_match_start(const PatternMatch *match, int group)
{
    return pcre2_get_ovector_pointer(match->groups)[2 * (size_t)group];
}

void pattern_match_next(PatternMatch **match)
{
    if (!match_from(*match, pattern_match_end(*match, 0), PCRE2_NOTEMPTY_ATSTART)) {
        g_clear_pointer(match, pattern_match_free);
    }
}

static bool took_part(const PatternMatch *match, int group)
{
    if (group < 0 || (uint32_t)group >= pcre2_get_ovector_count(match->groups)) {
        return false;
    }
    return pattern_match_start(match, group) != PCRE2_UNSET;
}

/* The first group of that name that took part, or -1. */
static int find_group(const PatternMatch *match, const char *name)
{
    PCRE2_SPTR first = NULL;
    PCRE2_SPTR last = NULL;
    int step =
        pcre2_substring_nametable_scan(match->pattern->code, (PCRE2_SPTR)name, &first, &last);
    for (PCRE2_SPTR entry = first; step > 0 && entry <= last; entry += step) {
        int group = entry[0] << 8 | entry[1];
        if (took_part(match, group)) {
            return group;
        }
    }
    return -1;
}

char *pattern_match_group(const PatternMatch *match, int group)
{
    if (!took_part(match, group)) {
        return NULL;
    }
    size_t start = pattern_match_start(match, group);
    return g_strndup(match->text + start, pattern_match_end(match, group) - start);
}

char *pattern_match_named(const PatternMatch *match, const char *name)
{
    return pattern_match_group(match, find_group(match, name));
}

size_t pattern_match_named_start(const PatternMatch *match, const char *name)
{
    int group = find_group(match, name);
    g_assert(group >= 0);
    return pattern_match_start(match, group);
}

bool pattern_is_in(const Pattern *pattern, const char *text, gssize length)
{
    g_autoptr(PatternMatch) match = pattern_find(pattern, text, length);
    return match != NULL;
}

bool pattern_matches(const char *regex, unsigned flags, const char *text)
{
    g_autoptr(Pattern) pattern = pattern_compile(regex, flags, NULL);
    g_return_val_if_fail(pattern, false);
    return pattern_is_in(pattern, text, -1);
}

bool pattern_glob_matches(const char *glob, const char *name)
{
    g_autofree char *valid_glob = copy_as_valid(glob, strlen(glob) + 1, 0);
    g_autofree char *valid_name = copy_as_valid(name, strlen(name) + 1, 0);
    return g_pattern_match_simple(valid_glob ?: glob, valid_name ?: name);
}

GStrv pattern_split(const char *regex, unsigned flags, const char *text)
{
    g_autoptr(Pattern) pattern = pattern_compile(regex, flags, NULL);
    g_assert(pattern);
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    size_t done = 0;
    for (PatternMatch *match = pattern_find(pattern, text, -1); match; pattern_match_next(&match)) {
        g_autofree char *part = g_strndup(text + done, pattern_match_start(match, 0) - done);
        g_strv_builder_add(parts, part);
        done = pattern_match_end(match, 0);
    }
    g_strv_builder_add(parts, text + done);
    return g_strv_builder_end(parts);
}

char *pattern_replace_with(const Pattern *pattern, const char *text, PatternReplacer *replacer,
                           void *data)
{
    GString *result = g_string_new(NULL);
    size_t done = 0;
    for (PatternMatch *match = pattern_find(pattern, text, -1); match; pattern_match_next(&match)) {
        g_string_append_len(result, text + done, (gssize)(pattern_match_start(match, 0) - done));
        replacer(match, result, data);
        done = pattern_match_end(match, 0);
    }
    return g_string_free(g_string_append(result, text + done), FALSE);
}

static void append_literally(const PatternMatch *match G_GNUC_UNUSED, GString *result, void *text)
{
    g_string_append(result, text);
}

char *pattern_replace(const Pattern *pattern, const char *text, const char *replacement)
{
    return pattern_replace_with(pattern, text, append_literally, (void *)replacement);
}

Pattern *pattern_compile_timed(const char *regex, bool case_sensitive, GError **error)
{
    unsigned flags = PATTERN_LF_ONLY | PATTERN_MULTILINE | (case_sensitive ? 0 : PATTERN_CASELESS);
    return compile(regex, flags, PCRE2_AUTO_CALLOUT, error);
}

/* PCRE2 calls this before each item of the pattern, and no item reads the text more than once. */
static int watch_clock(pcre2_callout_block *block G_GNUC_UNUSED, void *data)
{
    TimedMatch *matching = data;
    if (++matching->steps % STEPS_BETWEEN_CHECKS != 0) {
        return 0;
    }
    return cpu_clock_seconds() > matching->deadline_seconds ? PCRE2_ERROR_CALLOUT : 0;
}

static void matching_start(TimedMatch *matching, const Pattern *pattern)
{
    *matching = (TimedMatch){
        .pattern = pattern,
        .context = pcre2_match_context_create(NULL),
        .match = pcre2_match_data_create(1, NULL),
        .deadline_seconds = cpu_clock_seconds() + PATTERN_SECONDS,
    };
    pcre2_set_callout(matching->context, watch_clock, matching);
    pcre2_set_heap_limit(matching->context, HEAP_KIB);
    pcre2_set_match_limit(matching->context, G_MAXUINT32);
}

static bool matching_end(TimedMatch *matching, bool finished, GError **error)
{
    pcre2_match_data_free(matching->match);
    pcre2_match_context_free(matching->context);
    if (finished) {
        return true;
    }
    return error_system(error,
                        "the pattern \"%s\" needs more than %d s or %d MiB on this output; anchor "
                        "it with ^, and avoid a repeat inside a repeat",
                        matching->pattern->text, PATTERN_SECONDS, HEAP_KIB / 1024);
}

/* As "1:02:" would, of "1:02:05". */
static bool cuts_value(const char *line, size_t length, size_t start, size_t end)
{
    if (end - start < 2 || end >= length) {
        return false;
    }
    return g_ascii_isdigit(line[end - 2]) && g_ascii_ispunct(line[end - 1]) &&
           g_ascii_isdigit(line[end]);
}

/* Appends the rest of the line to `kept`. Returns false if the time or the memory ran out. */
static bool remove_in_line(TimedMatch *matching, const char *line, size_t length, GString *kept)
{
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(matching->match);
    g_autofree char *valid = copy_as_valid(line, length, matching->pattern->flags);
    size_t done = 0;
    int found = 1;
    while (done < length) {
        found =
            pcre2_match(matching->pattern->code, (PCRE2_SPTR)(valid ?: line), length, done,
                        PCRE2_NOTEMPTY | PCRE2_NO_UTF_CHECK, matching->match, matching->context);
        bool advances = found >= 0 && ends[0] >= done && ends[1] > done;
        if (!advances) {
            g_string_append_len(kept, line + done, (gssize)(length - done));
            break;
        }
        size_t kept_end = cuts_value(line, length, ends[0], ends[1]) ? ends[1] : ends[0];
        g_string_append_len(kept, line + done, (gssize)(kept_end - done));
        done = ends[1];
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
    TimedMatch matching;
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
    if (!matching_end(&matching, finished, error)) {
        return NULL;
    }
    return g_string_free_to_bytes(g_steal_pointer(&kept));
}

bool pattern_search(const Pattern *pattern, GBytes *text, bool *found, GError **error)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size) ?: "";
    g_autofree char *valid = copy_as_valid(data, size, pattern->flags);
    TimedMatch matching;
    matching_start(&matching, pattern);
    int result = pcre2_match(pattern->code, (PCRE2_SPTR)(valid ?: data), size, 0,
                             PCRE2_NO_UTF_CHECK, matching.match, matching.context);
    *found = result >= 0;
    return matching_end(&matching, result >= PCRE2_ERROR_NOMATCH, error);
}
