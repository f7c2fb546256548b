#include <criterion/criterion.h>

#include "sandbox/folder.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_BYTES = 64 * 1024 };

static char base_path[] = "/tmp/judge-folder-test-XXXXXX";
static int base;
static int work;

static int enter_new_folder(int parent, const char *name)
{
    cr_assert_eq(mkdirat(parent, name, 0700), 0);
    return openat(parent, name, O_RDONLY | O_DIRECTORY);
}

static void make_folders(void)
{
    cr_assert_not_null(mkdtemp(base_path));
    base = open(base_path, O_RDONLY | O_DIRECTORY);
    work = enter_new_folder(base, "work");
}

static void remove_folders(void)
{
    folder_remove(base_path);
}

TestSuite(folder, .init = make_folders, .fini = remove_folders, .timeout = 30);

static void make_file(int parent, const char *path)
{
    static const char content[FILE_BYTES] = "content";
    folder_make_parents(parent, path);
    int file = openat(parent, path, O_WRONLY | O_CREAT, 0600);
    cr_assert_eq(write(file, content, sizeof content), FILE_BYTES);
    close(file);
}

static void nest_folders(unsigned depth)
{
    int folder = dup(work);
    for (unsigned level = 0; level < depth; level++) {
        int inner = enter_new_folder(folder, "inner");
        close(folder);
        folder = inner;
    }
    close(folder);
}

static void expect_emptied(void)
{
    cr_expect_not(folder_is_empty(work));
    cr_expect(folder_empty(work));
    cr_expect(folder_is_empty(work));
}

Test(folder, empties_a_tree_deeper_than_any_path)
{
    nest_folders(1500);
    expect_emptied();
}

Test(folder, empties_closed_folders_and_the_names_it_uses_itself)
{
    make_file(work, ".0/.0/.1/file");
    make_file(work, ".1");
    make_file(work, ".2/.3/file");
    cr_assert_eq(fchmodat(work, ".0/.0", 0, 0), 0);
    cr_assert_eq(fchmodat(work, ".2", 0, 0), 0);
    expect_emptied();
}

Test(folder, never_follows_a_link)
{
    make_file(base, "outside/file");
    cr_assert_eq(symlinkat("../outside", work, "link"), 0);
    cr_expect_lt(folder_measure(work, 10), FILE_BYTES);
    expect_emptied();
    cr_expect_eq(faccessat(base, "outside/file", F_OK, 0), 0);
}

Test(folder, measures_files_at_every_level)
{
    make_file(work, "one");
    make_file(work, "a/b/two");
    uint64_t bytes = folder_measure(work, 4);
    cr_expect_geq(bytes, 2 * FILE_BYTES);
    cr_expect_lt(bytes, 3 * FILE_BYTES);
    cr_expect_eq(folder_measure(work, 3), UINT64_MAX);
}

Test(folder, measures_what_is_too_deep_to_see_as_the_most)
{
    nest_folders(40);
    cr_expect_eq(folder_measure(work, 100), UINT64_MAX);
}

Test(folder, removes_the_folder_itself)
{
    make_file(work, "a/file");
    cr_expect(folder_remove(base_path));
    cr_expect_eq(access(base_path, F_OK), -1);
    cr_expect_not(folder_remove(base_path));
}
