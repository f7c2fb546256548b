#include "site/course/work/attempt.h"

#include "engine/boxed_unpack.h"
#include "engine/verdict_codec.h"
#include "site/course/course_log.h"
#include "site/course/work/student_work.h"

enum { RECEIPT_DIGITS = 16, MAX_TOKEN_BYTES = 100, ATTEMPTS_PER_MINUTE = 10 };

char *attempt_make_receipt(const Bundle *files)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    bundle_add_to_digest(files, digest);
    return g_strndup(g_checksum_get_string(digest), RECEIPT_DIGITS);
}

gint64 attempt_insert(Site *site, const NewAttempt *attempt, GError **error)
{
    g_autofree char *receipt = attempt_make_receipt(attempt->files);
    gint64 id =
        store_insert(site->store, error,
                     "INSERT INTO attempts"
                     " (work, number, member, time_ms, token, receipt, is_late, uploads, refusal,"
                     " is_trial)"
                     " SELECT ?1, count(*) + 1, ?2, ?3, ?4, ?5, iif(?6, ?7, NULL), ?8, ?9, ?10"
                     " FROM attempts WHERE work = ?1",
                     "iiissddssd", attempt->work, attempt->member, attempt->time_ms, attempt->token,
                     receipt, attempt->flagged != LATE_UNKNOWN, attempt->flagged == LATE_YES,
                     attempt->uploads, attempt->refusal, attempt->is_trial);
    for (size_t index = 0; id && index < attempt->files->len; index++) {
        const BundleFile *file = bundle_file(attempt->files, index);
        g_autofree char *name = g_utf8_make_valid(file->name, -1);
        if (!store_change(site->store, error, "INSERT INTO attempt_files VALUES (?, ?, ?)", "isb",
                          id, name, file->content)) {
            return 0;
        }
    }
    return id;
}

/* 0 if there is none, and -1 on failure. */
static gint64 find_by_token(const CourseAccess *access, const char *token, GError **error)
{
    return store_select_number(
        access->site->store, error,
        "SELECT number FROM attempts a JOIN assignment_students s USING (work, member)"
        " WHERE assignment = ? AND member = ? AND token = ?",
        "iis", access->assignment->key, access->viewer->id, token);
}

static bool store_new(CourseAccess *access, const Bundle *files, const char *token,
                      unsigned *number, GError **error)
{
    gint64 earlier = find_by_token(access, token, error);
    if (earlier != 0) {
        *number = (unsigned)earlier;
        return earlier > 0;
    }
    g_auto(StudentWork) work = {0};
    if (!course_access_refresh_assignment(access, error) ||
        !student_work_provide(&work, access, access->viewer->id, error)) {
        return false;
    }
    g_autofree char *refusal = student_work_find_refusal(&work, access);
    if (refusal) {
        return refusal_set(error, REFUSED_FORBIDDEN, "%s", refusal);
    }
    NewAttempt attempt = {work.key, work.member,    access->now_ms,
                          files,    .token = token, .is_trial = work.is_trial};
    *number = work.attempt_count + 1;
    return attempt_insert(access->site, &attempt, error) != 0;
}

static Bundle *unpack(const Site *site, const Bundle *sent, GError **error)
{
    g_autoptr(Bundle) files = boxed_unpack_sent_wrapped(site->engine->box_config, sent, error);
    size_t bytes = 0;
    for (size_t index = 0; files && index < files->len; index++) {
        bytes += g_bytes_get_size(bundle_file(files, index)->content);
    }
    if (bytes > (size_t)MAX_ATTEMPT_KIB * 1024) {
        refusal_set(error, REFUSED_TOO_LARGE,
                    "the files are larger than the limit of %d MiB in all", MAX_ATTEMPT_KIB / 1024);
        return NULL;
    }
    return g_steal_pointer(&files);
}

