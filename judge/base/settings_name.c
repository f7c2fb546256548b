#include "base/settings_name.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/pattern.h"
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
    g_autoptr(Pattern) regex = pattern_compile(pattern, PATTERN_CASELESS, NULL);
    g_autoptr(PatternMatch) match = pattern_find(regex, name, -1);
    return match ? g_strndup(name, pattern_match_start(match, 0)) : NULL;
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

/* Beside the real file, a copy is a backup, but judge.yml or judge.yaml.txt may hold the edits. */
static bool is_rival(const char *name, const char *wanted)
{
    size_t stem = strcspn(wanted, ".");
    return strcmp(name, wanted) != 0 && g_ascii_strncasecmp(name, wanted, stem + 1) == 0 &&
           !strchr(name, ' ');
}

static bool differs(const char *path, const char *other)
{
    g_autofree char *digest = digest_file(path, NULL);
    g_autofree char *other_digest = digest_file(other, NULL);
    return digest && g_strcmp0(digest, other_digest) != 0;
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
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *wanted = g_path_get_basename(path);
    g_auto(GStrv) names = file_list_all(folder, NULL);
    for (char **name = names; name && *name; name++) {
        if (!is_meant_as(names, *name, wanted)) {
            continue;
        }
        g_autofree char *found = g_build_filename(folder, *name, NULL);
        if (!exists && file_is_regular(found)) {
            return settings_name_fail(found, wanted, error);
        }
        if (exists && is_rival(*name, wanted) && differs(found, path)) {
            return error_input(error, "%s: is not read, since %s is; keep one of the two", found,
                               wanted);
        }
    }
    return true;
}
