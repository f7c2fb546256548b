#include "grading/downloads/platform_file_name.h"

#include "base/archive/unpack.h"
#include "base/file.h"
#include "base/gather.h"
#include "base/pattern.h"
#include "base/text.h"

static const char *const PATTERNS[PLATFORM_COUNT] = {
    /* lovelaceada_LATE_101_9000_sum.c: name, user id, file id and the student's name for it */
    [PLATFORM_CANVAS] = "(?s)\\A(?<prefix>(?<late>LATE_)?(?<name>anon)_(?<id>[^_]+)_|"
                        "(?<name>.*?)(?<late>_LATE|_late)?_(?<id>\\d+)_)"
                        "(?:(?<typed>text|link)\\.html|(?<stamp>\\d+)_(?<file>.+))\\z",
    /* Ada Lovelace_101_assignsubmission_file, a folder, or that followed by _sum.c */
    [PLATFORM_MOODLE] = "(?s)\\A(?<name>.*?)(?:_(?<id>\\d+))?_assignsubmission_"
                        "(?:file|(?<typed>[a-z]+))(?:_(?<file>.*))?\\z",
    /*
     * Lab 1_ada_attempt_2026-03-01-23-59-00_sum.c, or the receipt for the attempt, ending in
     * .txt
     */
    [PLATFORM_BLACKBOARD] = "(?s)\\A(?<id>.+?_.+?)_attempt_(?<stamp>\\d{4}(?:-\\d\\d){5})"
                            "(?:\\.txt|_(?<file>.+))\\z",
};

void platform_file_name_clear(PlatformFileName *parsed)
{
    g_free(parsed->id);
    g_free(parsed->name);
    g_free(parsed->file);
    g_free(parsed->stamp);
    g_free(parsed->feedback_prefix);
}

static char *copy_group(const PatternMatch *match, const char *group)
{
    return pattern_match_named(match, group) ?: g_strdup("");
}

/* Moodle ignores a file whose name begins with a dot or tilde, and splits names at underscores. */
char *platform_file_name_moodle_prefix(const char *name, const char *id)
{
    g_autofree char *plain = g_utf8_make_valid(name + strspn(name, ".~"), -1);
    return g_strdup_printf("%s_%s_assignsubmission_file_", g_strdelimit(plain, "_/\\", ' '), id);
}

/* Canvas takes the first two numbers between underscores for the user's and the file's. */
static char *make_feedback_prefix(Platform platform, const char *start,
                                  const PlatformFileName *parsed)
{
    if (platform == PLATFORM_MOODLE && *parsed->id) {
        return platform_file_name_moodle_prefix(parsed->name, parsed->id);
    }
    if (platform != PLATFORM_CANVAS || !*parsed->stamp) {
        return g_strdup("");
    }
    g_autofree char *valid = g_utf8_make_valid(start, -1);
    return g_strconcat(g_ascii_isdigit(*start) ? "group" : "", valid, parsed->stamp, "_", NULL);
}

static void read_plain(const char *entry, bool is_folder, PlatformFileName *parsed)
{
    g_autofree char *stem = is_folder ? g_strdup(entry) : file_stem(entry);
    /* Bytes that are not UTF-8 are spelled out, so that two such names still differ. */
    char *name = g_utf8_validate(stem, -1, NULL) ? g_strdup(stem) : text_inert(stem, -1);
    char *tar = g_strrstr(name, ".tar");
    if (!is_folder && unpack_recognises(entry) && tar && !g_ascii_isalpha(tar[strlen(".tar")])) {
        *tar = '\0';
    }
    *parsed = (PlatformFileName){
        .id = name,
        .name = g_strdup(name),
        .file = g_strdup(is_folder ? "" : entry),
        .stamp = g_strdup(""),
        .feedback_prefix = g_strdup(""),
    };
}

static const Pattern *pattern_of(Platform platform)
{
    static Pattern *patterns[PLATFORM_COUNT];
    if (g_once_init_enter(&patterns[platform])) {
        g_once_init_leave(&patterns[platform], pattern_compile(PATTERNS[platform], 0, NULL));
    }
    return patterns[platform];
}

bool platform_file_name_read(Platform platform, const char *entry, bool is_folder,
                             PlatformFileName *parsed)
{
    if (platform == PLATFORM_NONE) {
        read_plain(entry, is_folder, parsed);
        return true;
    }
    g_autoptr(PatternMatch) match = pattern_find(pattern_of(platform), entry, -1);
    if (!match || (is_folder && platform != PLATFORM_MOODLE)) {
        return false;
    }
    g_autofree char *late = copy_group(match, "late");
    g_autofree char *typed = copy_group(match, "typed");
    g_autofree char *start = copy_group(match, "prefix");
    *parsed = (PlatformFileName){
        .id = copy_group(match, "id"),
        .name = copy_group(match, "name"),
        .file = copy_group(match, "file"),
        .stamp = copy_group(match, "stamp"),
        .is_late = *late,
        .is_typed = *typed,
    };
    parsed->feedback_prefix = make_feedback_prefix(platform, start, parsed);
    return true;
}

char *platform_file_name_as_groups(const char *entry, const PlatformFileName *parsed)
{
    size_t length = strlen(parsed->name);
    if (parsed->is_late || !g_str_has_prefix(entry, parsed->name) || !*parsed->stamp ||
        !pattern_matches("\\A(\\d+_.|(text|link)\\.html\\z)", 0, parsed->file)) {
        return NULL;
    }
    return g_strconcat(parsed->name, entry + length + 1, NULL);
}

/* Canvas counts up to 7, and then uses a UUID. Older versions of it counted further. */
char *platform_file_name_original(const char *file)
{
    g_autoptr(Pattern) number =
        pattern_compile("(?<=.)-(\\d{1,2}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})"
                        "(?=((\\.[A-Za-z][A-Za-z0-9]*)*\\.[^.]*)?\\z)",
                        0, NULL);
    return pattern_replace(number, file, "");
}

/* A name that a platform gave is a student's, even that of a group ".NET" or a file "sum.c~". */
static bool is_platforms_name(const char *name)
{
    g_auto(PlatformFileName) parsed = {0};
    if (g_str_has_prefix(name, "._")) {
        return false;
    }
    if (*name == '.') {
        return platform_file_name_read(PLATFORM_MOODLE, name, false, &parsed);
    }
    return platform_file_name_read(PLATFORM_MOODLE, name, false, &parsed) ||
           platform_file_name_read(PLATFORM_BLACKBOARD, name, false, &parsed) ||
           platform_file_name_read(PLATFORM_CANVAS, name, false, &parsed);
}

bool platform_file_name_is_junk(const char *path)
{
    if (!gather_is_junk(path)) {
        return false;
    }
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part; part++) {
        if (gather_is_junk(*part) && is_platforms_name(*part)) {
            **part = '\0';
        }
    }
    g_autofree char *rest = g_strjoinv("/", parts);
    return gather_is_junk(rest);
}
