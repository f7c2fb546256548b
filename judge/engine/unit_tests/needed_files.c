#include "engine/unit_tests/needed_files.h"

#include "base/file.h"
#include "engine/unit_tests/frameworks.h"
#include "engine/unit_tests/word_counts.h"
#include "language/project/c_includes.h"

#define ALWAYS_NEEDED                                               \
    "(^|/)(conftest\\.py|__init__\\.py|pytest\\.ini|package\\.json" \
    "|junit-platform\\.properties|[^/]*\\.jar)\\z"

#define FOLDER_LISTERS                                                                       \
    "glob iglob rglob listdir scandir iterdir walk readdir readdirSync opendir opendirSync " \
    "listFiles newDirectoryStream directory_iterator recursive_directory_iterator"

enum { MIN_PREFIX_BYTES = 4 };

/* What some sources say that may be the name of a file. */
typedef struct {
    WordCounts *modules;    /* words */
    WordCounts *path_parts; /* of their strings */
    bool lists_folder;
} FileMentions;

static void file_mentions_clear(FileMentions *mentions)
{
    g_hash_table_unref(mentions->modules);
    g_hash_table_unref(mentions->path_parts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileMentions, file_mentions_clear)

/* In a sentence or a command, only a word with a dot or a slash is taken for a path. */
static void add_string(FileMentions *mentions, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n", -1);
    for (char **word = words; *word; word++) {
        if (words[1] && !strpbrk(*word, "./")) {
            continue;
        }
        g_auto(GStrv) parts = g_strsplit_set(*word, "/\\\"'`<>,;=*", -1);
        for (char **part = parts; *part; part++) {
            word_counts_add(mentions->path_parts, *part);
        }
        if (strchr(*word, '.')) {
            word_counts_add_words(mentions->modules, *word);
        }
    }
}

static void add_source(FileMentions *mentions, const BundleFile *file, Syntax syntax)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, syntax);
    bool is_in_import = false;
    for (size_t at = 0; at < tokens->count; at++) {
        Token token = tokens_at(tokens, at);
        g_autofree char *text = tokens_text(tokens, at);
        bool begins_statement = token.opens_line && !tokens_is(tokens, at - 1, "( , \\");
        is_in_import = tokens_is(tokens, at, "import from") || (is_in_import && !begins_statement);
        mentions->lists_folder |=
            tokens_is(tokens, at, FOLDER_LISTERS) ||
            (tokens_is(tokens, at, "Files") && tokens_is(tokens, at + 2, "list"));
        if (token.kind == TOKEN_DIRECTIVE ||
            (token.kind == TOKEN_LITERAL && !g_ascii_isdigit(*text))) {
            add_string(mentions, text);
        } else if (token.kind == TOKEN_WORD && (syntax == SYNTAX_JAVA || syntax == SYNTAX_C ||
                                                (syntax == SYNTAX_PYTHON && is_in_import))) {
            word_counts_add(mentions->modules, text);
        }
    }
}

static FileMentions read_mentions(const Framework *framework, const Bundle *files)
{
    FileMentions mentions = {word_counts_new(), .path_parts = word_counts_new()};
    for (size_t index = 0; index < files->len; index++) {
        if (frameworks_is_teachers_source(framework, bundle_file(files, index)->name)) {
            add_source(&mentions, bundle_file(files, index), framework->syntax);
        }
    }
    return mentions;
}

static bool has_part(const FileMentions *mentions, const char *part)
{
    return g_hash_table_contains(mentions->path_parts, part);
}

static bool names_folder_of(const FileMentions *mentions, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(folder);
    return has_part(mentions, name);
}

static bool names_source(const FileMentions *mentions, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *stem = file_stem(path);
    if (has_part(mentions, name) || c_includes_is_header(path)) {
        return has_part(mentions, name);
    }
    g_autofree char *header = g_strconcat(stem, ".h", NULL);
    g_autofree char *cpp_header = g_strconcat(stem, ".hpp", NULL);
    return has_part(mentions, stem) || g_hash_table_contains(mentions->modules, stem) ||
           has_part(mentions, header) || has_part(mentions, cpp_header) ||
           (strcmp(stem, "index") == 0 && names_folder_of(mentions, path));
}