bool attempt_hand_in(CourseAccess *access, const Bundle *sent, const char *token, unsigned *number,
                     GError **error)
{
    Site *site = access->site;
    if (token && strlen(token) > MAX_TOKEN_BYTES) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the token is longer than %d bytes",
                           MAX_TOKEN_BYTES);
    }
    g_autofree char *digest = attempt_make_receipt(sent);
    g_autofree char *own_token = token ? g_strconcat(token, " ", digest, NULL) : NULL;
    gint64 earlier = find_by_token(access, own_token, error);
    if (earlier != 0) {
        *number = (unsigned)earlier;
        return earlier > 0;
    }
    g_autofree char *who = g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT,
                                           access->viewer->id, access->assignment->key);
    if (!rate_limit_take(site->rate_limits, "attempts", who, ATTEMPTS_PER_MINUTE, error)) {
        return false;
    }
    g_autoptr(Bundle) files = unpack(site, sent, error);
    return files && store_begin(site->store, error) &&
           store_end(site->store, store_new(access, files, own_token, number, error), error);
}

/* ?1 is a course, and ?2 a member. */
#define TRIALS_OF_STUDENT                                                                 \
    " FROM attempts WHERE is_trial AND work IN (SELECT work FROM course_members c"        \
    " JOIN assignments a USING (course) JOIN assignment_students s ON assignment = a.key" \
    " AND s.member = c.member WHERE course = ?1 AND c.member = ?2 AND role = 'student')"

bool attempt_drop_trials(const CourseAccess *access, gint64 member, GError **error)
{
    Store *store = access->site->store;
    gint64 course = access->course->key;
    gint64 count = store_select_number(store, error, "SELECT count(*)" TRIALS_OF_STUDENT, "ii",
                                       course, member);
    if (count <= 0) {
        return count == 0;
    }
    return store_change(store, error, "DELETE" TRIALS_OF_STUDENT, "ii", course, member) &&
           course_log_add(access, member, error, "deleted the attempts that they made as staff");
}

Bundle *attempt_read_files(Site *site, gint64 id, GError **error)
{
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(StoreRows) rows =
        store_select(site->store, error,
                     "SELECT refusal, name, content FROM attempts"
                     " LEFT JOIN attempt_files ON attempt = id WHERE id = ?",
                     "i", id);
    while (store_next(rows, error)) {
        if (!store_is_null(rows, 0)) {
            error_input(error, "%s", store_text(rows, 0));
            return NULL;
        }
        if (!store_is_null(rows, 1)) {
            g_autoptr(GBytes) content = store_bytes(rows, 2);
            bundle_put(files, store_text(rows, 1), content);
        }
    }
    return *error ? NULL : g_steal_pointer(&files);
}

static Bundle *read_stored(void *site, gint64 id, GError **error)
{
    return attempt_read_files(site, id, error);
}

AttemptStore attempt_store_of(Site *site)
{
    return (AttemptStore){read_stored, site};
}

bool attempt_read_result(Site *site, gint64 id, gint64 version, size_t task_index, const Task *task,
                         JudgedAnswer *judged, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error,
                     "SELECT verdict_key, verdict, explanation FROM attempt_results"
                     " WHERE attempt = ? AND version = ? AND task = ? AND code IS NOT NULL",
                     "iid", id, version, (int)task_index);
    if (!store_next(rows, error)) {
        return !*error;
    }
    json_auto_t *encoded = store_json(rows, 1);
    g_autoptr(GError) cause = NULL;
    judged->key = g_strdup(store_text(rows, 0));
    judged->explanation = store_is_null(rows, 2) ? NULL : store_json(rows, 2);
    judged->verdict =
        verdict_decode(encoded, task->problem, task->name, site->engine->languages, &cause);
    if (judged->verdict) {
        return true;
    }
    judged->verdict = verdict_new(task->problem, task->name);
    verdict_set_error(judged->verdict, cause);
    g_clear_pointer(&rows, store_rows_free);
    return store_change(site->store, error,
                        "UPDATE attempt_results SET code = 'JE'"
                        " WHERE attempt = ? AND version = ? AND task = ? AND code != 'JE'",
                        "iid", id, version, (int)task_index);
}
