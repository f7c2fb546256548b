#include "tests/support/saved_folder.h"

#include "base/archive/records.h"
#include "base/gather.h"
#include "box/isolation_probe.h"
#include "engine/boxed_unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <unistd.h>

static BoxConfig *box_config;

static void set_up(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    box_config = box_config_new(NULL);
    isolation_probe_later(box_config, ISOLATION_AUTO);
}

static void tear_down(void)
{
    box_config_free(box_config);
}

TestSuite(boxed_unpack, .timeout = 30, .init = set_up, .fini = tear_down);

/* `entries` are split at "|". Each is "PATH=CONTENT", or "PATH>TARGET" for a link. */
static GBytes *make_archive(const char *name, const char *entries)
{
    enum { ROOM = 64 * 1024 };
    char *buffer = g_malloc(ROOM);
    size_t used = 0;
    struct archive *archive = archive_write_new();
    cr_assert_eq(archive_write_set_format_filter_by_ext(archive, name), ARCHIVE_OK);
    archive_write_open_memory(archive, buffer, ROOM, &used);
    g_auto(GStrv) each = g_strsplit(entries, "|", -1);
    for (char **text = each; *text; text++) {
        g_auto(GStrv) parts = g_strsplit_set(*text, "=>", 2);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, parts[0]);
        if (strchr(*text, '>')) {
            archive_entry_set_mode(entry, S_IFLNK | 0777);
            archive_entry_set_symlink(entry, parts[1]);
        } else {
            archive_entry_set_mode(entry, S_IFREG | 0644);
            archive_entry_set_size(entry, (la_int64_t)strlen(parts[1]));
        }
        archive_write_header(archive, entry);
        archive_write_data(archive, parts[1], archive_entry_size(entry));
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return g_bytes_new_take(buffer, used);
}

static Bundle *make_sent(const char *name, const char *entries)
{
    Bundle *sent = bundle_new();
    g_autoptr(GBytes) archive = make_archive(name, entries);
    bundle_put(sent, name, archive);
    return sent;
}

static void expect_as_unboxed(const Bundle *sent, bool is_usable)
{
    g_autoptr(GError) wanted_error = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) wanted = gather_sent(sent, &wanted_error);
    g_autoptr(Bundle) files = boxed_unpack_sent(box_config, sent, &error);
    cr_assert_eq(files != NULL, is_usable, "%s", error ? error->message : "it was taken");
    if (!is_usable) {
        cr_expect_str_eq(error->message, wanted_error->message);
        cr_expect_eq(error->code, wanted_error->code);
        return;
    }
    g_autoptr(GVariant) got = g_variant_ref_sink(bundle_to_variant(files));
    g_autoptr(GVariant) expected = g_variant_ref_sink(bundle_to_variant(wanted));
    cr_expect(g_variant_equal(got, expected));
}

Test(boxed_unpack, each_format_gives_the_files_that_it_gives_without_a_box)
{
    const char *const names[] = {"a.zip", "a.tar.gz", "a.tar.xz", "a.tar.bz2", "a.7z"};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        g_autoptr(Bundle) sent = make_sent(names[index], "p/a.c=x|p/é/b.h=|p/.git/c=junk");
        expect_as_unboxed(sent, true);
    }
}

Test(boxed_unpack, a_bad_archive_gives_the_error_that_it_gives_without_a_box)
{
    const char *const entries[] = {"../a.c=x", "a.c>b.c", ".hidden=x", "a=1|a=2", "b.zip=text"};
    for (size_t index = 0; index < G_N_ELEMENTS(entries); index++) {
        g_autoptr(Bundle) sent = make_sent("a.tar", entries[index]);
        expect_as_unboxed(sent, false);
    }
}

static bool refuse_box(void *context G_GNUC_UNUSED, GError **error)
{
    return error_system(error, "no box today");
}

Test(boxed_unpack, only_an_archive_needs_a_box_and_it_is_not_read_without_one)
{
    BoxConfig broken = {.choose = refuse_box};
    g_autoptr(Bundle) plain = bundle_new();
    bundle_put_text(plain, "a.c", "x");
    g_autoptr(Bundle) files = boxed_unpack_sent(&broken, plain, NULL);
    cr_expect(files && bundle_find(files, "a.c"));

    g_autoptr(Bundle) sent = make_sent("a.zip", "a.c=x");
    g_autoptr(GError) error = NULL;
    cr_assert_null(boxed_unpack_sent(&broken, sent, &error));
    cr_expect_str_eq(error->message, "no box today");
}

