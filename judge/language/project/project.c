/*
 * Every source begins as a candidate. Each rule then drops the candidates that fail it, unless all
 * of the author's do.
 */
#include "language/project/project.h"

#include "base/file.h"
#include "language/detect.h"
#include "language/project/entry_point.h"
#include "language/project/project_files.h"

#include <stdint.h>

typedef bool CandidateRule(const ProjectFile *file);

static bool is_candidate(const ProjectFile *file)
{
    return file->is_candidate;
}

static bool is_own_candidate(const ProjectFile *file)
{
    return file->is_candidate && !file->is_included;
}

/* With a `language`, the rule is only for its sources. */
static void narrow_in(Project *project, CandidateRule *rule, const Language *language)
{
    bool any_passes = false;
    for (size_t index = 0; index < project->count; index++) {
        const ProjectFile *file = &project->files[index];
        if (is_own_candidate(file) && (!language || file->language == language)) {
            any_passes |= rule(file);
        }
    }
    for (size_t index = 0; any_passes && index < project->count; index++) {
        ProjectFile *file = &project->files[index];
        if (is_own_candidate(file) && (!language || file->language == language)) {
            file->is_candidate = rule(file);
        }
    }
}

static void narrow(Project *project, CandidateRule *rule)
{
    narrow_in(project, rule, NULL);
}

static bool may_be_program(const ProjectFile *file)
{
    return !file->traits.is_blank && !file->traits.is_surely_test;
}

static bool may_start(const ProjectFile *file)
{
    return file->may_start;
}

static bool is_not_test(const ProjectFile *file)
{
    return !file->traits.seems_test;
}

static bool is_edited(const ProjectFile *file)
{
    return file->is_edited;
}

/* A library gets its input from whatever calls it. */
static bool can_answer_input(const ProjectFile *file)
{
    return file->takes_input || !file->may_start;
}

static bool is_not_template(const ProjectFile *file)
{
    return !file->is_template;
}

static bool does_something(const ProjectFile *file)
{
    return !file->is_template || !file->traits.does_nothing;
}

/* Without input, a greeting may be the answer. */
static void narrow_to_programs(Project *project, const Languages *languages, bool gives_input)
{
    narrow(project, may_be_program);
    for (size_t index = 0; !project->has_driver && index < languages->len; index++) {
        narrow_in(project, may_start, languages->pdata[index]);
    }
    narrow(project, is_edited);
    if (gives_input && !project->has_driver) {
        narrow(project, can_answer_input);
    }
    if (gives_input || project->has_driver) {
        narrow(project, is_not_template);
    } else {
        narrow(project, does_something);
    }
    narrow(project, is_not_test);
}

const Language *project_choose_language(const Languages *languages, const Bundle *files,
                                        const ProjectContext *context, GError **error)
{
    if (!detect_is_mixed(languages, files)) {
        return detect_language(languages, files, error);
    }
    g_auto(Project) project = {0};
    project_files_read(&project, languages, files, NULL, context->starter);
    narrow_to_programs(&project, languages, context->gives_input);
    g_autoptr(Bundle) programs = bundle_new();
    bool has_template = false;
    for (size_t index = 0; index < project.count; index++) {
        const ProjectFile *file = &project.files[index];
        if (file->is_candidate) {
            bundle_put(programs, file->file->name, file->file->content);
            has_template |= file->is_template;
        }
    }
    /* detect_language would go by the name "main", which a template has too. */
    if (has_template && detect_is_mixed(languages, programs)) {
        detect_fail_mixed(languages, programs, error);
        return NULL;
    }
    return detect_language(languages, programs, error);
}

static bool is_named_entry(const ProjectFile *file, const ProjectContext *context)
{
    return context->entry && entry_point_names(context->entry, file->file);
}

/* Any other source may be loaded, or linked to, in a way that does not show. */
static bool is_dispensable(const ProjectFile *file)
{
    SourceTraits traits = file->traits;
    if (traits.starts || traits.is_surely_test || traits.is_in_test_folder) {
        return true;
    }
    return traits.seems_test && !traits_needs_main(file->syntax);
}

