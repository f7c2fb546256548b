/*
 * The messages between a client and a worker: parts named "manifest", "commission", "result" and
 * "card", and "line" for a verdict as it is remembered. In them, @text is the lot of a test's
 * file, @files that of a bundle, and @hash the hash of the problem that a verdict is about.
 */
#include "engine/cluster/job_request.h"
#include "engine/cluster/manifest.h"
#include "engine/cluster/result.h"
#include "engine/cluster/worker_status.h"
#include "problem/fingerprint.h"
#include "problem/formats/load.h"
#include "report/json.h"
#include "report/json_read.h"
#include "tests/fuzz/fuzz.h"

static const char PROBLEM[] = "==> problem.yaml\ntype: scoring\n"
                              "==> data/sample/1.in\n1\n==> data/sample/1.ans\n1\n"
                              "==> data/secret/a/1.in\n2\n==> data/secret/a/1.ans\n2\n";

static const Problem *judged_problem(void)
{
    static Problem *problem;
    if (!problem) {
        g_autofree char *folder = fuzz_fresh_folder("judged");
        fuzz_write_parts(folder, PROBLEM);
        problem = problem_load(folder, LOAD_TO_JUDGE, NULL);
        g_assert_true(problem && problem_fingerprint(problem, NULL));
    }
    return problem;
}

static GBytes *fetch(const char *lot, guint64 chunk, bool afresh G_GNUC_UNUSED, void *cargo,
                     GError **error)
{
    if (!cargo_holds(cargo, lot)) {
        error_system(error, "the client has no such lot");
        return NULL;
    }
    return cargo_read(cargo, lot, chunk, error);
}

/* Each replacement moves the rest of the text. */
enum { MAX_FILLED = 200 };

static GBytes *fill_in(GBytes *message, Cargo *cargo)
{
    g_autoptr(GBytes) content = g_bytes_new_static("1\n", 2);
    g_autoptr(Bundle) files = bundle_new();
    bundle_put(files, "a.c", content);
    g_autoptr(GVariant) variant = g_variant_ref_sink(bundle_to_variant(files));
    g_autoptr(GBytes) packed = g_variant_get_data_as_bytes(variant);
    GString *text = g_string_new_len(g_bytes_get_data(message, NULL), g_bytes_get_size(message));
    g_string_replace(text, "@text", cargo_add_bytes(cargo, content), MAX_FILLED);
    g_string_replace(text, "@files", cargo_add_bytes(cargo, packed), MAX_FILLED);
    g_string_replace(text, "@hash", judged_problem()->hash, MAX_FILLED);
    return g_string_free_to_bytes(text);
}

static void read_manifest(GBytes *message, Cargo *cargo)
{
    g_free(fuzz_fresh_folder("judge")); /* the cache, which keeps each manifest */
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem =
        manifest_unpack(cargo_add_bytes(cargo, message), &(Supplier){fetch, cargo}, &error);
    fuzz_check_outcome(problem, error);
    if (!problem) {
        return;
    }
    /* A worker walks the tests by these. */
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        g_assert(index < test->after_failure && test->after_failure <= problem->tests->len);
    }
    problem_fingerprint(problem, &error);
    g_assert_no_error(error);
}

static void read_commission(GBytes *message, Cargo *cargo)
{
    g_autoptr(GError) error = NULL;
    g_auto(JobRequest) commission = {0};
    json_auto_t *packed = fields_from_bytes(message);
    bool is_read = job_request_unpack(packed, &(Supplier){fetch, cargo}, fuzz_languages(),
                                      &commission, &error);
    fuzz_check_outcome(is_read, error);
}

static void report(const Verdict *verdict)
{
    if (verdict) {
        json_auto_t *line = json_from_verdict(verdict);
        g_assert(json_is_string(json_object_get(line, "type")));
    }
}

static void read_message(const char *kind, GBytes *message, Cargo *cargo)
{
    if (strcmp(kind, "manifest") == 0) {
        read_manifest(message, cargo);
    } else if (strcmp(kind, "commission") == 0) {
        read_commission(message, cargo);
    } else if (strcmp(kind, "result") == 0) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Verdict) verdict =
            result_unpack(message, judged_problem(), "a.c", fuzz_languages(), &error);
        g_assert(verdict ? !error : error && !error_is_users(error));
        report(verdict);
    } else if (strcmp(kind, "line") == 0) {
        json_auto_t *line = fields_from_bytes(message);
        g_autoptr(Verdict) verdict = json_to_verdict(line, judged_problem(), fuzz_languages());
        report(verdict);
    } else if (strcmp(kind, "card") == 0) {
        g_autoptr(WorkerStatus) card = worker_status_read(message);
        fuzz_check_utf8(card ? worker_status_toolchain(card, "c") : NULL);
    }
}

void fuzz_cluster(const Parts *parts)
{
    g_autoptr(Cargo) cargo = cargo_new();
    for (size_t index = 0; index < parts->len; index++) {
        const BundleFile *part = parts->pdata[index];
        g_autoptr(GBytes) message = fill_in(part->content, cargo);
        read_message(part->name, message, cargo);
    }
}
