/*
 * The messages between a client and a worker: parts named "manifest", "job", "verdict" (which is
 * also how one is remembered) and "status". In them, @blob is the name of a blob that exists.
 */
#include "engine/cluster/job_request.h"
#include "engine/cluster/worker_status.h"
#include "engine/verdict_codec.h"
#include "problem/formats/load.h"
#include "problem/snapshot/manifest.h"
#include "problem/snapshot/snapshot.h"
#include "report/json.h"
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
        g_assert_true(problem && snapshot_take(problem, NULL));
    }
    return problem;
}

static Blob *get_blob(const char *name, void *only_blob, GError **error)
{
    if (strcmp(name, blob_name(only_blob)) != 0) {
        error_system(error, "the client has no such blob");
        return NULL;
    }
    return blob_ref(only_blob);
}

/* Each replacement moves the rest of the text. */
enum { MAX_FILLED = 200 };

static GBytes *fill_in(GBytes *message, Blob *blob)
{
    GString *text = g_string_new_len(g_bytes_get_data(message, NULL), g_bytes_get_size(message));
    g_string_replace(text, "@blob", blob_name(blob), MAX_FILLED);
    return g_string_free_to_bytes(text);
}

static void read_manifest(GBytes *message, const BlobSource *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = manifest_decode(message, source, &error);
    fuzz_check_outcome(problem, error);
    if (!problem) {
        return;
    }
    /* A worker walks the tests by these. */
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        g_assert(index < test->after_failure && test->after_failure <= problem->tests->len);
    }
    snapshot_retake(problem);
}

static void read_job(GBytes *message, const BlobSource *source)
{
    g_autoptr(GError) error = NULL;
    g_auto(JobRequest) request = {0};
    Submission submission = {0};
    json_auto_t *encoded = json_from_bytes(message);
    bool is_read =
        job_request_decode(encoded, source, fuzz_languages(), &request, &submission, &error);
    fuzz_check_outcome(is_read, error);
}

static void read_verdict(GBytes *message)
{
    g_autoptr(GError) error = NULL;
    json_auto_t *encoded = json_from_bytes(message);
    g_autoptr(Verdict) verdict =
        verdict_decode(encoded, judged_problem(), "a.c", fuzz_languages(), &error);
    if (!verdict) {
        g_assert(error && !error_is_users(error));
        return;
    }
    json_auto_t *line = json_from_verdict(verdict);
    g_assert(!error && json_is_string(json_object_get(line, "type")));
}

static void read_message(const char *kind, GBytes *message, const BlobSource *source)
{
    if (strcmp(kind, "manifest") == 0) {
        read_manifest(message, source);
    } else if (strcmp(kind, "job") == 0) {
        read_job(message, source);
    } else if (strcmp(kind, "verdict") == 0) {
        read_verdict(message);
    } else if (strcmp(kind, "status") == 0) {
        g_autoptr(WorkerStatus) status = worker_status_read(message);
        fuzz_check_utf8(status ? worker_status_toolchain(status, "c") : NULL);
    }
}

void fuzz_cluster(const Parts *parts)
{
    g_autoptr(GBytes) content = g_bytes_new_static("1\n", 2);
    g_autoptr(Blob) blob = blob_from_bytes(content);
    for (size_t index = 0; index < parts->len; index++) {
        const BundleFile *part = parts->pdata[index];
        g_autoptr(GBytes) message = fill_in(part->content, blob);
        read_message(part->name, message, &(BlobSource){get_blob, blob});
    }
}
