#include "problem/snapshot/snapshot.h"

#include "problem/formats/load.h"
#include "problem/snapshot/manifest.h"
#include "tests/support/own_cache.h"

#include <criterion/criterion.h>

TestSuite(snapshot, .timeout = 30, .init = own_cache_set_up, .fini = own_cache_tear_down);

/* No two of these judge alike. */
static const char *const SETTINGS[] = {
    "",
    "processes: 4\n",
    "languages: [c]\n",
    "flags: {c: [-std=c99, -DX=\"1\"]}\n",
    "points: 2.5\n",
    "compare: {float_tolerance: 1e-7}\n",
    "compare: {float_tolerance: 1.0000001e-7}\n",
    "compare: {ignore: 'a\\d+'}\n",
    "compare: {numbers_only: true}\n",
    "compare: {prompt_sensitive: true}\n",
    "sanitize: true\n",
    "tests: {'*': {contains: [a b]}}\n",
    "tests: {'*': {contains: [a, b]}}\n",
    "tests: {'*': {regex: x+}}\n",
    "tests: {'*': {any_output: true}}\n",
    "make: sum\n",
    "max_timeouts: 7\n",
    ("function: sum\noutput: long\ninput: [{name: a, type: int, range: [-1, 5]},\n"
     "  {name: b, type: long, range: [0, 9223372036854775807]}]\n"),
    ("function: sum\noutput: long\ninput: [{name: a, type: int, range: [-1, 5]},\n"
     "  {name: b, type: long, range: [0, 9223372036854775806]}]\n"),
};

static void write_file(const char *problem_name, const char *name, const char *content)
{
    g_autofree char *path = g_build_filename(own_folder, problem_name, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    cr_assert(g_file_set_contents(path, content, -1, NULL));
}

static Problem *load(const char *name, const char *settings, const char *answer)
{
    write_file(name, "judge.yaml", settings);
    write_file(name, "1.in", "1 2\n");
    write_file(name, "1.ans", answer);
    write_file(name, "odd\xff \"name\\.in", "2 1\n");
    write_file(name, "odd\xff \"name\\.ans", "3\n");
    write_file(name, "include/c/lib.h", "int f(void);\n");
    g_autofree char *path = g_build_filename(own_folder, name, NULL);
    g_autoptr(GError) error = NULL;
    Problem *problem = problem_load(path, LOAD_TO_JUDGE, &error);
    cr_assert(problem && snapshot_take(problem, &error), "%s", error->message);
    return problem;
}

static Blob *get_blob(const char *name, void *blobs, GError **error G_GNUC_UNUSED)
{
    return blob_ref(blob_set_find(blobs, name));
}

Test(snapshot, a_manifest_gives_back_a_problem_with_the_same_hash)
{
    for (size_t index = 0; index < G_N_ELEMENTS(SETTINGS); index++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Problem) sent = load("sum", SETTINGS[index], "3\n");
        g_autoptr(GBytes) manifest = blob_read(sent->snapshot.manifest, G_MAXSIZE);
        BlobSource source = {get_blob, sent->snapshot.blobs};
        g_autoptr(Problem) arrived = manifest_decode(manifest, &source, &error);
        cr_assert(arrived, "%s", error->message);
        snapshot_retake(arrived);
        cr_expect_str_eq(sent->snapshot.hash, arrived->snapshot.hash, "%s", SETTINGS[index]);
    }
}

Test(snapshot, each_setting_changes_the_hash)
{
    g_autoptr(GHashTable) hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(SETTINGS); index++) {
        g_autoptr(Problem) problem = load("sum", SETTINGS[index], "3\n");
        cr_expect(g_hash_table_add(hashes, g_strdup(problem->snapshot.hash)), "%s",
                  SETTINGS[index]);
    }
}

Test(snapshot, the_hash_follows_the_content_and_not_the_place_or_the_line_ends)
{
    g_autoptr(Problem) first = load("sum", "", "3\n");
    g_autoptr(Problem) moved = load("moved", "", "3\r\n");
    g_autoptr(Problem) edited = load("sum", "", "4\n");
    cr_expect_str_eq(first->snapshot.hash, moved->snapshot.hash);
    cr_expect_str_neq(first->snapshot.hash, edited->snapshot.hash);
}

Test(snapshot, the_hash_with_another_limit_is_the_one_after_setting_it)
{
    g_autoptr(Problem) problem = load("sum", "", "3\n");
    g_autofree char *foreseen = snapshot_hash_with_limit(problem, 7);
    cr_expect_str_neq(foreseen, problem->snapshot.hash);
    problem->limits.seconds = 7;
    snapshot_retake(problem);
    cr_expect_str_eq(foreseen, problem->snapshot.hash);
}
