#include "site/course/marks/hand_marks.h"

#include <math.h>

#include "grading/marks/points.h"
#include "site/course/course_log.h"
#include "site/course/marks/rubric.h"

enum { MAX_COMMENT_CHARS = 10 * 1000, MAX_COMMENTS = 1000, MAX_SCORE = 1000 * 1000 };

static const char *read_text(const json_t *fields, const char *key)
{
    return json_string_value(json_object_get(fields, key));
}

static bool set_item(const CourseAccess *access, const StudentWork *work, gint64 id, bool applies,
                     GError **error)
{
    Store *store = access->site->store;
    g_autofree char *words = rubric_describe(access, id, error);
    gint64 count =
        words
            ? store_select_number(store, error,
                                  "SELECT count(*) FROM applied_items WHERE work = ? AND item = ?",
                                  "ii", work->key, id)
            : -1;
    if (count < 0 || (count > 0) == applies) {
        return count >= 0;
    }
    return store_change(store, error,
                        applies ? "INSERT INTO applied_items VALUES (?, ?)"
                                : "DELETE FROM applied_items WHERE work = ? AND item = ?",
                        "ii", work->key, id) &&
           course_log_add(access, work->member, error, "%s %s", applies ? "applied" : "took off",
                          words);
}

bool hand_marks_set_item(const CourseAccess *access, const StudentWork *work, gint64 id,
                         const json_t *fields, GError **error)
{
    const json_t *applies = json_object_get(fields, "applies");
    if (!json_is_boolean(applies)) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "applies must be true or false");
    }
    return set_item(access, work, id, json_is_true(applies), error);
}

static bool check_place(const CourseAccess *access, const StudentWork *work, gint64 attempt,
                        const char *file, gint64 line, GError **error)
{
    gint64 count =
        store_select_number(access->site->store, error,
                            "SELECT count(*) FROM attempts JOIN attempt_files"
                            " ON attempt = id WHERE work = ? AND number = ? AND name = ?",
                            "iis", work->key, attempt, file);
    if (count <= 0 || line < 1 || line > G_MAXINT) {
        return refusal_set_unless_failed(error, REFUSED_BAD_REQUEST,
                                         "that attempt has no such file or line");
    }
    return true;
}

bool hand_marks_add_comment(const CourseAccess *access, const StudentWork *work,
                            gint64 id G_GNUC_UNUSED, const json_t *fields, GError **error)
{
    Store *store = access->site->store;
    const char *text = read_text(fields, "text");
    const char *file = read_text(fields, "file");
    gint64 attempt = json_integer_value(json_object_get(fields, "attempt"));
    gint64 line = json_integer_value(json_object_get(fields, "line"));
    if (!course_check_text("the comment", text, MAX_COMMENT_CHARS, error) ||
        (file && !check_place(access, work, attempt, file, line, error))) {
        return false;
    }
    if (store_select_number(store, error, "SELECT count(*) >= ? FROM mark_comments WHERE work = ?",
                            "di", MAX_COMMENTS, work->key) != 0) {
        return refusal_set_unless_failed(error, REFUSED_CONFLICT,
                                         "this work has as many comments as it can have");
    }
    return store_change(store, error,
                        "INSERT INTO mark_comments (work, attempt, file, line, text, author)"
                        " VALUES (?1, iif(?3 IS NULL, NULL, ?2), ?3, iif(?3 IS NULL, NULL, ?4),"
                        " ?5, ?6)",
                        "iisisi", work->key, attempt, file, line, text, access->viewer->id) &&
           course_log_add(access, work->member, error, "commented \"%s\"", text);
}

bool hand_marks_change_comment(const CourseAccess *access, const StudentWork *work, gint64 id,
                               const json_t *fields, GError **error)
{
    Store *store = access->site->store;
    g_autoptr(StoreRows) rows = store_select(
        store, error, "SELECT author, text FROM mark_comments WHERE id = ? AND work = ?", "ii", id,
        work->key);
    if (!store_next(rows, error)) {
        return refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such comment");
    }
    if (store_integer(rows, 0) != access->viewer->id && access->role != COURSE_TEACHER) {
        return refusal_set(error, REFUSED_FORBIDDEN,
                           "only its author or a teacher can change a comment");
    }
    g_autofree char *before = g_strdup(store_text(rows, 1));
    g_clear_pointer(&rows, store_rows_free);
    const char *text = read_text(fields, "text");
    if (text && !*text) {
        return store_change(store, error, "DELETE FROM mark_comments WHERE id = ?", "i", id) &&
               course_log_add(access, work->member, error, "deleted the comment \"%s\"", before);
    }
    return course_check_text("the comment", text, MAX_COMMENT_CHARS, error) &&
           store_change(store, error, "UPDATE mark_comments SET text = ? WHERE id = ?", "si", text,
                        id) &&
           course_log_add(access, work->member, error, "changed the comment \"%s\" to \"%s\"",
                          before, text);
}

