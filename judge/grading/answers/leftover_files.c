#include "grading/answers/leftover_files.h"

#include "base/gather.h"
#include "base/pattern.h"
#include "base/saved_text.h"
#include "grading/answers/answer_naming.h"
#include "language/detect.h"

/* In turn: READMEs and the like, build files, editors' files, build output, data, pictures. */
#define NEVER_WORK                                                                             \
    "(^|/)(read_?me|licen[cs]e|copying|notice|authors|changelog)([._ -][^/]*)?$|"              \
    "(^|/)((gnu)?makefile(\\.\\w+)?|dockerfile|pipfile|gradlew|mvnw|go\\.(mod|sum)|"           \
    "cmakelists\\.txt|(requirements|input|output)[^/]*\\.txt)$|"                               \
    "\\.(mk|cmake|gradle|gradle\\.kts|bat|cmd|lock|toml|cfg|ini|properties|mf|xml|ya?ml|json|" \
    "iml|ipr|iws|sln|\\w+proj|filters|user|cbp|depend|layout|dev|bluej|ctxt|"                  \
    "code-workspace|sublime-\\w+|swp|"                                                         \
    "class|o|obj|d|a|so|dll|exe|pdb|gch|pyc|"                                                  \
    "in|out|ans|expected|log|csv|tsv|dat|"                                                     \
    "png|jpe?g|gif|heic|bmp|svg|webp|ico|tiff?)$"

static void add(Bundle *files, const BundleFile *file)
{
    bundle_put(files, file->name, file->content);
}

/* Beginners call their programs "test" too, so a test must also have something that it tests. */
static bool is_test(const FileDivision *division, const ProjectFile *source)
{
    if (source->traits.is_surely_test) {
        return true;
    }
    g_autofree char *name = g_path_get_basename(source->file->name);
    if (project_files_uses_any(&division->project, source, division->claimed)) {
        return source->traits.seems_test || pattern_matches("(^|[^a-z])test|Test", 0, name);
    }
    return source->traits.seems_test && answer_naming_suggests_any(division->assignment, name);
}

static bool may_be_answer(const FileDivision *division, const ProjectFile *source)
{
    const char *name = source->file->name;
    if (bundle_find(division->claimed, name) || source->traits.is_blank) {
        return false;
    }
    if (bundle_find(division->used, name) && !source->traits.starts) {
        return false;
    }
    return !is_test(division, source);
}

/* The file names that the sources may refer to, as a set: the last part of each string literal. */
static GHashTable *list_named_files(const Project *project)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const ProjectFile *source = project->files; source < project->files + project->count;
         source++) {
        g_autoptr(Tokens) tokens = tokens_read_saved(source->file->content, source->syntax);
        for (size_t index = 0; index < tokens->count; index++) {
            if (tokens_at(tokens, index).kind == TOKEN_LITERAL) {
                g_autofree char *text = tokens_text(tokens, index);
                g_hash_table_add(names, g_path_get_basename(g_strdelimit(text, "\"'`\\", '/')));
            }
        }
    }
    return names;
}

static bool is_compiled(GBytes *content)
{
    static const char *const SIGNATURES[] = {"\177ELF", "\xcf\xfa\xed\xfe"};
    size_t size = 0;
    const char *bytes = g_bytes_get_data(content, &size);
    for (size_t index = 0; index < G_N_ELEMENTS(SIGNATURES); index++) {
        size_t length = strlen(SIGNATURES[index]);
        if (size >= length && memcmp(bytes, SIGNATURES[index], length) == 0) {
            return true;
        }
    }
    return false;
}

/* For a file that is no source. */
static bool may_hold_answer(const FileDivision *division, const Task *task, const char *path)
{
    if (bundle_find(division->claimed, path) || gather_is_junk(path) ||
        pattern_matches(NEVER_WORK, PATTERN_CASELESS, path)) {
        return false;
    }
    g_autofree char *name = g_path_get_basename(path);
    return answer_naming_suggests(division->assignment, task, name) ||
           !answer_naming_suggests_any(division->assignment, name);
}

