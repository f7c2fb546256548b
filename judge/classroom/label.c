#include "classroom/label.h"

#include "base/file.h"
#include "base/unpack.h"

static const struct {
    const char *name;
    const char *pattern;
} PLATFORMS[] = {
    [PLATFORM_NONE] = {"a folder or a file for each student", NULL},
    [PLATFORM_CANVAS] = {"Canvas", "\\A(?<reply>(?<late>LATE_)?(?<name>anon)_(?<id>[^_]+)_|"
                                   "(?<name>.*?)(?<late>_LATE|_late)?_(?<id>\\d+)_)"
                                   "(?:(?<typed>text|link)\\.html|(?<stamp>\\d+)_(?<file>.+))\\z"},
    [PLATFORM_MOODLE] = {"Moodle", "\\A(?<name>.*?)(?:_(?<id>\\d+))?_assignsubmission_"
                                   "(?:file|(?<typed>[a-z]+))(?:_(?<file>.*))?\\z"},
    [PLATFORM_BLACKBOARD] = {"Blackboard",
                             "\\A(?<id>.+?_.+?)_attempt_(?<stamp>\\d{4}(?:-\\d\\d){5})"
                             "(?:\\.txt|_(?<file>.+))\\z"},
};

const char *platform_name(Platform platform)
{
    return PLATFORMS[platform].name;
}

void label_clear(Label *label)
{
    g_free(label->id);
    g_free(label->name);
    g_free(label->file);
    g_free(label->stamp);
    g_free(label->reply);
}

static char *fetch(const GMatchInfo *match, const char *group)
{
    return g_match_info_fetch_named(match, group) ?: g_strdup("");
}

/* Moodle passes over a file whose name begins as a hidden one's, and splits it at underscores. */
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
    char *name = is_folder ? g_strdup(entry) : file_stem(entry);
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

static const GRegex *pattern_of(Platform platform)
{
    static GRegex *patterns[PLATFORM_COUNT];
    if (g_once_init_enter(&patterns[platform])) {
        g_once_init_leave(&patterns[platform],
                          g_regex_new(PLATFORMS[platform].pattern,
                                      G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DUPNAMES, 0, NULL));
    }
    return patterns[platform];
}

bool label_read(Platform platform, const char *entry, bool is_folder, Label *label)
{
    if (platform == PLATFORM_NONE) {
        read_plain(entry, is_folder, label);
        return true;
    }
    g_autoptr(GMatchInfo) match = NULL;
    if ((is_folder && platform != PLATFORM_MOODLE) ||
        !g_regex_match(pattern_of(platform), entry, 0, &match)) {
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

char *label_first_name(const char *file)
{
    g_autoptr(GRegex) number =
        g_regex_new("\\A.+?\\K-\\d{1,2}(?=\\.[^.]*\\z|\\.tar\\.[^.]*\\z)|\\A[^.]+?\\K-\\d{1,2}\\z",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return g_regex_replace_literal(number, file, -1, 0, "", 0, NULL);
}
