#include "engine/unit_tests/test_places.h"

bool test_places_is_in_file(const UnitTest *test, const char *file)
{
    return test->id && (strcmp(test->file, file) == 0 ||
                        (g_str_has_prefix(test->id, file) && test->id[strlen(file)] == ':'));
}

GHashTable *test_places_list(const GPtrArray *tests)
{
    GHashTable *places = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < tests->len; index++) {
        g_hash_table_add(places, ((const UnitTest *)tests->pdata[index])->place);
    }
    return places;
}