static void add_other_files(Bundle *work, const FileDivision *division, const Task *task)
{
    const AttemptFiles *sent = division->sent;
    g_autoptr(GHashTable) named = list_named_files(&division->project);
    for (size_t index = 0; index < sent->files->len; index++) {
        const BundleFile *file = bundle_file(sent->files, index);
        g_autofree char *name = g_path_get_basename(file->name);
        if (languages_claim(division->languages, name) || bundle_find(division->used, file->name) ||
            g_hash_table_contains(named, name)) {
            continue;
        }
        if (!saved_text_is_blank(file->content) && !is_compiled(file->content) &&
            may_hold_answer(division, task, file->name)) {
            add(work, file);
        }
    }
    for (size_t index = 0; index < sent->unread->len; index++) {
        const BundleFile *file = bundle_file(sent->unread, index);
        if (may_hold_answer(division, task, file->name)) {
            add(work, file);
        }
    }
}

Bundle *leftover_files_find_work(const FileDivision *division, const TaskFiles *task_files)
{
    Bundle *work = bundle_new();
    if (!detect_any_language(division->languages, division->sent->files)) {
        bundle_put_all(work, division->sent->files);
        bundle_put_all(work, division->sent->unread);
        return work;
    }
    bundle_put_all(work, task_files->named);
    for (size_t index = 0; index < division->project.count; index++) {
        const ProjectFile *source = &division->project.files[index];
        g_autofree char *name = g_path_get_basename(source->file->name);
        if (!source->language) {
            continue;
        }
        /* A program with this task's name in its own counts, even if another task took it. */
        bool is_misplaced = source->may_start &&
                            answer_naming_suggests(division->assignment, task_files->task, name) &&
                            !is_test(division, source);
        if (is_misplaced || may_be_answer(division, source)) {
            add(work, source->file);
        }
    }
    add_other_files(work, division, task_files->task);
    return work;
}

static bool has_copy(const Bundle *files, const BundleFile *file)
{
    for (size_t index = 0; index < files->len; index++) {
        if (g_bytes_equal(bundle_file(files, index)->content, file->content)) {
            return true;
        }
    }
    return false;
}

static bool can_start(const Project *project, const Bundle *files)
{
    for (size_t index = 0; index < project->count; index++) {
        const ProjectFile *source = &project->files[index];
        if (source->may_start && bundle_find(files, source->file->name)) {
            return true;
        }
    }
    return false;
}

/* `path` without the folders that it shares with `own`, whose names say nothing about it. */
static const char *skip_shared_folders(const char *path, const Bundle *own)
{
    const char *other = bundle_file(own, 0)->name;
    const char *rest = path;
    for (size_t at = 0; path[at] && path[at] == other[at]; at++) {
        if (path[at] == '/') {
            rest = path + at + 1;
        }
    }
    return rest;
}

Bundle *leftover_files_find_alternatives(const FileDivision *division, const TaskFiles *task_files)
{
    const Project *project = &division->project;
    Bundle *alternatives = bundle_new();
    bool has_program = can_start(project, task_files->own);
    for (size_t index = 0; index < project->count; index++) {
        const ProjectFile *source = &project->files[index];
        const BundleFile *file = source->file;
        if (!may_be_answer(division, source) ||
            bundle_find(task_files->libraries.files, file->name) ||
            has_copy(task_files->own, file)) {
            continue;
        }
        /* A library cannot take the place of a program. */
        if (!task_files->has_driver && has_program && !source->may_start) {
            continue;
        }
        const char *path = skip_shared_folders(file->name, task_files->own);
        bool may_be_main = !task_files->has_driver && source->may_start &&
                           project_files_uses_any(project, source, task_files->own);
        if (may_be_main || answer_naming_suggests(division->assignment, task_files->task, path)) {
            add(alternatives, file);
        }
    }
    return alternatives;
}
