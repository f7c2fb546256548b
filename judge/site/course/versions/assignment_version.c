#include "site/course/versions/assignment_version.h"

#include "base/digest.h"
#include "base/json.h"
#include "base/text.h"
#include "grading/assignment/unit_tested_tasks.h"
#include "site/course/course_log.h"
#include "site/course/work/shown_tests.h"

/* Less than `judge grade` takes, since a student's next attempt may wait for the worker. */
enum { EXPLAIN_SECONDS = 2 };

struct VersionCache {
    GMutex loading;
    GMutex lock;
    GHashTable *versions; /* by key */
};

static void version_clear(void *data)
{
    AssignmentVersion *version = data;
    class_judge_clear(&version->class_judge);
    g_ptr_array_unref(version->public_problems);
    g_clear_pointer(&version->assignment, assignment_free);
    g_free(version->trouble);
}

AssignmentVersion *assignment_version_ref(AssignmentVersion *version)
{
    return g_atomic_rc_box_acquire(version);
}

void assignment_version_unref(AssignmentVersion *version)
{
    g_atomic_rc_box_release_full(version, version_clear);
}

AssignmentVersion *assignment_version_load(Site *site, const char *folder, const json_t *kept_tasks,
                                           GError **error)
{
    g_autoptr(AssignmentVersion) version = g_atomic_rc_box_new0(AssignmentVersion);
    version->public_problems = g_ptr_array_new_with_free_func((GDestroyNotify)public_problem_free);
    Assignment *assignment = version->assignment = assignment_load(folder, error);
    for (size_t task = 0; assignment && task < assignment->tasks->len; task++) {
        Problem *problem = assignment_task(assignment, task)->problem;
        json_t *kept = json_array_get(kept_tasks, task) ?: json_null();
        if (!site->prepare(site->engine, problem, kept, error)) {
            return NULL;
        }
        PublicProblem *shown =
            public_problem_new(site->engine, problem, site->config->languages, error);
        if (!shown) {
            return NULL;
        }
        g_ptr_array_add(version->public_problems, shown);
    }
    if (!assignment || !unit_tested_tasks_settle(site->engine, assignment, error)) {
        return NULL;
    }
    version->class_judge = (ClassJudge){
        .engine = site->engine, .assignment = assignment, .explain_seconds = EXPLAIN_SECONDS};
    g_autoptr(GError) cause = NULL;
    if (!class_judge_prepare(&version->class_judge, &cause)) {
        version->trouble = g_utf8_make_valid(cause->message, -1);
    }
    return g_steal_pointer(&version);
}

/* A stored verdict has its tests by their place. */
static json_t *digest_test_names(const Problem *problem)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t index = 0; index < problem->tests->len; index++) {
        digest_add_text(digest, problem_test(problem, index)->name);
    }
    return json_string(g_checksum_get_string(digest));
}

/* Each has as much of a verdict's line as time_limit_resume reads. */
json_t *assignment_version_describe_tasks(const AssignmentVersion *version)
{
    json_t *tasks = json_array();
    for (size_t task = 0; task < version->assignment->tasks->len; task++) {
        const Problem *problem = assignment_task(version->assignment, task)->problem;
        json_array_append_new(tasks, json_pack("{ss s{so} so}", "problem_hash",
                                               problem->snapshot.hash, "limits", "cpu_ms",
                                               json_from_number(problem->limits.seconds * 1000),
                                               "tests", digest_test_names(problem)));
    }
    return tasks;
}

/* Students get feedback from any test that is shown, whether or not it is a sample. */
static bool is_needless_warning(const Problem *problem, const char *warning)
{
    return shown_tests_count(problem) > 0 &&
           g_str_has_suffix(warning, problem_describe_no_samples(problem));
}

json_t *assignment_version_list_warnings(const CourseAccess *access,
                                         const AssignmentVersion *version, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error,
        "SELECT warnings, folder FROM assignment_versions WHERE key = ?", "i", version->key);
    if (!store_next(rows, error)) {
        return *error ? NULL : json_array();
    }
    json_t *warnings = store_json(rows, 0);
    g_autofree char *folder =
        course_path(access->site, COURSE_VERSIONS_FOLDER, store_text(rows, 1));
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    for (size_t task = 0; task < version->assignment->tasks->len; task++) {
        const Problem *problem = assignment_task(version->assignment, task)->problem;
        const GPtrArray *own = problem->warnings;
        for (size_t index = 0; index < own->len; index++) {
            if (is_needless_warning(problem, own->pdata[index])) {
                continue;
            }
            g_autoptr(GString) text = g_string_new(own->pdata[index]);
            text_replace_all(text, prefix, "");
            json_array_append_new(warnings, json_from_text(text->str));
        }
    }
    return warnings;
}