bool hand_marks_set_score(const CourseAccess *access, const StudentWork *work,
                          gint64 id G_GNUC_UNUSED, const json_t *fields, GError **error)
{
    const json_t *given = json_object_get(fields, "score");
    bool is_excused = json_is_true(json_object_get(fields, "is_excused"));
    double score = json_is_number(given) ? points_round(json_number_value(given)) : NAN;
    if (given && !json_is_null(given) && !(score >= 0 && score <= MAX_SCORE)) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the total must be a number from 0 to %d",
                           MAX_SCORE);
    }
    if (!store_change(access->site->store, error,
                      "UPDATE assignment_students SET set_score = ?, is_excused = ?"
                      " WHERE assignment = ? AND member = ?",
                      "fdii", is_excused ? NAN : score, is_excused, access->assignment->key,
                      work->member)) {
        return false;
    }
    if (is_excused) {
        return course_log_add(access, work->member, error, "excused the student");
    }
    if (isnan(score)) {
        return course_log_add(access, work->member, error,
                              "left the total to the tests and rubric");
    }
    return course_log_add(access, work->member, error, "set the total to %g", score);
}

/* It is done as of the attempts that the marker saw. */
bool hand_marks_set_done(const CourseAccess *access, const StudentWork *work,
                         gint64 id G_GNUC_UNUSED, const json_t *fields, GError **error)
{
    bool is_marked = json_is_true(json_object_get(fields, "is_marked"));
    const json_t *seen = json_object_get(fields, "attempt_count");
    gint64 attempts = json_is_integer(seen) ? json_integer_value(seen) : work->attempt_count;
    return store_change(access->site->store, error,
                        "UPDATE works SET marked_by = ?, marked_attempts = ?, claimed_by = 0"
                        " WHERE key = ?",
                        "iii", is_marked ? access->viewer->id : (gint64)0, attempts, work->key) &&
           course_log_add(access, work->member, error,
                          is_marked ? "finished marking" : "reopened the marking");
}

static bool count_change(const CourseAccess *access, const StudentWork *work, GError **error)
{
    return store_change(access->site->store, error,
                        "UPDATE works SET changed_since = iif(changed_by = ?1, changed_since,"
                        " revision), changed_by = ?1, revision = revision + 1 WHERE key = ?2",
                        "ii", access->viewer->id, work->key);
}

/* A marker's own changes never stand in their way, so a page need not wait for each reply. */
static bool check_unchanged(const CourseAccess *access, const StudentWork *work,
                            const json_t *fields, GError **error)
{
    const json_t *seen = json_object_get(fields, "revision");
    if (!json_is_integer(seen)) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "the request must name a revision");
    }
    g_autoptr(StoreRows) rows =
        store_select(access->site->store, error,
                     "SELECT iif(changed_by = ?1, 'somebody else', name) FROM works"
                     " JOIN members ON id = changed_by"
                     " WHERE key = ?2 AND ?3 < iif(changed_by = ?1, changed_since, revision)",
                     "iii", access->viewer->id, work->key, (gint64)json_integer_value(seen));
    if (store_next(rows, error)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "%s has just changed this mark; look at it, and then try again",
                           store_text(rows, 0));
    }
    return !*error;
}

static bool provide_students_work(StudentWork *work, const CourseAccess *access, gint64 member,
                                  GError **error)
{
    if (!student_work_provide(work, access, member, error)) {
        return false;
    }
    return !work->is_trial || refusal_set(error, REFUSED_NOT_FOUND, "there is no such student");
}

bool hand_marks_change(const CourseAccess *access, gint64 member, HandChange *change, gint64 id,
                       const json_t *fields, GError **error)
{
    Store *store = access->site->store;
    g_auto(StudentWork) work = {0};
    if (!store_begin(store, error)) {
        return false;
    }
    bool is_changed = provide_students_work(&work, access, member, error) &&
                      check_unchanged(access, &work, fields, error) &&
                      change(access, &work, id, fields, error) &&
                      count_change(access, &work, error);
    return store_end(store, is_changed, error);
}

static bool add_to_all(const CourseAccess *access, const json_t *fields, GError **error)
{
    const json_t *students = json_object_get(fields, "students");
    const char *text = read_text(fields, "text") ?: "";
    gint64 item = json_integer_value(json_object_get(fields, "item"));
    if (json_array_size(students) == 0 || (!*text && !item)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "choose some students, and a comment or an item");
    }
    json_auto_t *comment = json_pack("{ss}", "text", text);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (size_t index = 0; index < json_array_size(students); index++) {
        g_auto(StudentWork) work = {0};
        if (!provide_students_work(&work, access,
                                   json_integer_value(json_array_get(students, index)), error)) {
            return false;
        }
        if (!g_hash_table_add(done, GSIZE_TO_POINTER(work.key))) {
            continue;
        }
        if ((*text && !hand_marks_add_comment(access, &work, 0, comment, error)) ||
            (item && !set_item(access, &work, item, true, error)) ||
            !count_change(access, &work, error)) {
            return false;
        }
    }
    return true;
}

bool hand_marks_add_to_all(const CourseAccess *access, const json_t *fields, GError **error)
{
    Store *store = access->site->store;
    return store_begin(store, error) && store_end(store, add_to_all(access, fields, error), error);
}
