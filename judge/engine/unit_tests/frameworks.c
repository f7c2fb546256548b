#include "engine/unit_tests/frameworks.h"

#include "engine/unit_tests/junit.h"
#include "engine/unit_tests/native/catch2.h"
#include "engine/unit_tests/native/criterion.h"
#include "engine/unit_tests/native/googletest.h"
#include "engine/unit_tests/native/unity.h"
#include "engine/unit_tests/node.h"
#include "engine/unit_tests/python.h"

/* The first that a file is written for counts. */
static const Framework *const FRAMEWORKS[] = {
    &PYTHON_FRAMEWORK, &JUNIT_FRAMEWORK,     &NODE_FRAMEWORK,  &GOOGLETEST_FRAMEWORK,
    &CATCH2_FRAMEWORK, &CRITERION_FRAMEWORK, &UNITY_FRAMEWORK,
};

const Framework *frameworks_find(const char *id)
{
    for (size_t index = 0; index < G_N_ELEMENTS(FRAMEWORKS); index++) {
        if (g_strcmp0(FRAMEWORKS[index]->id, id) == 0) {
            return FRAMEWORKS[index];
        }
    }
    return NULL;
}

static gboolean is_same_part(const void *one, const void *other)
{
    return strcmp(((const FrameworkPart *)one)->name, ((const FrameworkPart *)other)->name) == 0;
}

GPtrArray *frameworks_list_parts(const char *id)
{
    GPtrArray *parts = g_ptr_array_new();
    for (size_t index = 0; index < G_N_ELEMENTS(FRAMEWORKS); index++) {
        const Framework *framework = FRAMEWORKS[index];
        if (id && strcmp(framework->id, id) != 0) {
            continue;
        }
        for (const FrameworkPart *part = framework->parts; part && part->name; part++) {
            if (!g_ptr_array_find_with_equal_func(parts, part, is_same_part, NULL)) {
                g_ptr_array_add(parts, (FrameworkPart *)part);
            }
        }
    }
    return parts;
}

bool frameworks_is_written_for(const Framework *framework, const BundleFile *file)
{
    if (tokens_syntax_of(file->name) != framework->syntax) {
        return false;
    }
    g_autofree char *text =
        g_strndup(g_bytes_get_data(file->content, NULL) ?: "", g_bytes_get_size(file->content));
    return pattern_matches(framework->sign, PATTERN_MULTILINE, text);
}

bool frameworks_is_copy(const Framework *framework, const char *name)
{
    return framework->copied_files && pattern_matches(framework->copied_files, 0, name);
}

bool frameworks_is_teachers_source(const Framework *framework, const char *name)
{
    return tokens_syntax_of(name) == framework->syntax && !frameworks_is_copy(framework, name);
}

static const Framework *detect_in_file(const BundleFile *file)
{
    for (size_t index = 0; index < G_N_ELEMENTS(FRAMEWORKS); index++) {
        if (frameworks_is_written_for(FRAMEWORKS[index], file)) {
            return FRAMEWORKS[index];
        }
    }
    return NULL;
}

static void fail_unknown(const UnitSuite *suite, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(FRAMEWORKS); index++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): no row is NULL */
        g_string_append_printf(names, "%s%s", index > 0 ? "; " : "", FRAMEWORKS[index]->name);
    }
    error_input(error, "%s: none of these files has tests for a framework that the judge runs: %s",
                suite->origin, names->str);
}

const Framework *frameworks_detect(const UnitSuite *suite, const BundleFile **source,
                                   GError **error)
{
    const Framework *found = NULL;
    for (size_t index = 0; index < suite->files->len; index++) {
        const BundleFile *file = bundle_file(suite->files, index);
        const Framework *own = detect_in_file(file);
        if (own && found && own != found) {
            error_input(error, "%s: %s is for %s, but %s is for %s; make a problem of each",
                        suite->origin, (*source)->name, found->name, file->name, own->name);
            return NULL;
        }
        if (own && !found) {
            found = own;
            *source = file;
        }
    }
    if (!found) {
        fail_unknown(suite, error);
    }
    return found;
}
