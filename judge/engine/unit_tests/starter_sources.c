#include "engine/unit_tests/starter_sources.h"

#include "base/file.h"
#include "engine/unit_tests/source_names.h"

static bool is_supported(const BundleFile *file)
{
    Syntax syntax = tokens_syntax_of(file->name);
    return syntax == SYNTAX_JAVA || syntax == SYNTAX_PYTHON;
}

/* The modules and the types that the sources provide. */
static void add_provided(const Bundle *files, GHashTable *names)
{
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (is_supported(file)) {
            g_hash_table_add(names, file_stem(file->name));
        }
        if (tokens_syntax_of(file->name) == SYNTAX_JAVA) {
            source_names_add_defined(file, names);
        }
    }
}

void starter_sources_add(const Problem *problem, const Bundle *given_files, Bundle *files)
{
    const Bundle *starter = problem->course.starter;
    if (!starter) {
        return;
    }
    g_autoptr(GHashTable) provided = source_names_new();
    add_provided(files, provided);
    add_provided(given_files, provided);
    add_provided(problem->suite.files, provided);
    add_provided(problem->libraries.files, provided);
    g_autoptr(GHashTable) mentioned = source_names_new();
    for (size_t index = 0; index < files->len; index++) {
        if (is_supported(bundle_file(files, index))) {
            source_names_add_mentioned(bundle_file(files, index), mentioned);
        }
    }
    for (size_t count = 0; count != files->len;) {
        count = files->len;
        for (size_t index = 0; index < starter->len; index++) {
            const BundleFile *file = bundle_file(starter, index);
            g_autofree char *stem = file_stem(file->name);
            if (is_supported(file) && unit_suite_expects(&problem->suite, file->name) &&
                g_hash_table_contains(mentioned, stem) && !g_hash_table_contains(provided, stem)) {
                bundle_put(files, file->name, file->content);
                source_names_add_mentioned(file, mentioned);
                g_hash_table_add(provided, g_steal_pointer(&stem));
            }
        }
    }
}
