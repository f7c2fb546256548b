#include "grading/answers/file_division.h"

#include "engine/included_files.h"
#include "grading/answers/answer_naming.h"
#include "language/project/c_includes.h"

void file_division_clear(FileDivision *division)
{
    for (size_t index = 0; index < division->assignment->tasks->len; index++) {
        TaskFiles *task_files = &division->by_task[index];
        g_ptr_array_unref(task_files->named);
        g_clear_pointer(&task_files->own, g_ptr_array_unref);
        shared_sources_clear(&task_files->libraries);
    }
    g_free(division->by_task);
    g_ptr_array_unref(division->claimed);
    g_ptr_array_unref(division->used);
    project_files_clear(&division->project);
}

static bool takes_everything(const Assignment *assignment)
{
    return assignment->tasks->len == 1 && !assignment_task(assignment, 0)->files;
}

/* Whether a program in the folder that is named for no task is built on files that are. */
static bool has_own_main(const FileDivision *division, const char *folder)
{
    const Project *project = &division->project;
    g_autoptr(Bundle) named = bundle_new();
    for (size_t index = 0; index < project->count; index++) {
        const BundleFile *file = project->files[index].file;
        if (g_str_has_prefix(file->name, folder) &&
            answer_naming_is_for_any(division->assignment, file->name + strlen(folder))) {
            bundle_put(named, file->name, file->content);
        }
    }
    for (size_t index = 0; index < project->count; index++) {
        const ProjectFile *source = &project->files[index];
        if (!g_str_has_prefix(source->file->name, folder) ||
            bundle_find(named, source->file->name)) {
            continue;
        }
        if (source->may_start && !source->traits.seems_test &&
            project_files_uses_any(project, source, named)) {
            return true;
        }
    }
    return false;
}

/* The folders whose own name is to be ignored: see answer_naming_find_wrappers. */
static GStrv find_wrappers(const FileDivision *division)
{
    g_autoptr(Bundle) sources = bundle_new();
    for (size_t index = 0; index < division->project.count; index++) {
        const BundleFile *file = division->project.files[index].file;
        bundle_put(sources, file->name, file->content);
    }
    g_auto(GStrv) folders = answer_naming_find_wrappers(division->assignment, sources);
    g_autoptr(GStrvBuilder) wrappers = g_strv_builder_new();
    for (char **folder = folders; *folder; folder++) {
        if (!has_own_main(division, *folder)) {
            g_strv_builder_add(wrappers, *folder);
        }
    }
    return g_strv_builder_end(wrappers);
}

static const char *skip_wrapper(const char *path, char *const *wrappers)
{
    for (char *const *folder = wrappers; *folder; folder++) {
        if (g_str_has_prefix(path, *folder)) {
            return path + strlen(*folder);
        }
    }
    return path;
}

static void claim(FileDivision *division, const Bundle *files, char *const *wrappers)
{
    const Assignment *assignment = division->assignment;
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        const char *path = skip_wrapper(file->name, wrappers);
        for (size_t task = 0; task < assignment->tasks->len; task++) {
            TaskFiles *task_files = &division->by_task[task];
            if (takes_everything(assignment) || answer_naming_is_for(task_files->task, path)) {
                bundle_put(task_files->named, file->name, file->content);
                bundle_put(division->claimed, file->name, file->content);
            }
        }
    }
}

/* A header is a whole answer where the problem has a driver, or unit tests. */
static bool has_source(const FileDivision *division, const TaskFiles *task_files)
{
    for (size_t index = 0; index < task_files->named->len; index++) {
        const char *name = bundle_file(task_files->named, index)->name;
        if (languages_claim(division->languages, name)) {
            return true;
        }
        const Problem *problem = task_files->task->problem;
        if (c_includes_is_header(name) &&
            (problem->suite.files ||
             included_files_driver_language(problem, division->languages))) {
            return true;
        }
    }
    return false;
}

static bool has_driver(const FileDivision *division, const TaskFiles *task_files)
{
    const Problem *problem = task_files->task->problem;
    if (!problem_runs_programs(problem) ||
        (problem->description && problem->description->function)) {
        return true;
    }
    for (size_t index = 0; index < division->project.count; index++) {
        const ProjectFile *source = &division->project.files[index];
        if (!source->language || !bundle_find(task_files->own, source->file->name)) {
            continue;
        }
        const Bundle *included =
            included_files_find(problem, division->languages, source->language);
        if (included_files_have_source(included, source->language)) {
            return true;
        }
    }
    return false;
}

FileDivision file_division_make(const Assignment *assignment, const Languages *languages,
                                const AttemptFiles *sent)
{
    size_t tasks = assignment->tasks->len;
    FileDivision division = {
        .assignment = assignment,
        .languages = languages,
        .sent = sent,
        .claimed = bundle_new(),
        .used = bundle_new(),
        .by_task = g_new0(TaskFiles, tasks),
    };
    if (!takes_everything(assignment)) {
        project_files_read(&division.project, languages, sent->files, NULL, NULL);
    }
    for (size_t task = 0; task < tasks; task++) {
        division.by_task[task] =
            (TaskFiles){assignment_task(assignment, task), .named = bundle_new()};
    }
    g_auto(GStrv) wrappers = find_wrappers(&division);
    claim(&division, sent->files, wrappers);
    for (TaskFiles *task_files = division.by_task; task_files < division.by_task + tasks;
         task_files++) {
        if (has_source(&division, task_files)) {
            task_files->own = bundle_new();
            bundle_put_all(task_files->own, task_files->named);
            task_files->has_driver = has_driver(&division, task_files);
            task_files->libraries =
                shared_sources_find(&division.project, task_files->own, division.claimed);
            bundle_put_all(division.used, task_files->libraries.files);
        }
    }
    claim(&division, sent->unread, wrappers);
    return division;
}

Bundle *file_division_collect(const FileDivision *division, const TaskFiles *task_files)
{
    Bundle *files = bundle_new();
    bundle_put_all(files, task_files->own);
    bundle_put_all(files, task_files->libraries.files);
    g_autofree char *folder = g_strndup(bundle_file(files, 0)->name, bundle_shared_folder(files));
    for (size_t index = 0; index < division->sent->files->len; index++) {
        const BundleFile *file = bundle_file(division->sent->files, index);
        if (g_str_has_prefix(file->name, folder) && !bundle_find(division->claimed, file->name) &&
            !languages_claim(division->languages, file->name)) {
            bundle_put(files, file->name, file->content);
        }
    }
    return files;
}
