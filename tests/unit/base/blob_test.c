#include "base/blob.h"

#include "base/blob_batch.h"
#include "base/cache.h"
#include "tests/support/own_cache.h"

#include <criterion/criterion.h>
#include <unistd.h>

TestSuite(blob, .timeout = 30, .init = own_cache_set_up, .fini = own_cache_tear_down);

enum { SMALL = 10, LARGE = 100 * 1000 };

/* Writes into the file that is there, as some editors do. */
static void overwrite(const char *path, size_t size, char letter)
{
    g_autofree char *text = g_strnfill(size, letter);
    chmod(path, 0600);
    cr_assert(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static Blob *read_new_file(size_t size, char letter)
{
    g_autofree char *path = g_build_filename(own_folder, "1.in", NULL);
    overwrite(path, size, letter);
    Blob *blob = blob_from_file(path, BLOB_EXACT, NULL);
    cr_assert(blob);
    return blob;
}

static bool holds(Blob *blob, size_t size, char letter)
{
    auto_fd fd = blob_open_sealed(blob, NULL);
    g_autoptr(GBytes) content = fd < 0 ? NULL : file_read_fd(fd, "", G_MAXSSIZE, NULL);
    g_autoptr(GBytes) wanted = g_bytes_new_take(g_strnfill(size, letter), size);
    return content && file_is_sealed(fd) && g_bytes_equal(content, wanted);
}

Test(blob, its_name_is_its_sha256_and_its_size)
{
    g_autoptr(GBytes) content = g_bytes_new_static("abc", 3);
    g_autoptr(Blob) blob = blob_from_bytes(content);
    cr_expect_str_eq(blob_name(blob),
                     "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad-3");
}

Test(blob, an_edit_of_its_file_changes_only_the_next_one)
{
    const size_t sizes[] = {SMALL, LARGE};
    for (size_t index = 0; index < G_N_ELEMENTS(sizes); index++) {
        g_autoptr(Blob) before = read_new_file(sizes[index], 'a');
        g_autoptr(Blob) after = read_new_file(sizes[index], 'b');
        cr_expect(holds(before, sizes[index], 'a'));
        cr_expect(holds(after, sizes[index], 'b'));
    }
}

Test(blob, a_large_one_outlives_the_cache)
{
    g_autoptr(Blob) blob = read_new_file(LARGE, 'a');
    g_autofree char *path = cache_path(blob_name(blob));
    cr_assert(file_is_regular(path));
    file_remove_tree(own_folder);
    cr_expect(holds(blob, LARGE, 'a'));
    cr_expect_null(blob_find(blob_name(blob)));
}

Test(blob, a_damaged_copy_in_the_cache_is_never_used)
{
    g_autoptr(Blob) damaged = read_new_file(LARGE, 'a');
    g_autofree char *path = cache_path(blob_name(damaged));
    overwrite(path, LARGE, 'x');
    g_autoptr(GError) error = NULL;
    cr_expect_eq(blob_open(damaged, &error), -1);
    cr_expect(error && !error_is_users(error));

    g_autoptr(Blob) again = read_new_file(LARGE, 'a');
    cr_expect(holds(again, LARGE, 'a'));
}

Test(blob, a_name_that_is_no_hash_finds_nothing)
{
    const char *const names[] = {"", "../1.in", "abc-3", NULL};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        cr_expect_null(blob_find(names[index]));
    }
}

/* Files of these sizes, each filled with its own letter. A size of 0 is a NULL path. */
static const size_t BATCH_SIZES[] = {SMALL, LARGE, 0, 2 * 1024 * 1024, 1, LARGE};

static GPtrArray *read_batch(bool is_new)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t index = 0; index < G_N_ELEMENTS(BATCH_SIZES); index++) {
        char *path = BATCH_SIZES[index] ? g_strdup_printf("%s/%zu.in", own_folder, index) : NULL;
        if (path && is_new) {
            overwrite(path, BATCH_SIZES[index], (char)('a' + index));
        }
        g_ptr_array_add(paths, path);
    }
    GPtrArray *blobs = blob_batch_read(paths, BLOB_EXACT, NULL);
    cr_assert(blobs);
    return blobs;
}

static void expect_batch(const GPtrArray *blobs)
{
    for (size_t index = 0; index < G_N_ELEMENTS(BATCH_SIZES); index++) {
        cr_expect(holds(blobs->pdata[index], BATCH_SIZES[index], (char)('a' + index)));
        g_autoptr(GBytes) content = blob_read(blobs->pdata[index], G_MAXSIZE);
        g_autoptr(Blob) alone = blob_from_bytes(content);
        cr_expect_str_eq(blob_name(blobs->pdata[index]), blob_name(alone));
    }
}

Test(blob, files_that_are_read_together_keep_their_own_content_and_names)
{
    g_autoptr(GPtrArray) fresh = read_batch(true);
    expect_batch(fresh);
    /* Only files that have not just changed are remembered. */
    sleep(3);
    g_autoptr(GPtrArray) stored = read_batch(false);
    g_autoptr(GPtrArray) recalled = read_batch(false);
    expect_batch(recalled);

    g_autofree char *path = g_build_filename(own_folder, "1.in", NULL);
    overwrite(path, LARGE, 'z');
    g_autoptr(GPtrArray) edited = read_batch(false);
    cr_expect(holds(edited->pdata[1], LARGE, 'z'));
    file_remove_tree(own_folder);
    expect_batch(stored);
}

Test(blob, large_tests_push_nothing_else_out_of_the_cache)
{
    g_setenv("JUDGE_CACHE_MIB", "1", TRUE);
    cache_put("older", g_variant_new_boolean(TRUE));
    g_autoptr(Blob) blob = read_new_file(5 * 1024 * 1024, 'a');
    cache_trim();
    g_autoptr(GVariant) older = cache_get("older", "b");
    cr_expect(older);
    cr_expect_null(blob_find(blob_name(blob)));
    cr_expect(holds(blob, 5 * 1024 * 1024, 'a'));
}

static bool write_nothing(int fd G_GNUC_UNUSED, void *context G_GNUC_UNUSED,
                          GError **error G_GNUC_UNUSED)
{
    return true;
}

Test(blob, what_fits_neither_on_disk_nor_in_memory_is_refused)
{
    g_autoptr(GError) error = NULL;
    cr_expect_null(blob_store_anywhere(write_nothing, NULL, 1ULL << 60, &error));
    cr_expect(error && strstr(error->message, "XDG_CACHE_HOME"));
}
