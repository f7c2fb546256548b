#include "problem/snapshot/snapshot.h"

#include "base/blob_batch.h"
#include "base/file.h"
#include "problem/snapshot/manifest.h"

/* A smaller file for a working folder is simply kept in memory. */
enum { CACHED_FILE_BYTES = 256 * 1024 };

static BlobReading reading_of(const Problem *problem)
{
    return problem->exact_bytes ? BLOB_EXACT : BLOB_CLEAN_TEXT;
}

Blob *snapshot_read_file(const Problem *problem, const char *path, GError **error)
{
    return path ? blob_from_file(path, reading_of(problem), error) : blob_new_empty();
}

/* Each test may have large files of its own, which would not all fit in memory. */
static bool read_working_files(Test *test, GError **error)
{
    Bundle *files = test->working_files = test_gather_files(test, error);
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (g_bytes_get_size(file->content) < CACHED_FILE_BYTES ||
            bundle_find(test->files, file->name)) {
            continue;
        }
        g_autofree char *name = g_strdup(file->name);
        g_autofree char *path = g_build_filename(test->files_folder, name, NULL);
        g_autoptr(Blob) blob = blob_from_file(path, BLOB_EXACT, error);
        if (!blob) {
            return false;
        }
        g_autoptr(GBytes) content = blob_read(blob, G_MAXSIZE);
        bundle_put(files, name, content);
    }
    return files != NULL;
}

/* Adds the paths of a test's files, and the members that are to hold their blobs. */
static void list_files(Test *test, GPtrArray *paths, GPtrArray *members)
{
    g_ptr_array_add(paths, test->input_path);
    g_ptr_array_add(members, &test->input);
    g_ptr_array_add(paths, test->answer_path);
    g_ptr_array_add(members, &test->answer);
    for (size_t index = 0; index < test->expected_files->len; index++) {
        ExpectedFile *file = &g_array_index(test->expected_files, ExpectedFile, index);
        g_ptr_array_add(paths, file->path);
        g_ptr_array_add(members, &file->content);
    }
}

static bool read_tests(const Problem *problem, const GPtrArray *tests, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (size_t index = 0; index < tests->len; index++) {
        list_files(tests->pdata[index], paths, members);
        if (!read_working_files(tests->pdata[index], error)) {
            return false;
        }
    }
    g_autoptr(GPtrArray) blobs = blob_batch_read(paths, reading_of(problem), error);
    for (size_t index = 0; blobs && index < blobs->len; index++) {
        *(Blob **)members->pdata[index] = blob_ref(blobs->pdata[index]);
    }
    return blobs != NULL;
}

bool snapshot_read_test(const Problem *problem, Test *test, GError **error)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    g_ptr_array_add(one, test);
    return read_tests(problem, one, error);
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
    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->original == test) {
            g_ptr_array_add(originals, test);
        }
    }
    if (!read_tests(problem, originals, error)) {
        return false;
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->original != test) {
            share_files(test, test->original);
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
