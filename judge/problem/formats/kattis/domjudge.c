#include "problem/formats/kattis/domjudge.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "base/yaml/settings_name.h"
#include "problem/formats/limit_ranges.h"

enum { MAX_FILE_BYTES = 64 * 1024, QUOTED_CHARS = 40 };

/* The lines of a file that may be absent. */
static GStrv read_lines(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return g_new0(char *, 1);
    }
    auto_fd fd = saved_text_open(path, error);
    if (fd < 0) {
        return NULL;
    }
    g_autoptr(GBytes) content = file_read_fd(fd, path, MAX_FILE_BYTES, error);
    if (!content) {
        return NULL;
    }
    g_autofree char *text = g_strndup(g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    return pattern_split("\r\n?|\n", 0, text ?: "");
}

static bool set_limit(ProblemLimits *limits, const char *path, size_t line, char *text,
                      GError **error)
{
    text = g_strstrip(g_strdelimit(text, "'\"", ' '));
    double seconds = 0;
    if (!setting_parse_number(text, TIME_LIMIT_RANGE, &seconds)) {
        g_autofree char *quoted = text_quote(text, strlen(text), QUOTED_CHARS);
        return error_input(error, "%s:%zu: the time limit must be a number of seconds, not %s",
                           path, line + 1, quoted);
    }
    problem_limits_set_seconds(limits, seconds);
    return true;
}

static bool read_timelimit_file(Loading *loading, ProblemLimits *limits, GError **error)
{
    g_autofree char *path = loading_path(loading, ".timelimit");
    /* In a plain problem, timelimit.txt is taken for prose. */
    if (!loading->problem->course.is_plain && !settings_name_check(path, error)) {
        return false;
    }
    g_auto(GStrv) lines = read_lines(path, error);
    if (!lines) {
        return false;
    }
    for (size_t line = 0; lines[line]; line++) {
        if (*g_strstrip(lines[line])) {
            return set_limit(limits, path, line, lines[line], error);
        }
    }
    return true;
}

/* GKeyFile would not do: the file has no section heading, and its comments begin with ";". */
static bool read_ini_file(Loading *loading, ProblemLimits *limits, GError **error)
{
    g_autofree char *path = loading_path(loading, "domjudge-problem.ini");
    if (!settings_name_check(path, error)) {
        return false;
    }
    g_auto(GStrv) lines = read_lines(path, error);
    if (!lines) {
        return false;
    }
    for (size_t line = 0; lines[line]; line++) {
        lines[line][strcspn(lines[line], ";#")] = '\0';
        g_auto(GStrv) pair = g_strsplit_set(lines[line], "=:", 2);
        if (g_strv_length(pair) < 2) {
            continue;
        }
        const char *key = g_strstrip(pair[0]);
        if (g_ascii_strcasecmp(key, "timelimit") == 0 &&
            !set_limit(limits, path, line, pair[1], error)) {
            return false;
        }
        bool has_value = strspn(pair[1], "'\" \t\r") < strlen(pair[1]);
        if (g_str_has_prefix(key, "special_") && has_value &&
            !problem_has_validator(loading->problem)) {
            problem_warn(loading->problem,
                         "%s:%zu: %s names a program on a DOMjudge server, which "
                         "is not in the package; the default comparison is used",
                         path, line + 1, key);
        }
    }
    return true;
}

/* problem.yaml's own time_limit wins over both. */
bool domjudge_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    ProblemLimits limits = problem->limits;
    if (!read_timelimit_file(loading, &limits, error) || !read_ini_file(loading, &limits, error)) {
        return false;
    }
    if (!node_get(node_get(problem->metadata, "limits"), "time_limit")) {
        problem->limits = limits;
    }
    return true;
}
