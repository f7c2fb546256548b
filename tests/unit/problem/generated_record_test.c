#include <criterion/criterion.h>

#include "base/digest.h"
#include "base/file.h"
#include "problem/generated_record.h"

#include <utime.h>

#define DIGEST_OF_X "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881"

static char *folder;

static void make_folder(void)
{
    folder = g_dir_make_tmp("ledger-test-XXXXXX", NULL);
}

static void remove_folder(void)
{
    file_remove_tree(folder);
    g_free(folder);
}

TestSuite(record, .timeout = 30, .init = make_folder, .fini = remove_folder);

static void put(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    cr_assert(g_file_set_contents(path, text, -1, NULL));
}

static void generate(const char *name, const char *text, const char *recipe)
{
    put(name, text);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *digest = digest_file(path, NULL);
    g_autoptr(GeneratedRecord) record = generated_record_load(folder);
    cr_assert(generated_record_add(record, name, path, digest, recipe, NULL));
}

static FileState state_of(const char *name, const char *recipe)
{
    g_autoptr(GeneratedRecord) record = generated_record_load(folder);
    return generated_record_examine(record, name, recipe);
}

Test(record, tells_each_state_of_a_file)
{
    cr_expect_eq(state_of("a b.in", "r"), FILE_MISSING);
    put("a b.in", "x");
    cr_expect_eq(state_of("a b.in", "r"), FILE_FOREIGN);
    generate("a b.in", "x", "r");
    cr_expect_eq(state_of("a b.in", "r"), FILE_FRESH);
    cr_expect_eq(state_of("a b.in", "other"), FILE_STALE);
    cr_expect_eq(state_of("a b.in", NULL), FILE_STALE);
    put("a b.in", "changed");
    cr_expect_eq(state_of("a b.in", "r"), FILE_EDITED);
}

Test(record, a_new_time_alone_is_no_edit_and_is_remembered)
{
    generate("1.in", "x", "r");
    g_autofree char *path = g_build_filename(folder, "1.in", NULL);
    cr_assert_eq(utime(path, &(struct utimbuf){1, 1}), 0);
    g_autoptr(GeneratedRecord) record = generated_record_load(folder);
    cr_expect(generated_record_examine(record, "1.in", "r") == FILE_FRESH && record->restamped);
    cr_assert(generated_record_save(record, NULL));
    g_autoptr(GeneratedRecord) saved = generated_record_load(folder);
    cr_expect(generated_record_examine(saved, "1.in", "r") == FILE_FRESH && !saved->restamped);
}

Test(record, a_file_that_matches_the_checksum_list_is_the_judges)
{
    put(CHECKSUM_FILE, DIGEST_OF_X "  1.in\r\n" DIGEST_OF_X " *2.in\r\n");
    put("1.in", "y");
    put("2.in", "x");
    cr_expect_eq(state_of("1.in", "r"), FILE_FOREIGN);
    cr_expect_eq(state_of("2.in", "r"), FILE_STALE);
}

Test(record, the_last_whole_line_for_a_name_wins)
{
    put(GENERATED_RECORD_FILE, DIGEST_OF_X " cut sho");
    generate("1.in", "x", "first");
    cr_expect_eq(state_of("1.in", "first"), FILE_FRESH);
    generate("1.in", "x", "second");
    cr_expect_eq(state_of("1.in", "second"), FILE_FRESH);
}

Test(record, owns_nothing_but_test_files_inside_its_folder)
{
    put(GENERATED_RECORD_FILE,
        "d r s ../1.in\nd r s /1.in\nd r s a/../../1.in\nd r s a.c\nd r s a/1.ans\n");
    g_autoptr(GeneratedRecord) record = generated_record_load(folder);
    cr_expect_eq(g_hash_table_size(record->entries), 1);
    cr_expect(generated_record_owns(record, "a/1.ans"));
}
