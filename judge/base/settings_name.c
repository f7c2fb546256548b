#include "base/settings_name.h"

#include "base/file.h"
#include "base/text.h"

#define YAML_ENDING "\\.(yaml|yml|ymal|yalm|yam)"

/* What editors, browsers and file managers add to a name. */
#define COPY_MARK "( ?\\([0-9]+\\)|( -)? copy( [0-9]+)?| [0-9]+| )"
#define TEXT_ENDING "\\.(txt|rtf)"

/* Each is a file in its own right, and no slip for another. */
static const char *const OWN_STEMS[] = {"problem", "problems", NULL};

/* NULL unless the name has `ending`, which is a pattern. */
static char *find_stem(const char *name, const char *ending)
{
    g_autofree char *pattern = g_strdup_printf("(" COPY_MARK "|" TEXT_ENDING ")*+%s(%s|" COPY_MARK
                                               "|" TEXT_ENDING ")*+\\z",
                                               ending, ending);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (!g_regex_match(regex, name, 0, &match)) {
        return NULL;
    }
    g_match_info_fetch_pos(match, 0, &start, NULL);
    return g_strndup(name, start);
}

/* A folder may hold very many tests, so most names are ruled out without a pattern. */
char *settings_name_yaml_stem(const char *name)
{
    return strcasestr(name, ".y") ? find_stem(name, YAML_ENDING) : NULL;
}

static char *stem_like(const char *name, const char *extension)
{
    if (strcmp(extension, "yaml") == 0) {
        return settings_name_yaml_stem(name);
    }
    g_autofree char *ending = g_strconcat("\\.", extension, NULL);
    return strcasestr(name, ending + 1) ? find_stem(name, ending) : NULL;
}

static bool is_typo(const char *stem, const char *wanted)
{
    if (g_strv_contains(OWN_STEMS, stem) || ABS((int)strlen(stem) - (int)strlen(wanted)) > 1) {
        return false;
    }
    return text_nearest(stem, (const char *const[]){wanted, NULL}) != NULL;
}

/* As test_loop.yaml does, beside test_loop.in. */
static bool belongs_to_another(char *const *names, const char *name, const char *stem)
{
    for (; *names; names++) {
        g_autofree char *settings = settings_name_yaml_stem(*names);
        if (!settings && strcmp(*names, name) != 0 && g_str_has_prefix(*names, stem)) {
            return true;
        }
    }
    return false;
}

static bool is_meant_as(char *const *names, const char *name, const char *wanted)
{
    /* Some editors will not begin a name with a dot. */
    g_autofree char *dotted = g_strconcat(*wanted == '.' && *name != '.' ? "." : "", name, NULL);
    g_autofree char *stem = stem_like(dotted, file_extension(wanted));
    if (!stem || g_str_has_prefix(name, "._")) {
        return false;
    }
    g_autofree char *wanted_stem = g_strndup(wanted, strcspn(wanted, "."));
    if (g_ascii_strcasecmp(stem, wanted_stem) == 0) {
        return true;
    }
    return is_typo(stem, wanted_stem) && !belongs_to_another(names, name, stem);
}

static GStrv list_with_hidden(const char *folder)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

bool settings_name_fail(const char *path, const char *wanted, GError **error)
{
    return error_input(error,
                       "%s: is not read under this name; rename it to %s, or move it away if it "
                       "is something else",
                       path, wanted);
}

bool settings_name_check(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *wanted = g_path_get_basename(path);
    g_auto(GStrv) names = list_with_hidden(folder);
    for (char **name = names; *name; name++) {
        if (!is_meant_as(names, *name, wanted)) {
            continue;
        }
        g_autofree char *found = g_build_filename(folder, *name, NULL);
        if (file_is_regular(found)) {
            return settings_name_fail(found, wanted, error);
        }
    }
    return true;
}
