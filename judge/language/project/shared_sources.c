#include "language/project/shared_sources.h"

#include "base/file.h"
#include "base/pattern.h"

/* Modules of Python and classes of Java after which exercises are named too. */
#define STANDARD_NAME                                                                             \
    "(^|/)((array|bisect|calendar|collections|copy|csv|decimal|fractions|heapq|html|json|math|"   \
    "numbers|operator|queue|random|statistics|string|time)\\.py|(ArrayList|Arrays|Calendar|Date|" \
    "Deque|HashMap|LinkedList|List|Map|Math|PriorityQueue|Queue|Random|Set|Stack|Vector)\\.java)" \
    "\\z"

typedef struct {
    const Project *project;
    const Bundle *own;
    const Bundle *claimed;
    const char *folder; /* that holds all of `own` */
    SharedSources found;
} SharedSourceSearch;

static void take(SharedSourceSearch *search, const ProjectFile *file, bool is_sure);

void shared_sources_clear(SharedSources *libraries)
{
    g_clear_pointer(&libraries->files, g_ptr_array_unref);
    g_clear_pointer(&libraries->unsure_at_build, g_ptr_array_unref);
    g_clear_pointer(&libraries->unsure_at_run, g_ptr_array_unref);
}

static bool is_in(const Bundle *files, const ProjectFile *file)
{
    return bundle_find(files, file->file->name) != NULL;
}

static bool is_taken(const SharedSourceSearch *search, const ProjectFile *file)
{
    return is_in(search->own, file) || is_in(search->found.files, file);
}

/* All such sources are built together, so one too many can stop the build. */
static bool is_linked(const ProjectFile *file)
{
    return file->syntax == SYNTAX_C || file->syntax == SYNTAX_JAVA || file->syntax == SYNTAX_GO;
}

/* A variable or an operator of another source may be used without a sign of it. */
static bool hides_uses(Syntax syntax)
{
    return syntax == SYNTAX_C || syntax == SYNTAX_GO || syntax == SYNTAX_UNKNOWN;
}

static void add_unsure(SharedSourceSearch *search, const ProjectFile *file)
{
    Bundle *unsure = search->found.unsure_at_run;
    if (is_linked(file)) {
        unsure = search->found.unsure_at_build;
    }
    bundle_put(unsure, file->file->name, file->file->content);
}

static bool can_be_library(const SharedSourceSearch *search, const ProjectFile *file)
{
    SourceTraits traits = file->traits;
    if (file->syntax == SYNTAX_C || file->syntax == SYNTAX_GO) {
        return !traits.starts;
    }
    if (traits.starts && is_in(search->claimed, file) &&
        pattern_matches(STANDARD_NAME, 0, file->file->name)) {
        return false;
    }
    /* A program that would take the input as it loads only shares its name with a module. */
    bool runs_on_import = traits.starts && traits.reads && !traits.has_main;
    return !runs_on_import || !is_in(search->claimed, file);
}

/* The higher, the likelier it is that `user` means `file`, of several that have one name. */
static size_t rank(const SharedSourceSearch *search, const ProjectFile *user,
                   const ProjectFile *file)
{
    enum { UNCLAIMED = 1, NO_DEEPER = 2, SHARED_FOLDER = 4 };
    const char *name = file->file->name;
    const char *rest = name;
    size_t points = 1;
    for (size_t at = 0; name[at] && name[at] == user->file->name[at]; at++) {
        if (name[at] == '/') {
            points += SHARED_FOLDER;
            rest = name + at + 1;
        }
    }
    if (is_linked(file) && !strchr(rest, '/')) {
        points += NO_DEEPER;
    }
    if (is_linked(file) && !is_in(search->claimed, file)) {
        points += UNCLAIMED;
    }
    return points;
}

