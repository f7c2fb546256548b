/*
 * Every regular expression, the judge's own and its users'. Text is UTF-8, and a byte that is not
 * counts as one control character. Only LF, CR and CRLF end a line. Threads may share a pattern.
 *
 * It is PCRE2 itself. GRegex cannot stop a slow match, finds nothing in invalid UTF-8, and in its
 * raw mode takes the bytes inside a character for Latin-1 letters, spaces and line ends.
 */
#pragma once

#include "base/error.h"

typedef struct Pattern Pattern;
typedef struct PatternMatch PatternMatch;

enum {
    PATTERN_CASELESS = 1 << 0,
    PATTERN_MULTILINE = 1 << 1, /* ^ and $ match at each line */
    PATTERN_UNICODE = 1 << 2,   /* \w, \d, \s and \b know every script, and not only ASCII */
    PATTERN_BYTES = 1 << 3,     /* each byte is a character; not with PATTERN_UNICODE */
    PATTERN_LF_ONLY = 1 << 4,   /* CR ends no line */
};

/* Groups may share a name. Fails with JUDGE_ERROR_INPUT and the cause. */
Pattern *pattern_compile(const char *regex, unsigned flags, GError **error);
void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

const char *pattern_text(const Pattern *pattern);
bool pattern_is_case_sensitive(const Pattern *pattern);

/* Whether `regex`, which must be valid, matches anywhere in `text`. */
bool pattern_matches(const char *regex, unsigned flags, const char *text);

/* Whether `glob`, with its * and ?, matches the whole of `name`. */
bool pattern_glob_matches(const char *glob, const char *name);

/* The parts of `text` between the matches of `regex`, which must be valid. */
GStrv pattern_split(const char *regex, unsigned flags, const char *text);

/* A `length` of -1 means NUL-terminated. */
bool pattern_is_in(const Pattern *pattern, const char *text, gssize length);

/* The first match, or NULL. `pattern` and `text` must outlive it. */
PatternMatch *pattern_find(const Pattern *pattern, const char *text, gssize length);
void pattern_match_free(PatternMatch *match);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PatternMatch, pattern_match_free)

/* Moves to the next match. After the last, frees `*match` and sets it to NULL. */
void pattern_match_next(PatternMatch **match);

/* A copy of what a group matched, or NULL if it took no part. Group 0 is the whole match. */
char *pattern_match_group(const PatternMatch *match, int group);
char *pattern_match_named(const PatternMatch *match, const char *name);

/* Where in the text a group that took part begins, or ends. */
size_t pattern_match_start(const PatternMatch *match, int group);
size_t pattern_match_end(const PatternMatch *match, int group);
size_t pattern_match_named_start(const PatternMatch *match, const char *name);

/* Appends to `result` what is to stand in place of `match`. */
typedef void PatternReplacer(const PatternMatch *match, GString *result, void *data);

/* `text` with each match replaced. `replacement` is taken literally. */
char *pattern_replace(const Pattern *pattern, const char *text, const char *replacement);
char *pattern_replace_with(const Pattern *pattern, const char *text, PatternReplacer *replacer,
                           void *data);

/* The rest is for a problem's own pattern, which is run on a stranger's output. */

enum { PATTERN_SECONDS = 2 };

/* As pattern_compile, for the two calls below. ^ and $ match at each line. */
Pattern *pattern_compile_timed(const char *regex, bool case_sensitive, GError **error);

/*
 * `text` without the matches in each of its lines, whose line ends can match too, and without the
 * lines that this empties. A match that would cut the front off a value such as 1:02:05 is left.
 * Fails with JUDGE_ERROR_SYSTEM if that takes more than PATTERN_SECONDS of CPU time.
 */
GBytes *pattern_remove(const Pattern *pattern, GBytes *text, GError **error);

/* Sets whether it matches anywhere in `text`. Fails in the same way. */
bool pattern_search(const Pattern *pattern, GBytes *text, bool *found, GError **error);
