#include "engine/cluster/manifest.h"

#include "base/file.h"
#include "engine/cluster/job_request.h"
#include "problem/fingerprint.h"
#include "problem/formats/load.h"

#include <criterion/criterion.h>

static char *folder;

static void set_up(void)
{
    folder = g_dir_make_tmp(NULL, NULL);
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
}

static void tear_down(void)
{
    file_remove_tree(folder);
    g_free(folder);
}

TestSuite(manifest, .timeout = 30, .init = set_up, .fini = tear_down);

static GBytes *fetch(const char *lot, guint64 chunk, bool afresh G_GNUC_UNUSED, void *cargo,
                     GError **error)
{
    return cargo_read(cargo, lot, chunk, error);
}

static GBytes *fetch_junk(const char *lot, guint64 chunk G_GNUC_UNUSED, bool afresh G_GNUC_UNUSED,
                          void *cargo G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return g_bytes_new_take(g_malloc0(lot_bytes(lot)), lot_bytes(lot));
}

static Problem *load(const char *settings)
{
    const char *const files[][2] = {
        {"judge.yaml", settings},
        {"1.in", "1 2\n"},
        {"1.ans", "3\n"},
        {"odd\xff \"name\\.in", "2 1\n"},
        {"odd\xff \"name\\.ans", "3\n"},
        {"include/c/lib.h", "int f(void);\n"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(files); index++) {
        g_autofree char *path = g_build_filename(folder, "sum", files[index][0], NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0700);
        cr_assert(g_file_set_contents(path, files[index][1], -1, NULL));
    }
    g_autofree char *path = g_build_filename(folder, "sum", NULL);
    g_autoptr(GError) error = NULL;
    Problem *problem = problem_load(path, LOAD_TO_JUDGE, &error);
    cr_assert(problem, "%s", error->message);
    return problem;
}

Test(manifest, a_problem_arrives_with_the_same_hash)
{
    static const char *const SETTINGS[] = {
        "",
        "processes: 4\nlanguages: [c]\nflags: {c: [-std=c99, -DX=\"1\"]}\npoints: 2.5\n",
        "compare: {float_tolerance: 1e-7, ignore: 'a\\d+', case_sensitive: true}\nsanitize: true\n",
        "tests: {'*': {contains: [a b], regex: x+, any_output: true}}\n",
        "compare: {space_change_sensitive: false, prompt_sensitive: true}\n",
        "make: sum\nmax_timeouts: 7\ncompare: {numbers_only: true}\n",
        ("function: sum\noutput: long\ninput: [{name: a, type: int, range: [-1, 5]},\n"
         "  {name: b, type: long, range: [0, 9223372036854775807]}]\n"),
    };
    for (size_t index = 0; index < G_N_ELEMENTS(SETTINGS); index++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Problem) sent = load(SETTINGS[index]);
        g_autoptr(Cargo) cargo = cargo_new();
        const char *lot = manifest_pack(sent, cargo, NULL);
        g_autoptr(Problem) arrived = manifest_unpack(lot, &(Supplier){fetch, cargo}, &error);
        cr_assert(arrived, "%s", error->message);
        cr_assert(problem_fingerprint(sent, NULL) && problem_fingerprint(arrived, NULL));
        cr_expect_str_eq(sent->hash, arrived->hash, "%s", SETTINGS[index]);
    }
}

Test(manifest, content_that_does_not_match_its_hash_is_refused)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) sent = load("");
    g_autoptr(Cargo) cargo = cargo_new();
    const char *lot = manifest_pack(sent, cargo, NULL);
    cr_assert_null(manifest_unpack(lot, &(Supplier){fetch_junk, NULL}, &error));
    cr_expect(strstr(error->message, "another hash"));
}

static bool arrives(const char *file_name, const char *changes)
{
    g_autoptr(Languages) languages = languages_load(NULL);
    g_autoptr(Cargo) cargo = cargo_new();
    g_autoptr(GBytes) content = g_bytes_new_static("x", 1);
    g_auto(Submission) sent = {.files = bundle_new(), .language = languages->pdata[0]};
    bundle_put(sent.files, file_name, content);
    json_auto_t *packed = job_request_pack(&sent, "a.c", (JobOptions){0}, cargo);
    json_object_update_new(packed, json_loads(changes, 0, NULL));
    g_auto(JobRequest) commission = {0};
    return job_request_unpack(packed, &(Supplier){fetch, cargo}, languages, &commission, NULL);
}

Test(manifest, no_name_leads_out_of_a_box_or_the_cache)
{
    cr_expect(arrives("src/a..c", "{\"entry\": \"a.b.Main\"}"));
    cr_expect_not(arrives("../a.c", "{}") || arrives("/a.c", "{}") || arrives("", "{}"));
    cr_expect_not(arrives("a.c", "{\"entry\": \"x/../../a\"}"));
    cr_expect_not(arrives("a.c", "{\"submission.files\": \"../../passwords\"}"));
}

Test(manifest, a_rule_from_a_newer_client_is_refused_and_not_ignored)
{
    cr_expect(arrives("a.c", "{\"options.all\": true}"));
    cr_expect_not(arrives("a.c", "{\"options.newer\": true}"));
    cr_expect_not(arrives("a.c", "{\"submission.mode\": 9}"));
}
