#include "site/course/versions/file_settings.h"

#include "base/json.h"
#include "site/course/assignment_settings.h"
#include "site/course/course_people.h"
#include "site/course/work/student_work.h"

static void warn(json_t *warnings, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void warn(json_t *warnings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_array_append_new(warnings, json_from_text(text));
}

/* Without a date in the file, the site's default stays: late work is not taken. */
static CourseAssignment overlay(const CourseAssignment *stored, const Assignment *given)
{
    CourseAssignment adopted = *stored;
    if (given->due) {
        adopted.rules.due = given->due;
        adopted.rules.late = given->late;
    }
    if (node_get(given->document, "attempts")) {
        adopted.rules.best_counts = given->best_counts;
    }
    if (node_get(given->document, "hand_points")) {
        adopted.rules.hand_points = given->hand_points;
    }
    return adopted;
}

bool file_settings_adopt(const CourseAccess *access, const Assignment *given, const char *title,
                         GError **error)
{
    CourseAssignment adopted = overlay(access->assignment, given);
    g_autofree char *valid = g_utf8_make_valid(title ?: given->title, -1);
    if (!assignment_settings_check_title(valid, error) ||
        (given->due && !course_check_time("due", given->due, error))) {
        return false;
    }
    adopted.rules.title = valid;
    return assignment_settings_store(access->site, &adopted, error);
}

void file_settings_compare(const CourseAccess *access, const Assignment *given, json_t *warnings)
{
    CourseAssignment adopted = overlay(access->assignment, given);
    json_auto_t *own = assignment_settings_view(access->course, access->assignment);
    json_auto_t *theirs = assignment_settings_view(access->course, &adopted);
    if (!json_equal(own, theirs)) {
        warn(warnings, ASSIGNMENT_FILE " has other dates or rules than the site, whose settings "
                                       "stay; change them under Settings");
    }
}

static bool apply_extension(const CourseAccess *access, const Assignment *given, size_t index,
                            const PersonDirectory *directory, json_t *warnings, GError **error)
{
    const Node *extensions = node_get(given->document, "extensions");
    const char *who = node_key(extensions, index);
    int member = person_directory_find_either(directory, who);
    gint64 due = 0;
    g_auto(StudentWork) work = {0};
    if (!assignment_read_time(given, node_item(extensions, index), "an extension", &due, error) ||
        !course_check_time("an extension", due, error) ||
        (member >= 0 && !student_work_read(&work, access, access->assignment, member, error))) {
        return false;
    }
    if (member >= 0 && work.due == due) {
        return true;
    }
    gint64 common_due = access->assignment->rules.due;
    if (member < 0 || work.is_extended || !common_due || due <= common_due) {
        warn(warnings, ASSIGNMENT_FILE ": the extension for \"%s\" is not applied, since %s", who,
             member < 0 ? "no single student of the course has that name or id"
                        : "it differs from their date on the site");
        return true;
    }
    return student_work_store_extension(access, member, due, error);
}

bool file_settings_apply_lists(const CourseAccess *access, const Assignment *given,
                               json_t *warnings, GError **error)
{
    if (given->student_groups_path) {
        warn(warnings, ASSIGNMENT_FILE ": \"groups\" is not read here; import that file as the "
                                       "roster, and set the size of groups under Settings");
    }
    if (given->times_path) {
        warn(warnings, ASSIGNMENT_FILE ": \"times\" is not read here, since the site notes when "
                                       "work comes; for a platform's download, upload that file");
    }
    g_autoptr(PersonDirectory) directory = course_people_make_directory(access, error);
    size_t count = node_length(node_get(given->document, "extensions"));
    for (size_t index = 0; index < count && !*error; index++) {
        apply_extension(access, given, index, directory, warnings, error);
    }
    return !*error;
}