void needed_files_add_sources(const Framework *framework, Bundle *needed, const Bundle *files)
{
    size_t count = 0;
    while (needed->len > count) {
        count = needed->len;
        g_auto(FileMentions) mentions = read_mentions(framework, needed);
        for (size_t index = 0; index < files->len; index++) {
            const BundleFile *file = bundle_file(files, index);
            if (pattern_matches(ALWAYS_NEEDED, 0, file->name) ||
                frameworks_is_copy(framework, file->name) ||
                (tokens_syntax_of(file->name) == framework->syntax &&
                 names_source(&mentions, file->name))) {
                bundle_put(needed, file->name, file->content);
            }
        }
    }
}

typedef struct {
    const UnitSuite *suite;
    FileMentions shown;
    FileMentions secret;
} DataChoice;

static bool is_secrets_alone(const DataChoice *choice, const char *part)
{
    return has_part(&choice->secret, part) && !has_part(&choice->shown, part);
}

/* As for public/input.txt, when the file in question is secret/input.txt. */
static bool means_namesake(const DataChoice *choice, const char *path, const char *name)
{
    const Bundle *files = choice->suite->files;
    for (size_t index = 0; index < files->len && !names_folder_of(&choice->shown, path); index++) {
        const char *other = bundle_file(files, index)->name;
        const char *slash = strrchr(other, '/');
        if (slash && strcmp(slash + 1, name) == 0 && names_folder_of(&choice->shown, other)) {
            return true;
        }
    }
    return false;
}

static bool names_data(const DataChoice *choice, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *stem = file_stem(path);
    bool is_named = has_part(&choice->shown, name) ||
                    (has_part(&choice->shown, stem) && !is_secrets_alone(choice, name));
    return is_named && !means_namesake(choice, path, name);
}

/* By its name, or by the start of that, as in the pattern large*.txt. */
static bool is_picked_by_secrets(const DataChoice *choice, const char *name)
{
    size_t size = strlen(name);
    for (size_t length = MIN(MIN_PREFIX_BYTES, strcspn(name, ".")); length <= size; length++) {
        g_autofree char *start = g_strndup(name, length);
        if (length > 0 && is_secrets_alone(choice, start)) {
            return true;
        }
    }
    return false;
}

/* The name of the innermost folder around the file that shown code may list; or NULL. */
static char *find_listed_folder(const DataChoice *choice, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (size_t index = g_strv_length(parts); choice->shown.lists_folder && index-- > 0;) {
        if (parts[index + 1] && has_part(&choice->shown, parts[index])) {
            return g_strdup(parts[index]);
        }
        if (is_picked_by_secrets(choice, parts[index])) {
            return NULL;
        }
    }
    return NULL;
}

/* A test that goes through a folder would pass with any code if the folder were empty. */
static bool add_data_file(const DataChoice *choice, const BundleFile *file, Bundle *needed,
                          GError **error)
{
    bool is_named = names_data(choice, file->name);
    g_autofree char *folder = is_named ? NULL : find_listed_folder(choice, file->name);
    if (folder && has_part(&choice->secret, folder)) {
        return error_input(error,
                           "%s: both shown and secret tests read the folder %s, so %s may be "
                           "secret; give the files of each kind a folder of their own",
                           choice->suite->origin, folder, file->name);
    }
    if (is_named || folder) {
        bundle_put(needed, file->name, file->content);
    }
    return true;
}

bool needed_files_add_data(const UnitSuite *suite, Bundle *needed, GError **error)
{
    const Framework *framework = frameworks_find(suite->framework);
    g_auto(FileMentions) shown = read_mentions(framework, needed);
    g_auto(FileMentions) secret = read_mentions(framework, suite->files);
    word_counts_subtract(secret.path_parts, shown.path_parts);
    DataChoice choice = {suite, shown, secret};
    for (size_t index = 0; index < suite->files->len; index++) {
        const BundleFile *file = bundle_file(suite->files, index);
        if (tokens_syntax_of(file->name) != framework->syntax && !bundle_find(needed, file->name) &&
            !add_data_file(&choice, file, needed, error)) {
            return false;
        }
    }
    return true;
}
