#include "engine/check/suggestion.h"

#include "base/file.h"
#include "base/pattern.h"
#include "engine/check/output_filter.h"
#include "engine/check/tolerance.h"

/* Homework prints little, and a suggestion costs several comparisons. */
enum { MAX_SUGGESTING_BYTES = 16 * 1024 };

/* A way to relax a comparison. */
typedef struct {
    Suggestion suggestion;
    bool any_case;
    bool any_spacing;
    bool any_spelling; /* of a number */
    bool numbers_only;
} Relaxation;

static const Relaxation RELAXATIONS[] = {
    {{"letter case", "case_sensitive: false"}, .any_case = true},
    {{"spacing or line breaks", "space_change_sensitive: false"}, .any_spacing = true},
    {{"letter case and spacing", "case_sensitive: false, space_change_sensitive: false"},
     .any_case = true,
     .any_spacing = true},
    {{"how numbers are written", "float_absolute_tolerance: 0"}, .any_spelling = true},
    {{"the words around the numbers", "numbers_only: true"}, .numbers_only = true},
};

static bool has_match(const char *pattern, GBytes *text)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(text, &size) ?: "";
    g_autoptr(Pattern) regex = pattern_compile(pattern, 0, NULL);
    return pattern_is_in(regex, data, (gssize)size);
}

/* Leading zeros are meant, and numbers of 16 digits can differ and be the same as doubles. */
static bool spelling_matters(GBytes *text)
{
    return has_match("(?<![\\d.])0\\d|(\\d\\.?){16}", text);
}

static bool is_bare_numbers(GBytes *text)
{
    return has_match("\\A(\\s*+-?\\d++(\\.\\d++)?+(?!\\S))++\\s*+\\z", text) &&
           !spelling_matters(text);
}

/* Whether all of the answer would still be checked. */
static bool is_safe(const Relaxation *relaxation, GBytes *output, GBytes *answer)
{
    if (relaxation->any_spelling) {
        return !spelling_matters(output) && !spelling_matters(answer);
    }
    return !relaxation->numbers_only || is_bare_numbers(answer);
}

/* Returns false if that changes nothing. */
static bool relax(CompareOptions *options, const Relaxation *relaxation)
{
    bool changed = false;
    if (relaxation->any_case && options->case_sensitive) {
        options->case_sensitive = false;
        changed = true;
    }
    if (relaxation->any_spacing && (options->space_change_sensitive || options->line_sensitive)) {
        options->space_change_sensitive = options->line_sensitive = false;
        changed = true;
    }
    if (relaxation->any_spelling && !tolerance_is_set(options)) {
        options->absolute_tolerance = 0;
        changed = true;
    }
    if (relaxation->numbers_only && !options->numbers_only) {
        options->numbers_only = true;
        changed = true;
    }
    return changed;
}

const Suggestion *suggestion_find(int output_fd, int answer_fd, const CompareOptions *options)
{
    g_autoptr(GBytes) output = file_read_fd(output_fd, "", MAX_SUGGESTING_BYTES, NULL);
    g_autoptr(GBytes) answer = file_read_fd(answer_fd, "", MAX_SUGGESTING_BYTES, NULL);
    if (!output || !answer) {
        return NULL;
    }
    for (size_t index = 0; index < G_N_ELEMENTS(RELAXATIONS); index++) {
        const Relaxation *relaxation = &RELAXATIONS[index];
        CompareOptions relaxed = *options;
        if (!relax(&relaxed, relaxation)) {
            continue;
        }
        g_autofree char *message = NULL;
        CompareResult result = output_filter_compare(output_fd, answer_fd, &relaxed, &message);
        if (result == COMPARE_SAME && is_safe(relaxation, output, answer)) {
            return &relaxation->suggestion;
        }
    }
    return NULL;
}

char *suggestion_sentence(const Suggestion *suggestion)
{
    return g_strdup_printf("it differs only in %s: compare: {%s} in judge.yaml accepts it",
                           suggestion->cause, suggestion->setting);
}
