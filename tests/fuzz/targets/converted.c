/* The parts are the files of a GitHub Classroom repository or an exercism exercise. */
#include "problem/formats/format_table.h"
#include "tests/fuzz/fuzz.h"

static void check_settings(json_t *settings)
{
    const char *name = NULL;
    const json_t *group = NULL;
    json_object_foreach (json_object_get(settings, "groups"), name, group) {
        g_assert(*name && json_is_string(json_object_get(group, "regex")));
        g_assert(json_number_value(json_object_get(group, "points")) >= 0);
    }
    g_assert(json_number_value(json_object_get(settings, "time_limit")) > 0);
}

/* The result is not stored, which would fill the cache. */
void fuzz_converted(const Parts *parts)
{
    g_autofree char *folder = fuzz_fresh_folder("converted");
    g_autoptr(Bundle) all = parts_as_files(parts);
    g_autoptr(Bundle) files = bundle_new();
    for (size_t index = 0; index < all->len; index++) {
        const BundleFile *file = bundle_file(all, index);
        g_free(fuzz_write(folder, file->name, file->content));
        if (*file->name != '.') {
            bundle_put(files, file->name, file->content);
        }
    }
    const ProblemFormat *format = format_table_recognise(folder);
    if (!format->convert) {
        return;
    }
    json_auto_t *settings = json_object();
    Conversion conversion = {folder, NULL, files, settings};
    g_autoptr(GError) error = NULL;
    bool is_converted = format->convert(&conversion, &error);
    fuzz_check_users_outcome(is_converted, error);
    if (is_converted) {
        check_settings(settings);
    }
}
