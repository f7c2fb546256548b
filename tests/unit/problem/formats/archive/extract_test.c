#include "tests/support/saved_folder.h"

#include "base/archive/archive_writer.h"
#include "problem/formats/load.h"

TestSuite(extract, .timeout = 30);

/* The Finder adds __MACOSX/FOLDER/._NAME for a file that has extended attributes. */
Test(extract, a_package_that_was_zipped_on_a_mac_keeps_its_time_limit)
{
    auto_saved_folder folder = saved_folder("cache/empty");
    g_autofree char *cache = g_build_filename(folder, "cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    g_autoptr(ArchiveWriter) writer = archive_writer_new(file_open);
    archive_writer_add_text(writer, "sum/.timelimit", "3\n");
    archive_writer_add_text(writer, "sum/data/secret/1.in", "1 2\n");
    archive_writer_add_text(writer, "sum/data/secret/1.ans", "3\n");
    archive_writer_add_text(writer, "__MACOSX/sum/._.timelimit", "attributes");
    g_autoptr(GBytes) zip = archive_writer_to_zip(writer, NULL);
    g_autofree char *path = g_build_filename(folder, "sum.zip", NULL);
    cr_assert(g_file_set_contents(path, g_bytes_get_data(zip, NULL), (gssize)g_bytes_get_size(zip),
                                  NULL));

    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = problem_load(path, LOAD_TO_JUDGE, &error);
    cr_assert(problem, "%s", error->message);
    cr_expect_str_eq(problem_test(problem, 0)->name, "secret/1");
    cr_expect_eq(problem->limits.seconds, 3);
}
