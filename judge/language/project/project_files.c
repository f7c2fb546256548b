#include "language/project/project_files.h"

void project_files_clear(Project *project)
{
    g_free(project->files);
    g_clear_pointer(&project->dependencies, dependencies_free);
}

static const Language *find_language(const Languages *languages, const char *name)
{
    for (size_t index = 0; index < languages->len; index++) {
        if (language_claims(languages->pdata[index], name)) {
            return languages->pdata[index];
        }
    }
    return NULL;
}

/* Whether the starter has the same file, apart from comments and spacing. */
static bool is_in_starter(const Outline *outline, const Bundle *starter)
{
    g_autofree char *name = g_path_get_basename(outline->file_name);
    for (size_t index = 0; starter && index < starter->len; index++) {
        const BundleFile *file = bundle_file(starter, index);
        g_autofree char *given = g_path_get_basename(file->name);
        if (strcmp(name, given) != 0) {
            continue;
        }
        g_autoptr(Tokens) tokens = tokens_read_saved(file->content, tokens_syntax_of(name));
        if (tokens_equal(tokens, outline->tokens)) {
            return true;
        }
    }
    return false;
}

/* What tsc leaves beside a source. */
static bool is_compiled_typescript(const Languages *languages, const Bundle *files,
                                   const char *name)
{
    if (!g_str_has_suffix(name, ".js")) {
        return false;
    }
    g_autofree char *origin = g_strdup_printf("%.*sts", (int)(strlen(name) - strlen("js")), name);
    return bundle_find(files, origin) && languages_claim(languages, origin);
}

static void list_files(Project *project, const Languages *languages, const Bundle *files,
                       const Bundle *included)
{
    project->files = g_new0(ProjectFile, files->len);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        ProjectFile own = {
            .file = file,
            .language = find_language(languages, file->name),
            .syntax = tokens_syntax_of(file->name),
            .is_included = included && bundle_find(included, file->name),
        };
        if ((own.language || own.syntax == SYNTAX_C) &&
            !is_compiled_typescript(languages, files, file->name)) {
            project->files[project->count++] = own;
        }
    }
}

/* Whether a file that is not a test uses it. */
static bool is_used(const Project *project, size_t index)
{
    for (size_t user = 0; user < project->count; user++) {
        if (!project->files[user].traits.seems_test &&
            dependencies_uses(project->dependencies, user, index)) {
            return true;
        }
    }
    return false;
}

static bool uses_authors_source(const Project *project, size_t index)
{
    for (size_t used = 0; used < project->count; used++) {
        const ProjectFile *file = &project->files[used];
        if (file->language && !file->is_included &&
            dependencies_uses(project->dependencies, index, used)) {
            return true;
        }
    }
    return false;
}

/* A file that is only named like a test, and uses none of the author's sources, is no test. */
static void clear_misnamed(Project *project)
{
    for (size_t index = 0; !project->has_driver && index < project->count; index++) {
        ProjectFile *file = &project->files[index];
        if (file->traits.may_be_misnamed && !file->is_included &&
            !uses_authors_source(project, index)) {
            file->traits.seems_test = false;
        }
    }
}

static void relate_files(Project *project)
{
    g_autofree bool *reading = g_new0(bool, project->count);
    g_autofree bool *edited = g_new0(bool, project->count);
    for (size_t index = 0; index < project->count; index++) {
        dependencies_add_uses(project->dependencies, index, project->files[index].file);
        reading[index] = project->files[index].traits.reads;
        edited[index] = project->files[index].is_edited;
    }
    clear_misnamed(project);
    dependencies_mark_users(project->dependencies, reading);
    dependencies_mark_users(project->dependencies, edited);
    for (size_t index = 0; index < project->count; index++) {
        ProjectFile *file = &project->files[index];
        SourceTraits traits = file->traits;
        file->takes_input = reading[index];
        file->is_edited = edited[index];
        bool stands_alone = !uses_authors_source(project, index);
        bool is_root = !is_used(project, index);
        file->only_greets = traits.greets && stands_alone;
        file->is_template =
            (traits.greets || traits.does_nothing) && stands_alone && !reading[index];
        file->is_driver = file->is_included && traits.starts && is_root && !stands_alone;
        /* A script can do all its work in assignments. */
        bool works = traits.reads || (traits.calls && !stands_alone);
        bool needs_main =
            traits_needs_main(file->syntax) || (file->language && file->language->entry_sign);
        file->may_start = traits.starts || (!needs_main && works && is_root);
    }
}

void project_files_read(Project *project, const Languages *languages, const Bundle *files,
                        const Bundle *included, const Bundle *starter)
{
    list_files(project, languages, files, included);
    project->dependencies = dependencies_new(project->count);
    for (size_t index = 0; index < project->count; index++) {
        ProjectFile *file = &project->files[index];
        g_autoptr(Outline) outline = traits_outline(file->file);
        dependencies_add_names(project->dependencies, index, outline);
        file->traits = traits_read(outline, file->language);
        file->is_candidate = file->language != NULL;
        file->is_edited = !file->is_included && !is_in_starter(outline, starter);
        project->has_driver |= file->is_included && file->language && file->traits.starts;
    }
    relate_files(project);
}

bool project_files_uses_any(const Project *project, const ProjectFile *user, const Bundle *files)
{
    for (size_t index = 0; index < project->count; index++) {
        if (dependencies_uses(project->dependencies, user - project->files, index) &&
            bundle_find(files, project->files[index].file->name)) {
            return true;
        }
    }
    return false;
}
