#include "grading/answers/answer_naming.h"

#include "base/file.h"
#include "base/notebook.h"
#include "base/pattern.h"

/* Between words: marks, a capital after a small letter, and either end of a number. */
#define WORD_BREAK "[^\\pL\\pM\\pN]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\pL)(?=\\pN)|(?<=\\pN)(?=\\pL)"

/* These may be joined to a name without a break, as in fuelfinal.py. */
#define VERSION_WORDS "(my|new|old|final|fixed|fix|copy|updated|v)*"

/* `text` in lower case, without spaces, dashes, underscores, or the "(2)" of a second download. */
static char *loosen(const char *text)
{
    GString *loose = g_string_new(NULL);
    for (; *text; text++) {
        if (text[0] == '(' && g_ascii_isdigit(text[1]) && text[2] == ')') {
            text += 2;
        } else if (!strchr(" -_", *text)) {
            g_string_append_c(loose, g_ascii_tolower(*text));
        }
    }
    return g_string_free(loose, FALSE);
}

/*
 * A pattern may match any run of whole parts of the path, and so matches all that is in a folder.
 */
static bool fits_pattern(const char *pattern, const char *name)
{
    g_autofree char *source_pattern = notebook_source_name(pattern);
    g_autofree char *source_name = notebook_source_name(name);
    g_autofree char *loose = loosen(source_pattern);
    g_autofree char *own = loosen(source_name);
    g_autofree char *path = g_strconcat("/", own, "/", NULL);
    g_autofree char *glob =
        g_strconcat("*/", loose, g_str_has_suffix(loose, "/") ? "*" : "/*", NULL);
    return pattern_glob_matches(glob, path);
}

static bool fits_any(char *const *patterns, const char *path)
{
    for (char *const *pattern = patterns; pattern && *pattern; pattern++) {
        if (fits_pattern(*pattern, path)) {
            return true;
        }
    }
    return false;
}

bool answer_naming_is_for(const Task *task, const char *path)
{
    g_autofree char *as_file = g_strconcat(task->name, ".*", NULL);
    char *usual[] = {task->name, as_file, NULL};
    return fits_any(task->files ?: usual, path) || fits_any(task->tested_files, path);
}

bool answer_naming_is_for_any(const Assignment *assignment, const char *path)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        if (answer_naming_is_for(assignment_task(assignment, index), path)) {
            return true;
        }
    }
    return false;
}

static void *compile_word_break(void *unused G_GNUC_UNUSED)
{
    return pattern_compile(WORD_BREAK, PATTERN_UNICODE, NULL);
}

/* "my fuel 2" for "myFuel_2". */
static char *separate_words(const char *text)
{
    static GOnce word_break = G_ONCE_INIT;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *words =
        pattern_replace(g_once(&word_break, compile_word_break, NULL), valid, " ");
    return g_utf8_strdown(words, -1);
}

/* The number of letters in `name` if they make up whole words among `words`, or else 0. */
static size_t measure_mention(const char *name, const char *words)
{
    g_autofree char *wanted = separate_words(name);
    g_autoptr(GString) regex = g_string_new("(^| )" VERSION_WORDS);
    size_t letters = 0;
    for (const char *at = wanted; *at; at = g_utf8_next_char(at)) {
        if (*at == ' ') {
            continue;
        }
        if (letters++ > 0) {
            g_string_append(regex, " *");
        }
        g_string_append_unichar(regex, g_utf8_get_char(at));
    }
    g_string_append(regex, VERSION_WORDS "( |$)");
    return pattern_matches(regex->str, 0, words) ? letters : 0;
}

/* The length of the longest mention in `path` of the task's name or of one of its `files`. */
static size_t measure_task(const Task *task, const char *path)
{
    g_autofree char *bare = g_strndup(path, strlen(path) - strlen(file_extension(path)));
    g_autofree char *words = separate_words(bare);
    size_t longest = measure_mention(task->name, words);
    for (char **pattern = task->files ?: task->tested_files; pattern && *pattern; pattern++) {
        g_autofree char *stem = file_stem(*pattern);
        size_t letters = measure_mention(stem, words);
        longest = MAX(longest, letters);
    }
    return longest;
}

static size_t measure_longest(const Assignment *assignment, const char *path)
{
    size_t longest = 0;
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        size_t letters = measure_task(assignment_task(assignment, index), path);
        longest = MAX(longest, letters);
    }
    return longest;
}

bool answer_naming_suggests(const Assignment *assignment, const Task *task, const char *path)
{
    size_t letters = measure_task(task, path);
    return letters > 0 && letters == measure_longest(assignment, path);
}

bool answer_naming_suggests_any(const Assignment *assignment, const char *path)
{
    return measure_longest(assignment, path) > 0;
}

static bool has_source_outside(const Task *task, const Bundle *sources, const char *folder)
{
    for (size_t index = 0; index < sources->len; index++) {
        const char *name = bundle_file(sources, index)->name;
        if (!g_str_has_prefix(name, folder) && answer_naming_is_for(task, name)) {
            return true;
        }
    }
    return false;
}

/* Whether `path`, inside `folder`, is named for a task that has no source elsewhere. */
static bool is_only_answer(const Assignment *assignment, const Bundle *sources, const char *folder,
                           const char *path)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        const Task *task = assignment_task(assignment, index);
        if (answer_naming_is_for(task, path) && !has_source_outside(task, sources, folder)) {
            return true;
        }
    }
    return false;
}

/* `folder` is named for `task`, and ends in a slash. */
static bool is_wrapper(const Assignment *assignment, const Task *task, const Bundle *sources,
                       const char *folder)
{
    bool has_own = false;
    bool has_other = false;
    for (size_t index = 0; index < sources->len; index++) {
        const char *name = bundle_file(sources, index)->name;
        if (!g_str_has_prefix(name, folder)) {
            continue;
        }
        if (answer_naming_is_for(task, name + strlen(folder))) {
            has_own = true;
        } else if (is_only_answer(assignment, sources, folder, name + strlen(folder))) {
            has_other = true;
        }
    }
    return has_own && has_other;
}

/* The outermost folder of `path` that is named for a task, which `task` gets; NULL if none is. */
static char *find_named_folder(const Assignment *assignment, const char *path, const Task **task)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, slash + 1 - path);
        for (size_t index = 0; index < assignment->tasks->len; index++) {
            *task = assignment_task(assignment, index);
            if (answer_naming_is_for(*task, folder)) {
                return g_steal_pointer(&folder);
            }
        }
    }
    return NULL;
}

GStrv answer_naming_find_wrappers(const Assignment *assignment, const Bundle *sources)
{
    g_autoptr(GStrvBuilder) wrappers = g_strv_builder_new();
    g_autofree char *folder = NULL;
    for (size_t index = 0; index < sources->len; index++) {
        const char *path = bundle_file(sources, index)->name;
        if (folder && g_str_has_prefix(path, folder)) {
            continue;
        }
        const Task *task = NULL;
        g_free(folder);
        folder = find_named_folder(assignment, path, &task);
        if (folder && is_wrapper(assignment, task, sources, folder)) {
            g_strv_builder_add(wrappers, folder);
        }
    }
    return g_strv_builder_end(wrappers);
}