/* Of ProjectFile: those that the name most likely stands for; none if the program has it. */
static GPtrArray *choose_owners(SharedSourceSearch *search, const ProjectFile *user, NameUse use)
{
    GPtrArray *chosen = g_ptr_array_new();
    ProjectFile *files = search->project->files;
    for (size_t index = 0; index < use.owners->len; index++) {
        const ProjectFile *file = &files[g_array_index(use.owners, size_t, index)];
        if (is_in(search->own, file) || (is_linked(file) && is_taken(search, file))) {
            return chosen;
        }
    }
    size_t best = 0;
    for (size_t index = 0; index < use.owners->len; index++) {
        ProjectFile *file = &files[g_array_index(use.owners, size_t, index)];
        if (!can_be_library(search, file)) {
            add_unsure(search, file);
            continue;
        }
        size_t points = rank(search, user, file);
        if (points > best) {
            g_ptr_array_set_size(chosen, 0);
            best = points;
        }
        if (points == best) {
            g_ptr_array_add(chosen, file);
        }
    }
    return chosen;
}

static bool is_surely_meant(const SharedSourceSearch *search, const ProjectFile *file, NameUse use,
                            size_t choices)
{
    /* The name of a function, unlike that of a file, may be the standard library's too. */
    if (file->syntax == SYNTAX_C) {
        return *file_extension(use.name);
    }
    if (!g_str_has_prefix(file->file->name, search->folder)) {
        return false;
    }
    if (is_linked(file)) {
        return choices == 1 && !file->traits.starts && !is_in(search->claimed, file);
    }
    return true;
}

/* util.c for util.h. */
static void take_implementation(SharedSourceSearch *search, const ProjectFile *header)
{
    const char *name = header->file->name;
    size_t length = strlen(name) - strlen(file_extension(name));
    for (size_t index = 0; index < search->project->count; index++) {
        const ProjectFile *file = &search->project->files[index];
        if (file->language && file->syntax == SYNTAX_C && can_be_library(search, file) &&
            strncmp(file->file->name, name, length) == 0 &&
            file_extension(file->file->name) == file->file->name + length) {
            take(search, file, true);
        }
    }
}

static void follow_uses(SharedSourceSearch *search, const ProjectFile *user)
{
    const Project *project = search->project;
    const GArray *uses = dependencies_list_uses(project->dependencies, user - project->files);
    if (!user->language) {
        take_implementation(search, user);
    }
    for (size_t index = 0; index < uses->len; index++) {
        NameUse use = g_array_index(uses, NameUse, index);
        g_autoptr(GPtrArray) owners = choose_owners(search, user, use);
        for (size_t place = 0; place < owners->len; place++) {
            const ProjectFile *file = owners->pdata[place];
            bool is_sure = is_surely_meant(search, file, use, owners->len);
            /* A header is of use only where it is included. */
            if (file->language || is_sure) {
                take(search, file, is_sure);
            }
        }
    }
}

static void take(SharedSourceSearch *search, const ProjectFile *file, bool is_sure)
{
    if (is_taken(search, file)) {
        return;
    }
    bundle_put(search->found.files, file->file->name, file->file->content);
    if (!is_sure) {
        add_unsure(search, file);
    }
    follow_uses(search, file);
}

static void add_left_out_as_unsure(SharedSourceSearch *search, Syntax syntax)
{
    for (size_t index = 0; index < search->project->count; index++) {
        const ProjectFile *file = &search->project->files[index];
        SourceTraits traits = file->traits;
        if (!file->language || file->syntax != syntax || is_taken(search, file) ||
            is_in(search->claimed, file)) {
            continue;
        }
        if (!traits.is_blank && !traits.seems_test && can_be_library(search, file)) {
            bundle_put(search->found.unsure_at_build, file->file->name, file->file->content);
        }
    }
}

SharedSources shared_sources_find(const Project *project, const Bundle *own, const Bundle *claimed)
{
    g_autofree char *folder = g_strndup(bundle_file(own, 0)->name, bundle_shared_folder(own));
    SharedSourceSearch search = {
        project, own, claimed, folder, {bundle_new(), bundle_new(), bundle_new()}};
    bool has_syntax[SYNTAX_UNKNOWN + 1] = {false};
    for (size_t index = 0; index < project->count; index++) {
        const ProjectFile *file = &project->files[index];
        if (is_in(own, file) && !file->traits.is_surely_test) {
            has_syntax[file->syntax] = true;
            follow_uses(&search, file);
        }
    }
    for (Syntax syntax = 0; syntax <= SYNTAX_UNKNOWN; syntax++) {
        if (has_syntax[syntax] && hides_uses(syntax)) {
            add_left_out_as_unsure(&search, syntax);
        }
    }
    return search.found;
}
