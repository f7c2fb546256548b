#include "site/course/course_log.h"

bool course_log_add(const CourseAccess *access, gint64 student, GError **error, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *written = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(written, -1);
    return store_change(
        access->site->store, error,
        "INSERT INTO course_log (course, time_ms, author, assignment, student, text)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        "iiisis", access->course->key, site_now_ms(),
        access->viewer ? access->viewer->id : (gint64)0,
        access->assignment ? access->assignment->rules.title : NULL, student, text);
}

json_t *course_log_list(const CourseAccess *access, gint64 before, int count, GError **error)
{
    return store_select_json(
        access->site->store, error,
        "SELECT l.id, time_ms, a.name AS author, assignment, s.name AS student, text"
        " FROM course_log l LEFT JOIN members a ON a.id = author"
        " LEFT JOIN members s ON s.id = student"
        " WHERE course = ?1 AND (?2 = 0 OR l.id < ?2) ORDER BY l.id DESC LIMIT iif(?3, ?3, -1)",
        "iid", access->course->key, before, count);
}
