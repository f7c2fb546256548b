#include <criterion/criterion.h>

#include "base/cache.h"
#include "base/file.h"

#include <unistd.h>
#include <utime.h>

static char *home;

static void make_home(void)
{
    home = g_dir_make_tmp("cache-test-XXXXXX", NULL);
    g_setenv("XDG_CACHE_HOME", home, TRUE);
}

static void remove_home(void)
{
    file_remove_tree(home);
    g_free(home);
}

TestSuite(cache, .timeout = 30, .init = make_home, .fini = remove_home);

static void put_kib(const char *key, size_t kib)
{
    cache_put(key, g_variant_new_take_string(g_strnfill(kib * 1024, 'x')));
}

static bool holds(const char *key)
{
    g_autoptr(GVariant) value = cache_get(key, "s");
    return value != NULL;
}

static void make_old(const char *key, int hours)
{
    g_autofree char *path = g_build_filename(home, "judge", key, NULL);
    time_t then = time(NULL) - hours * 60 * 60;
    cr_assert_eq(utime(path, &(struct utimbuf){then, then}), 0);
}

static char *fill_folder(const char *key)
{
    g_autofree char *folder = cache_folder(key);
    char *file = g_build_filename(folder, "1.in", NULL);
    cr_assert(g_file_set_contents(file, "1\n", -1, NULL));
    return file;
}

Test(cache, gives_back_the_last_value_put)
{
    cr_expect_not(holds("key"));
    cache_put("key", g_variant_new_string("first"));
    cache_put("key", g_variant_new_string("second"));
    g_autoptr(GVariant) value = cache_get("key", "s");
    cr_assert(value);
    cr_expect_str_eq(g_variant_get_string(value, NULL), "second");
}

Test(cache, an_entry_cut_anywhere_is_absent)
{
    g_autofree char *path = g_build_filename(home, "judge", "key", NULL);
    cache_put("key", g_variant_new_string("value"));
    struct stat whole;
    cr_assert_eq(stat(path, &whole), 0);
    for (off_t size = whole.st_size - 1; size >= 0; size--) {
        cr_assert_eq(truncate(path, size), 0);
        cr_expect_not(holds("key"), "%ld bytes", (long)size);
    }
}

Test(cache, trimming_removes_what_was_unused_for_longest)
{
    const char *const keys[] = {"newest", "middle", "oldest"};
    g_setenv("JUDGE_CACHE_MIB", "1", TRUE);
    for (int index = 0; index < 3; index++) {
        put_kib(keys[index], 400);
        make_old(keys[index], index + 1);
    }
    cr_assert(holds("oldest"));
    cache_trim();
    cr_expect(holds("oldest") && holds("newest") && !holds("middle"));
}

Test(cache, a_folder_used_today_outlasts_the_bound)
{
    g_setenv("JUDGE_CACHE_MIB", "0", TRUE);
    g_autofree char *recent = fill_folder("recent");
    g_autofree char *forgotten = fill_folder("forgotten");
    make_old("recent", 23);
    make_old("forgotten", 25);
    cache_trim();
    cr_expect(file_is_regular(recent) && !file_is_regular(forgotten));
}