static void *unpack_own_name(void *name)
{
    g_autofree char *entry = g_strconcat(name, "=x", NULL);
    g_autoptr(Bundle) sent = make_sent("a.zip", entry);
    g_autoptr(Bundle) files = boxed_unpack_sent(box_config, sent, NULL);
    return files && files->len == 1 && bundle_find(files, name) ? name : NULL;
}

Test(boxed_unpack, more_threads_than_boxes_each_get_their_own_files)
{
    char *names[] = {"a", "b", "c", "d", "e", "f", "g"};
    GThread *threads[G_N_ELEMENTS(names)];
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        threads[index] = g_thread_new(NULL, unpack_own_name, names[index]);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        cr_expect_eq(g_thread_join(threads[index]), names[index]);
    }
}

Test(boxed_unpack, a_problem_keeps_its_links_and_its_time_limit_and_loses_its_junk)
{
    auto_saved_folder parent = saved_folder("other");
    g_autofree char *folder = g_build_filename(parent, "new", NULL);
    g_autoptr(GBytes) zip = make_archive(
        "sum.zip", "sum/.timelimit=3|sum/data/secret>sample|sum/data/sample/1.in=1 2|__MACOSX/a=b");
    g_autoptr(GError) error = NULL;
    g_autofree char *problem = boxed_unpack_problem(box_config, "sum.zip", zip, folder, &error);
    cr_assert(problem, "%s", error->message);
    cr_expect(g_str_has_suffix(problem, "/new/sum"));
    g_auto(GStrv) names = file_list_all(problem, NULL);
    cr_expect(g_strv_equal((const char **)names, (const char *[]){".timelimit", "data", NULL}));
    g_autofree char *linked = g_build_filename(problem, "data/secret/1.in", NULL);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(linked, &text, NULL, NULL));
    cr_expect_str_eq(text, "1 2");
}

Test(boxed_unpack, a_bad_problem_is_refused_and_leaves_nothing)
{
    const char *const cases[][2] = {
        {"../out=x", "p.tar: the path \"../out\" leads out of the archive"},
        {"a>../other", "p.tar: the link a leads out of the archive, to ../other"},
        {"a=1|a=2", "p.tar: two entries claim the name a"},
        {"a>b|a/c=1", "p.tar: two entries claim the name a"},
        {".hidden=1", "p.tar: holds no files"},
    };
    auto_saved_folder parent = saved_folder("other");
    g_autofree char *folder = g_build_filename(parent, "new", NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GBytes) tar = make_archive("p.tar", cases[index][0]);
        g_autoptr(GError) error = NULL;
        cr_assert_null(boxed_unpack_problem(box_config, "p.tar", tar, folder, &error));
        cr_expect_str_eq(error->message, cases[index][1]);
        cr_expect(error_is_users(error));
        g_auto(GStrv) names = file_list_all(parent, NULL);
        cr_expect_eq(g_strv_length(names), 1);
    }
}

static bool are_records_taken(const char *name, const char *target, off_t cut_bytes)
{
    auto_fd fd = file_in_memory(NULL);
    cr_assert(records_write_text(fd, RECORD_LINK, name, target, NULL));
    cr_assert_eq(ftruncate(fd, lseek(fd, 0, SEEK_CUR) - cut_bytes), 0);
    g_autoptr(GPtrArray) records = records_read(fd, 1, NULL);
    return records && records_check_paths(records, NULL);
}

Test(boxed_unpack, what_the_box_hands_back_is_not_trusted)
{
    cr_expect(are_records_taken("a/..b", "c/d", 0));
    for (off_t cut_bytes = 1; cut_bytes < 20; cut_bytes++) {
        cr_expect_not(are_records_taken("a", "b", cut_bytes));
    }
    const char *const paths[] = {"", "/a", "..", "a/../../b", "a/", "./a"};
    for (size_t index = 0; index < G_N_ELEMENTS(paths); index++) {
        cr_expect_not(are_records_taken(paths[index], "a", 0), "%s", paths[index]);
        cr_expect_not(are_records_taken("a", paths[index], 0), "%s", paths[index]);
    }
}
