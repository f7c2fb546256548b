#include "engine/check/rule_check.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "engine/check/trimmed_check.h"

enum { SHOWN_CHARS = 200 };

static CompareResult search(GBytes *output, const char *regex, bool case_sensitive, char **message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Pattern) pattern = pattern_compile_timed(regex, case_sensitive, &error);
    bool found = false;
    if (!pattern || !pattern_search(pattern, output, &found, &error)) {
        *message = g_strdup(error->message);
        return COMPARE_FAILED;
    }
    return found ? COMPARE_SAME : COMPARE_DIFFERENT;
}

static CompareResult search_each(GBytes *output, char *const *items, bool are_regexes,
                                 bool case_sensitive, char **message)
{
    for (char *const *item = items; item && *item; item++) {
        g_autofree char *regex = are_regexes ? g_strdup(*item) : output_rule_pattern_for(*item);
        CompareResult result = search(output, regex, case_sensitive, message);
        if (result == COMPARE_DIFFERENT && are_regexes) {
            g_autofree char *shown = text_inert(*item, -1);
            *message = g_strconcat("nothing in the output matches ", shown, NULL);
        } else if (result == COMPARE_DIFFERENT) {
            g_autofree char *quoted = text_quote(*item, strlen(*item), SHOWN_CHARS);
            *message = g_strconcat("the output does not contain ", quoted, NULL);
        }
        if (result != COMPARE_SAME) {
            return result;
        }
    }
    return COMPARE_SAME;
}

CompareResult rule_check(int output_fd, const char *errors, const OutputRule *rule,
                         bool case_sensitive, char **message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) printed = file_read_fd(output_fd, "the output", G_MAXSSIZE, &error);
    *message = NULL;
    if (!printed) {
        *message = g_strdup(error->message);
        return COMPARE_FAILED;
    }
    if (output_rule_is_trimmed(rule)) {
        return trimmed_check(printed, &rule->trimmed, message);
    }
    GByteArray *both = g_bytes_unref_to_array(saved_text_clean(printed));
    if (errors && *errors) {
        g_byte_array_append(both, (const guint8 *)"\n", 1);
        g_byte_array_append(both, (const guint8 *)errors, strlen(errors));
    }
    g_autoptr(GBytes) output = g_byte_array_free_to_bytes(both);
    CompareResult result = search_each(output, rule->contains, false, case_sensitive, message);
    if (result != COMPARE_SAME) {
        return result;
    }
    return search_each(output, rule->regex, true, case_sensitive, message);
}
