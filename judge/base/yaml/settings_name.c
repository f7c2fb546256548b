#include "base/yaml/settings_name.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"

#define YAML_ENDING "\\.(yaml|yml|ymal|yalm|yam)"

/* What editors, browsers and file managers add to a name. */
#define COPY_MARK "( ?\\([0-9]+\\)|( -)? copy( [0-9]+)?| [0-9]+| )"
#define TEXT_ENDING "\\.(txt|rtf)"

/* These name real files, so neither is taken for a typo of the other. */
static const char *const OWN_STEMS[] = {"problem", "problems", NULL};

static Pattern *compile_ending(const char *ending)
{
    g_autofree char *regex = g_strdup_printf("(" COPY_MARK "|" TEXT_ENDING ")*+%s(%s|" COPY_MARK
                                             "|" TEXT_ENDING ")*+\\z",
                                             ending, ending);
    return pattern_compile(regex, PATTERN_CASELESS, NULL);
}

static void *compile_yaml_ending(void *unused G_GNUC_UNUSED)
{
    return compile_ending(YAML_ENDING);
}

/* NULL unless the name has `ending`. */
static char *find_stem(const char *name, const Pattern *ending)
{
    g_autoptr(PatternMatch) match = pattern_find(ending, name, -1);
    return match ? g_strndup(name, pattern_match_start(match, 0)) : NULL;
}

/* A folder may hold very many tests, so most names are ruled out without a pattern. */
char *settings_name_yaml_stem(const char *name)
{
    static GOnce once = G_ONCE_INIT;
    if (!strcasestr(name, ".y")) {
        return NULL;
    }
    return find_stem(name, g_once(&once, compile_yaml_ending, NULL));
}

static char *stem_like(const char *name, const char *extension)
{
    if (strcmp(extension, "yaml") == 0) {
        return settings_name_yaml_stem(name);
    }
    if (!strcasestr(name, extension)) {
        return NULL;
    }
    g_autofree char *regex = g_strconcat("\\.", extension, NULL);
    g_autoptr(Pattern) ending = compile_ending(regex);
    return find_stem(name, ending);
}

static bool is_typo(const char *stem, const char *wanted)
{
    if (g_strv_contains(OWN_STEMS, stem) || ABS((int)strlen(stem) - (int)strlen(wanted)) > 1) {
        return false;
    }
    /* "nudge" is another word, and "problem1" or "problemB" is one of a series. */
    const char *first = stem + strspn(stem, ".");
    bool has_label = g_str_has_prefix(stem, wanted) && !g_str_has_suffix(stem, "s");
    if (g_ascii_tolower(*first) != *wanted || has_label) {
        return false;
    }
    return text_nearest(stem, (const char *const[]){wanted, NULL}) != NULL;
}

/* Whether it holds the settings of another file, as test_loop.yaml does of test_loop.in. */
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

/* With `takes_typos`, its stem may be misspelt too. */
static bool is_meant_as(char *const *names, const char *name, const char *wanted, bool takes_typos)
{
    /* Some editors will not begin a name with a dot. */
    g_autofree char *dotted = g_strconcat(*wanted == '.' && *name != '.' ? "." : "", name, NULL);
    g_autofree char *stem = stem_like(dotted, file_extension(wanted));
    if (!stem || g_str_has_prefix(name, "._")) {
        return false;
    }
    g_autofree char *wanted_stem = g_strndup(wanted, strrchr(wanted, '.') - wanted);
    if (g_ascii_strcasecmp(stem, wanted_stem) == 0) {
        return true;
    }
    return takes_typos && is_typo(stem, wanted_stem) && !belongs_to_another(names, name, stem);
}

/* As "judge (1).yaml" and "judge copy.yaml" are. */
static bool is_copy(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *stem = settings_name_yaml_stem(name);
    return strpbrk(name + strlen(stem ?: ""), " (") != NULL;
}

static bool differs(const char *path, const char *other)
{
    g_autofree char *digest = digest_file(path, NULL);
    g_autofree char *other_digest = digest_file(other, NULL);
    return digest && g_strcmp0(digest, other_digest) != 0;
}

bool settings_name_check_stray(const char *stray, const char *path, GError **error)
{
    if (strcmp(stray, path) == 0 || !file_is_regular(stray)) {
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *stray_folder = g_path_get_dirname(stray);
    g_autofree char *name = g_path_get_basename(path);
    const char *wanted = strcmp(folder, stray_folder) == 0 ? name : path;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return error_input(error,
                           "%s: is not read under this name; rename it to %s, or move it away if "
                           "it is something else",
                           stray, wanted);
    }
    /* Beside the real file, a copy is a backup, but judge.yml may hold the edits. */
    if (!is_copy(stray) && differs(stray, path)) {
        return error_input(error, "%s: is not read, since %s is; keep one of the two", stray,
                           wanted);
    }
    return true;
}

bool settings_name_check(const char *path, GError **error)
{
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *wanted = g_path_get_basename(path);
    g_auto(GStrv) names = strchr(wanted, '.') ? file_list_all(folder, NULL) : NULL;
    for (char **name = names; name && *name; name++) {
        if (strcmp(*name, wanted) == 0 || !is_meant_as(names, *name, wanted, !exists)) {
            continue;
        }
        g_autofree char *stray = g_build_filename(folder, *name, NULL);
        if (!settings_name_check_stray(stray, path, error)) {
            return false;
        }
    }
    return true;
}
