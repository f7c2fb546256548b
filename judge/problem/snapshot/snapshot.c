#include "problem/snapshot/snapshot.h"

#include "base/file.h"
#include "problem/snapshot/manifest.h"

Blob *snapshot_read_file(const Problem *problem, const char *path, GError **error)
{
    if (!path) {
        g_autoptr(GBytes) empty = g_bytes_new(NULL, 0);
        return blob_from_bytes(empty);
    }
    return blob_from_file(path, problem->exact_bytes ? BLOB_EXACT : BLOB_CLEAN_TEXT, error);
}

/* Each test may have large files of its own, which would not all fit in memory. */
static bool move_to_cache(const Test *test, Bundle *files, GError **error)
{
    for (size_t index = 0; index < files->len; index++) {
        g_autofree char *name = g_strdup(bundle_file(files, index)->name);
        if (bundle_find(test->files, name)) {
            continue;
        }
        g_autofree char *path = g_build_filename(test->files_folder, name, NULL);
        g_autoptr(Blob) blob = blob_from_file(path, BLOB_EXACT, error);
        if (!blob) {
            return false;
        }
        g_autoptr(GBytes) content = blob_read(blob, G_MAXSIZE);
        bundle_put(files, name, content);
    }
    return true;
}

static bool read_expected_files(const Problem *problem, Test *test, GError **error)
{
    for (size_t index = 0; index < test->expected_files->len; index++) {
        ExpectedFile *file = &g_array_index(test->expected_files, ExpectedFile, index);
        file->content = snapshot_read_file(problem, file->path, error);
        if (!file->content) {
            return false;
        }
    }
    return true;
}

bool snapshot_read_test(const Problem *problem, Test *test, GError **error)
{
    test->input = snapshot_read_file(problem, test->input_path, error);
    if (!test->input) {
        return false;
    }
    test->answer = snapshot_read_file(problem, test->answer_path, error);
    if (!test->answer) {
        return false;
    }
    test->working_files = test_gather_files(test, error);
    if (!test->working_files || !move_to_cache(test, test->working_files, error)) {
        return false;
    }
    return read_expected_files(problem, test, error);
}

/* A test with expected files is always its own original. */
static void share_files(Test *test, const Test *original)
{
    test->input = blob_ref(original->input);
    test->answer = blob_ref(original->answer);
    test->working_files = g_ptr_array_ref(original->working_files);
}

bool snapshot_take(Problem *problem, GError **error)
{
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->original != test) {
            share_files(test, test->original);
        } else if (!snapshot_read_test(problem, test, error)) {
            return false;
        }
    }
    snapshot_retake(problem);
    return true;
}

void snapshot_retake(Problem *problem)
{
    Snapshot *snapshot = &problem->snapshot;
    snapshot_clear(snapshot);
    snapshot->blobs = blob_set_new();
    g_autoptr(GBytes) manifest = manifest_encode(problem, snapshot->blobs);
    snapshot->manifest = blob_from_bytes(manifest);
    blob_set_add(snapshot->blobs, snapshot->manifest);
    const char *name = blob_name(snapshot->manifest);
    snapshot->hash = g_strndup(name, strcspn(name, "-")); /* the manifest's SHA-256 */
}

Blob *snapshot_clean_bytes(const Problem *problem, GBytes *content)
{
    auto_fd given = file_sealed(content, NULL);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", given);
    auto_fd fd = given < 0 ? -1 : problem_open_test_file(problem, path, NULL);
    g_autoptr(GBytes) clean = fd < 0 ? NULL : file_read_fd(fd, path, G_MAXSSIZE, NULL);
    return clean ? blob_from_bytes(clean) : NULL;
}

char *snapshot_hash_with_limit(const Problem *problem, double seconds)
{
    Problem limited = *problem;
    limited.limits.seconds = seconds;
    g_autoptr(BlobSet) blobs = blob_set_new();
    g_autoptr(GBytes) manifest = manifest_encode(&limited, blobs);
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, manifest);
}
