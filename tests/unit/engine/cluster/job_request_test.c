#include "engine/cluster/job_request.h"

#include "engine/cluster/file_transfer.h"
#include "tests/support/own_cache.h"

#include <criterion/criterion.h>

TestSuite(job_request, .timeout = 30, .init = own_cache_set_up, .fini = own_cache_tear_down);

static GBytes *fetch(const char *name, guint64 chunk, bool afresh G_GNUC_UNUSED, void *blobs,
                     GError **error G_GNUC_UNUSED)
{
    return file_transfer_read_chunk(blob_set_find(blobs, name), chunk);
}

static GBytes *fetch_zeros(const char *name, guint64 chunk G_GNUC_UNUSED, bool afresh G_GNUC_UNUSED,
                           void *context G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return g_bytes_new_take(g_malloc0(blob_name_size(name)), blob_name_size(name));
}

Test(job_request, content_that_does_not_match_its_hash_is_refused)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) content = g_bytes_new_static("x", 1);
    g_autoptr(Blob) blob = blob_from_bytes(content);
    cr_assert_null(file_transfer_get(blob_name(blob), &(ChunkSource){fetch_zeros, NULL}, &error));
    cr_expect(strstr(error->message, "another hash"));
}

/* `changes` are laid over the encoded job. */
static bool arrives(const char *file_name, const char *changes)
{
    g_autoptr(Languages) languages = languages_load(NULL);
    g_autoptr(GBytes) content = g_bytes_new_static("x", 1);
    g_autoptr(Problem) problem = problem_new("sum", "sum");
    problem->snapshot.manifest = blob_from_bytes(content);
    g_auto(Submission) sent = {.files = bundle_new(), .language = languages->pdata[0]};
    bundle_put(sent.files, file_name, content);

    g_autoptr(BlobSet) blobs = blob_set_new();
    json_auto_t *encoded = job_request_encode(problem, &sent, "a.c", (JobOptions){0}, blobs);
    json_auto_t *laid_over = json_loads(changes, 0, NULL);
    cr_assert_eq(json_object_update_recursive(json_object_get(encoded, "request"), laid_over), 0);

    g_auto(JobRequest) request = {0};
    Submission received = {0};
    BlobSource source = {file_transfer_get, &(ChunkSource){fetch, blobs}};
    return job_request_decode(encoded, &source, languages, &request, &received, NULL);
}

Test(job_request, no_name_leads_out_of_a_box_or_the_cache)
{
    cr_expect(arrives("src/a..c", "{\"entry\": \"a.b.Main\"}"));
    cr_expect_not(arrives("../a.c", "{}"));
    cr_expect_not(arrives("/a.c", "{}"));
    cr_expect_not(arrives("", "{}"));
    cr_expect_not(arrives("a.c", "{\"entry\": \"x/../../a\"}"));
    cr_expect_not(arrives("a.c", "{\"options\": {\"files\": [[\"a.c\", \"../../passwords\"]]}}"));
}

Test(job_request, a_rule_from_a_newer_client_is_refused_and_not_ignored)
{
    cr_expect(arrives("a.c", "{\"options\": {\"all\": true}}"));
    cr_expect_not(arrives("a.c", "{\"options\": {\"newer\": true}}"));
    cr_expect_not(arrives("a.c", "{\"options\": {\"mode\": 9}}"));
}