VersionCache *assignment_version_cache_new(void)
{
    VersionCache *cache = g_new(VersionCache, 1);
    g_mutex_init(&cache->loading);
    g_mutex_init(&cache->lock);
    cache->versions =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)assignment_version_unref);
    return cache;
}

void assignment_version_cache_free(VersionCache *cache)
{
    g_mutex_clear(&cache->loading);
    g_mutex_clear(&cache->lock);
    g_hash_table_unref(cache->versions);
    g_free(cache);
}

static AssignmentVersion *find_loaded(VersionCache *cache, gint64 key)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    AssignmentVersion *version = g_hash_table_lookup(cache->versions, GSIZE_TO_POINTER(key));
    return version ? assignment_version_ref(version) : NULL;
}

void assignment_version_keep(Site *site, AssignmentVersion *version)
{
    VersionCache *cache = site->version_cache;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    g_hash_table_insert(cache->versions, GSIZE_TO_POINTER(version->key),
                        assignment_version_ref(version));
}

static bool have_same_tests(const json_t *tasks, const json_t *others)
{
    for (size_t task = 0; task < json_array_size(tasks); task++) {
        if (!json_equal(json_object_get(json_array_get(tasks, task), "tests"),
                        json_object_get(json_array_get(others, task), "tests"))) {
            return false;
        }
    }
    return true;
}

/* A newer judge may have other tests in a bundled problem. */
static bool forget_results(const CourseAccess *access, const AssignmentVersion *version,
                           const json_t *tasks, GError **error)
{
    Store *store = access->site->store;
    CourseAccess server = *access;
    server.viewer = NULL;
    g_autofree char *text = json_dumps(tasks, JSON_COMPACT);
    return store_change(store, error, "DELETE FROM attempt_results WHERE version = ?", "i",
                        version->key) &&
           store_change(store, error,
                        "UPDATE assignment_versions SET tasks = ?, max_score = ? WHERE key = ?",
                        "sfi", text, assignment_max_score(version->assignment), version->key) &&
           course_log_add(&server, 0, error,
                          "found other tests than before, so every attempt is judged again");
}

static AssignmentVersion *load_stored(const CourseAccess *access, gint64 key, GError **error)
{
    Site *site = access->site;
    g_autoptr(StoreRows) rows =
        store_select(site->store, error,
                     "SELECT folder, tasks FROM assignment_versions WHERE key = ?", "i", key);
    if (!store_next(rows, error)) {
        refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "the assignment has been deleted");
        return NULL;
    }
    g_autofree char *folder = course_path(site, COURSE_VERSIONS_FOLDER, store_text(rows, 0));
    json_auto_t *kept = store_json(rows, 1);
    g_clear_pointer(&rows, store_rows_free);
    g_autoptr(GError) cause = NULL;
    g_autoptr(AssignmentVersion) version = assignment_version_load(site, folder, kept, &cause);
    if (!version) {
        /* The cause may quote a secret test. */
        error_system(error, "the assignment's problems cannot be loaded: %s",
                     course_access_is_staff(access) ? cause->message : "tell your teacher");
        return NULL;
    }
    version->key = key;
    json_auto_t *tasks = assignment_version_describe_tasks(version);
    if (!have_same_tests(tasks, kept) &&
        !(store_begin(site->store, error) &&
          store_end(site->store, forget_results(access, version, tasks, error), error))) {
        return NULL;
    }
    assignment_version_keep(site, version);
    return g_steal_pointer(&version);
}

AssignmentVersion *assignment_version_get(const CourseAccess *access, gint64 key, GError **error)
{
    VersionCache *cache = access->site->version_cache;
    AssignmentVersion *version = find_loaded(cache, key);
    if (version) {
        return version;
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->loading);
    return find_loaded(cache, key) ?: load_stored(access, key, error);
}

void assignment_version_forget(Site *site, gint64 key)
{
    VersionCache *cache = site->version_cache;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    g_hash_table_remove(cache->versions, GSIZE_TO_POINTER(key));
}

static gboolean has_trouble(void *key G_GNUC_UNUSED, void *version, void *context G_GNUC_UNUSED)
{
    return ((const AssignmentVersion *)version)->trouble != NULL;
}

void assignment_version_forget_troubled(Site *site)
{
    VersionCache *cache = site->version_cache;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    g_hash_table_foreach_remove(cache->versions, has_trouble, NULL);
}
