#include "grading/downloads/label.h"

#include "base/archive/unpack.h"
#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"

static const char *const PATTERNS[PLATFORM_COUNT] = {
    /* lovelaceada_LATE_101_9000_sum.c: name, user id, file id and the student's name for it */
    [PLATFORM_CANVAS] =  "(?s)\\A(?<reply>(?<late>LATE_)?(?<name>anon)_(?<id>[^_]+)_|"
                                   "(?<name>.*?)(?<late>_LATE|_late)?_(?<id>\\d+)_)"
                                   "(?:(?<typed>text|link)\\.html|(?<stamp>\\d+)_(?<file>.+))\\z",
    /* Ada Lovelace_101_assignsubmission_file, a folder, or that followed by _sum.c */
    [PLATFORM_MOODLE] =  "(?s)\\A(?<name>.*?)(?:_(?<id>\\d+))?_assignsubmission_"
                                   "(?:file|(?<typed>[a-z]+))(?:_(?<file>.*))?\\z",
    /* Lab 1_ada_attempt_2026-03-01-23-59-00_sum.c, or the note on the attempt, ending in .txt */
    [PLATFORM_BLACKBOARD] = 
                             "(?s)\\A(?<id>.+?_.+?)_attempt_(?<stamp>\\d{4}(?:-\\d\\d){5})"
                             "(?:\\.txt|_(?<file>.+))\\z",
};

void label_clear(Label *label)
{
    g_free(label->id);
    g_free(label->name);
    g_free(label->file);
    g_free(label->stamp);
    g_free(label->reply);
}

static char *fetch(const PatternMatch *match, const char *group)
{
    return pattern_match_named(match, group) ?: g_strdup("");
}

/* Moodle ignores a file whose name begins with a dot or tilde, and splits names at underscores. */
char *label_moodle_reply(const char *name, const char *id)
{
    g_autofree char *plain = g_utf8_make_valid(name + strspn(name, ".~"), -1);
    return g_strdup_printf("%s_%s_assignsubmission_file_", g_strdelimit(plain, "_/\\", ' '), id);
}

/* Canvas takes the first two numbers between underscores for the user's and the file's. */
static char *name_reply(Platform platform, const char *start, const Label *label)
{
    if (platform == PLATFORM_MOODLE && *label->id) {
        return label_moodle_reply(label->name, label->id);
    }
    if (platform != PLATFORM_CANVAS || !*label->stamp) {
        return g_strdup("");
    }
    g_autofree char *valid = g_utf8_make_valid(start, -1);
    return g_strconcat(g_ascii_isdigit(*start) ? "group" : "", valid, label->stamp, "_", NULL);
}

static void read_plain(const char *entry, bool is_folder, Label *label)
{
    g_autofree char *stem = is_folder ? g_strdup(entry) : file_stem(entry);
    /* Bytes that are not UTF-8 are spelled out, so that two such names still differ. */
    char *name = g_utf8_validate(stem, -1, NULL) ? g_strdup(stem) : text_inert(stem, -1);
    char *tar = g_strrstr(name, ".tar");
    if (!is_folder && unpack_recognises(entry) && tar && !g_ascii_isalpha(tar[strlen(".tar")])) {
        *tar = '\0';
    }
    *label = (Label){
        .id = name,
        .name = g_strdup(name),
        .file = g_strdup(is_folder ? "" : entry),
        .stamp = g_strdup(""),
        .reply = g_strdup(""),
    };
}

static const Pattern *pattern_of(Platform platform)
{
    static Pattern *patterns[PLATFORM_COUNT];
    if (g_once_init_enter(&patterns[platform])) {
        g_once_init_leave(&patterns[platform],
                          pattern_compile(PATTERNS[platform], 0, NULL));
    }
    return patterns[platform];
}

bool label_read(Platform platform, const char *entry, bool is_folder, Label *label)
{
    if (platform == PLATFORM_NONE) {
        read_plain(entry, is_folder, label);
        return true;
    }
    g_autoptr(PatternMatch) match = pattern_find(pattern_of(platform), entry, -1);
    if (!match || (is_folder && platform != PLATFORM_MOODLE)) {
        return false;
    }
    g_autofree char *late = fetch(match, "late");
    g_autofree char *typed = fetch(match, "typed");
    g_autofree char *start = fetch(match, "reply");
    *label = (Label){
        .id = fetch(match, "id"),
        .name = fetch(match, "name"),
        .file = fetch(match, "file"),
        .stamp = fetch(match, "stamp"),
        .late = *late,
        .is_typed = *typed,
    };
    label->reply = name_reply(platform, start, label);
    return true;
}

char *label_other_reading(const char *entry, const Label *label)
{
    size_t length = strlen(label->name);
    if (label->late || !g_str_has_prefix(entry, label->name) || !*label->stamp ||
        !pattern_matches("\\A(\\d+_.|(text|link)\\.html\\z)", 0, label->file)) {
        return NULL;
    }
    return g_strconcat(label->name, entry + length + 1, NULL);
}

/* Canvas counts up to 7, and then uses a UUID. Older versions of it counted further. */
char *label_first_name(const char *file)
{
    g_autoptr(Pattern) number =
        pattern_compile("(?<=.)-(\\d{1,2}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})"
                        "(?=((\\.[A-Za-z][A-Za-z0-9]*)*\\.[^.]*)?\\z)",
                        0, NULL);
    return pattern_replace(number, file, "");
}
