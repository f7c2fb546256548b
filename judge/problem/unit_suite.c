#include "problem/unit_suite.h"

void unit_suite_clear(UnitSuite *suite)
{
    g_clear_pointer(&suite->files, g_ptr_array_unref);
    g_free(suite->origin);
    g_free(suite->solver);
    g_free(suite->framework);
    g_clear_pointer(&suite->shown_files, g_ptr_array_unref);
    g_strfreev(suite->expected_files);
    g_clear_pointer(&suite->starter_headers, g_ptr_array_unref);
    g_strfreev(suite->public_names);
    g_strfreev(suite->solver_types);
    g_clear_pointer(&suite->skipped, g_array_unref);
}

bool unit_suite_expects(const UnitSuite *suite, const char *name)
{
    return suite->expected_files &&
           g_strv_contains((const char *const *)suite->expected_files, name);
}

void unit_test_clear(UnitTest *test)
{
    g_free(test->id);
    g_free(test->file);
    g_free(test->place);
    g_free(test->title);
}

static void listed_clear(void *data)
{
    ListedUnitTest *listed = data;
    unit_test_clear(&listed->unit);
    g_free(listed->short_name);
    g_free(listed->weight);
    g_free(listed->visibility);
}

GArray *unit_listing_new(void)
{
    GArray *listing = g_array_new(FALSE, TRUE, sizeof(ListedUnitTest));
    g_array_set_clear_func(listing, listed_clear);
    return listing;
}