Bundle *project_trim(const Language *language, const Bundle *files, const ProjectContext *context)
{
    if (detect_count_sources(language, files) < 2) {
        return g_ptr_array_ref((Bundle *)files);
    }
    g_autoptr(Bundle) all = bundle_new();
    bundle_put_all(all, files);
    if (context->included) {
        bundle_put_all(all, context->included);
    }
    g_autoptr(Languages) languages = g_ptr_array_new();
    g_ptr_array_add(languages, (void *)language);
    g_auto(Project) project = {0};
    project_files_read(&project, languages, all, context->included, context->starter);
    narrow_to_programs(&project, languages, context->gives_input);

    g_autofree bool *needed = g_new0(bool, project.count);
    g_autofree bool *left_out = g_new0(bool, project.count);
    for (size_t index = 0; index < project.count; index++) {
        const ProjectFile *file = &project.files[index];
        needed[index] = file->is_candidate || is_named_entry(file, context);
    }
    dependencies_mark_used(project.dependencies, needed);
    for (size_t index = 0; index < project.count; index++) {
        const ProjectFile *file = &project.files[index];
        left_out[index] = file->language && !needed[index] && is_dispensable(file);
    }
    dependencies_mark_users(project.dependencies, left_out);

    Bundle *kept = bundle_new();
    bundle_put_all(kept, files);
    for (size_t index = 0; index < project.count; index++) {
        if (left_out[index] && project.files[index].language) {
            bundle_remove(kept, project.files[index].file->name);
        }
    }
    return kept;
}

static size_t depth_of(const ProjectFile *file)
{
    size_t depth = 0;
    for (const char *at = file->file->name; *at; at++) {
        depth += *at == '/';
    }
    return depth;
}

/* Of those that pass the rule, the one nearest to the top folder; NULL if two are as near. */
static const ProjectFile *find_named(const Project *project, CandidateRule *rule, const char *stem)
{
    const ProjectFile *best = NULL;
    size_t best_depth = SIZE_MAX;
    for (size_t index = 0; index < project->count; index++) {
        const ProjectFile *file = &project->files[index];
        if (!rule(file) || depth_of(file) > best_depth) {
            continue;
        }
        g_autofree char *own = file_stem(file->file->name);
        if (g_ascii_strcasecmp(own, stem) == 0 || entry_point_names(stem, file->file)) {
            best = depth_of(file) < best_depth ? file : NULL;
            best_depth = depth_of(file);
        }
    }
    return best;
}

/* The first that passes the rule after `previous`, which may be NULL. */
static const ProjectFile *find_next(const Project *project, CandidateRule *rule,
                                    const ProjectFile *previous)
{
    size_t start = previous ? previous - project->files + 1 : 0;
    for (size_t index = start; index < project->count; index++) {
        if (rule(&project->files[index])) {
            return &project->files[index];
        }
    }
    return NULL;
}

static const ProjectFile *find_only(const Project *project, CandidateRule *rule)
{
    const ProjectFile *first = find_next(project, rule, NULL);
    if (!first || find_next(project, rule, first)) {
        return NULL;
    }
    return first;
}

static bool is_included_candidate(const ProjectFile *file)
{
    return file->is_candidate && file->is_included;
}

/* An editor gives its template such a name too. */
static bool may_win_by_name(const ProjectFile *file)
{
    return file->is_candidate && !file->is_template && !file->only_greets;
}

static bool is_greeting_candidate(const ProjectFile *file)
{
    return is_own_candidate(file) && file->only_greets;
}

static bool is_driver(const ProjectFile *file)
{
    return file->is_candidate && file->is_driver;
}

/*
 * Whether another source uses it, so that it is not the program. One that reads input in a main of
 * its own may still be, if what uses it reads none and so only tries it out.
 */
static bool is_mere_library(const Project *project, size_t index)
{
    SourceTraits traits = project->files[index].traits;
    for (size_t user = 0; user < project->count; user++) {
        const ProjectFile *file = &project->files[user];
        if (!file->language || file->traits.seems_test ||
            !dependencies_uses(project->dependencies, user, index)) {
            continue;
        }
        if (!traits.has_main || !traits.reads || file->traits.reads || file->is_included) {
            return true;
        }
    }
    return false;
}

static const ProjectFile *choose_among_unused(Project *project)
{
    for (size_t index = 0; index < project->count; index++) {
        project->files[index].is_candidate &= !is_mere_library(project, index);
    }
    CandidateRule *pool =
        find_next(project, is_own_candidate, NULL) ? is_own_candidate : is_candidate;
    const ProjectFile *only = find_only(project, pool);
    if (only) {
        return only;
    }
    /* A greeting that is still here may be the answer, whatever the others are called. */
    if (find_next(project, is_greeting_candidate, NULL)) {
        return NULL;
    }
    const ProjectFile *named = find_named(project, pool, "index");
    if (!named) {
        named = find_named(project, pool, "Solution");
    }
    if (!named || !may_win_by_name(named)) {
        return NULL;
    }
    return named;
}

static const ProjectFile *choose_among_several(Project *project)
{
    /* The first of these that picks out one file decides. */
    static const struct {
        CandidateRule *rule;
        const char *stem; /* NULL: the only file that passes the rule, whatever its name */
    } CHOICES[] = {
        {is_included_candidate, "driver"}, {is_included_candidate, "grader"}, {is_driver, NULL},
        {may_win_by_name, "__main__"},     {may_win_by_name, "Main"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CHOICES); index++) {
        CandidateRule *rule = CHOICES[index].rule;
        const char *stem = CHOICES[index].stem;
        const ProjectFile *found =
            stem ? find_named(project, rule, stem) : find_only(project, rule);
        if (found) {
            return found;
        }
    }
    return choose_among_unused(project);
}

static bool fail_unclear(const ProjectFile *first, const ProjectFile *second, GError **error)
{
    return error_input(error,
                       "it is not clear whether %s or %s is the program to judge; remove the other",
                       first->file->name, second->file->name);
}

/* Sets `entry` unless there is no candidate. Several are an error, unless it `may_choose`. */
static bool choose_candidate(Project *project, bool may_choose, const BundleFile **entry,
                             GError **error)
{
    const ProjectFile *first = find_next(project, is_candidate, NULL);
    if (!first) {
        return true;
    }
    const ProjectFile *second = find_next(project, is_candidate, first);
    if (!second) {
        *entry = first->file;
        return true;
    }
    const ProjectFile *chosen = may_choose ? choose_among_several(project) : NULL;
    if (chosen) {
        *entry = chosen->file;
        return true;
    }
    /* The attempt has dropped the libraries, so two that are left make the better message. */
    const ProjectFile *left = find_next(project, is_candidate, NULL);
    const ProjectFile *rival = left ? find_next(project, is_candidate, left) : NULL;
    if (rival) {
        return fail_unclear(left, rival, error);
    }
    return fail_unclear(first, second, error);
}

bool project_choose_entry(const Language *language, const Bundle *files, const Bundle *included,
                          const BundleFile **entry, GError **error)
{
    *entry = NULL;
    if (detect_count_sources(language, files) == 1) {
        for (size_t index = 0; index < files->len; index++) {
            if (language_claims(language, bundle_file(files, index)->name)) {
                *entry = bundle_file(files, index);
            }
        }
        return true;
    }
    g_auto(Project) project = {0};
    g_autoptr(Languages) languages = g_ptr_array_new();
    g_ptr_array_add(languages, (void *)language);
    project_files_read(&project, languages, files, included, NULL);
    bool is_c = detect_syntax(language) == SYNTAX_C;
    if (is_c && project.has_driver) {
        return true;
    }
    narrow(&project, may_be_program);
    narrow(&project, may_start);
    for (size_t index = 0; index < project.count; index++) {
        ProjectFile *file = &project.files[index];
        file->is_candidate &= file->may_start || !traits_needs_main(file->syntax);
    }
    /* All the sources of C and C++ are linked, so no main among them can be passed over. */
    if (!is_c) {
        narrow(&project, is_not_test);
    }
    return choose_candidate(&project, !is_c, entry, error);
}
