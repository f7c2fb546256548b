#include "site/course/exchange/course_export.h"

#include "base/file.h"
#include "site/course/course_log.h"
#include "site/course/exchange/grade_inputs.h"
#include "site/course/marks/class_report.h"
#include "site/course/marks/term_totals.h"

FILE_EMBED(EXPORT_README, "judge/site/course/exchange/export_readme.txt");

/* Its query takes the key of the course, or of the assignment. */
typedef struct {
    const char *name;
    const char *header;
    const char *query;
} ExportedTable;

static const ExportedTable COURSE_TABLES[] = {
    {"people.csv", "username,name,role,student id,group",
     "SELECT username, name, role, student_id, group_name FROM course_members"
     " JOIN members ON id = member WHERE course = ? ORDER BY name_key"},
    {"log.csv", "time,author,assignment,student,text",
     "SELECT time_ms, a.name, assignment, s.name, text FROM course_log l"
     " LEFT JOIN members a ON a.id = author LEFT JOIN members s ON s.id = student"
     " WHERE course = ? ORDER BY l.id"},
    {0},
};

static const ExportedTable ASSIGNMENT_TABLES[] = {
    {"works.csv", "work,group,username,name,extension time,total set by hand,excused,marked by",
     "SELECT work, group_name, m.username, m.name, extension * 1000, set_score,"
     " iif(is_excused, 'yes', ''), marker.name FROM assignment_students s"
     " JOIN members m ON m.id = member LEFT JOIN works w ON w.key = work"
     " LEFT JOIN members marker ON marker.id = marked_by"
     " WHERE s.assignment = ? ORDER BY work, m.name_key"},
    {"attempts.csv", "work,attempt,author,time,late on the platform,receipt,why it was not read",
     "SELECT work, number, name, time_ms, iif(is_late, 'yes', ''), receipt, refusal"
     " FROM attempts JOIN works ON key = work LEFT JOIN members m ON m.id = member"
     " WHERE assignment = ? ORDER BY work, number"},
    {"rubric.csv", "item,text,points",
     "SELECT id, text, points FROM rubric_items WHERE assignment = ? ORDER BY id"},
    {"rubric-uses.csv", "work,item,text,points",
     "SELECT work, id, text, points FROM applied_items JOIN rubric_items ON id = item"
     " WHERE assignment = ? ORDER BY work, id"},
    {"comments.csv", "work,attempt,file,line,author,text",
     "SELECT work, attempt, file, line, name, text FROM mark_comments c JOIN works ON key = work"
     " LEFT JOIN members m ON m.id = author WHERE assignment = ? ORDER BY work, c.id"},
    {"regrades.csv", "student,time,request,answer,answered by,answer time",
     "SELECT s.name, time_ms, text, answer, a.name, answered_ms FROM regrades r"
     " JOIN members s ON s.id = member LEFT JOIN members a ON a.id = answered_by"
     " WHERE assignment = ? ORDER BY r.id"},
    {0},
};

static bool add_tables(ExportZip *zip, Store *store, const ExportedTable *tables, gint64 key,
                       GError **error)
{
    for (const ExportedTable *table = tables; table->name; table++) {
        StoreRows *rows = store_select(store, error, table->query, "i", key);
        if (!export_zip_add_table(zip, table->name, table->header, rows, error)) {
            return false;
        }
    }
    return true;
}

static bool add_attempts(ExportZip *zip, Store *store, gint64 assignment, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(store, error,
                     "SELECT printf('attempts/%d/%d/', work, number) || name, content FROM works"
                     " JOIN attempts ON work = key JOIN attempt_files ON attempt = id"
                     " WHERE assignment = ?",
                     "i", assignment);
    while (!*error && store_next(rows, error)) {
        g_autoptr(GBytes) content = store_bytes(rows, 1);
        export_zip_add(zip, store_text(rows, 0), content, error);
    }
    return !*error;
}

static char *find_version_folder(Site *site, gint64 version, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        site->store, error, "SELECT folder FROM assignment_versions WHERE key = ?", "i", version);
    if (!store_next(rows, error)) {
        refusal_set_unless_failed(error, REFUSED_CONFLICT, "it has just changed; try again");
        return NULL;
    }
    return course_path(site, COURSE_VERSIONS_FOLDER, store_text(rows, 0));
}

/* It marks the class too. */
static bool add_report(ExportZip *zip, CourseClass *course_class, GError **error)
{
    if (course_class->members->len == 0) {
        return true;
    }
    g_autofree char *folder = export_zip_make_folder(zip, error);
    return folder && class_report_write(course_class, folder, error) &&
           export_zip_add_folder(zip, "report", folder, ".", error);
}

static bool add_assignment(ExportZip *zip, const CourseAccess *course_access,
                           CourseAssignment *assignment, GError **error)
{
    CourseAccess access = *course_access;
    access.assignment = assignment;
    Store *store = access.site->store;
    g_autofree char *folder = g_strconcat("assignments/", assignment->id, NULL);
    export_zip_enter(zip, folder);
    g_autoptr(CourseClass) course_class =
        course_class_read(&access, assignment, assignment->version, 0, error);
    g_autofree char *problems =
        course_class ? find_version_folder(access.site, assignment->version, error) : NULL;
    return problems && export_zip_add_folder(zip, "", problems, ASSIGNMENT_FILE, error) &&
           add_report(zip, course_class, error) &&
           grade_inputs_add(zip, course_class, problems, error) &&
           add_tables(zip, store, ASSIGNMENT_TABLES, assignment->key, error) &&
           add_attempts(zip, store, assignment->key, error);
}

static bool add_course(ExportZip *zip, const CourseAccess *access, GError **error)
{
    json_auto_t *totals = term_totals_view(access, error);
    g_autoptr(GBytes) table = totals ? term_totals_to_csv(totals) : NULL;
    return table && export_zip_add(zip, "totals.csv", table, error) &&
           export_zip_add_text(zip, "README.txt", EXPORT_README, error) &&
           add_tables(zip, access->site->store, COURSE_TABLES, access->course->key, error);
}

GBytes *course_export_make(const CourseAccess *access, GError **error)
{
    g_autoptr(ExportZip) zip = export_zip_new(access, error);
    if (!zip || !add_course(zip, access, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) assignments = course_assignment_list(access->site, access->course, error);
    for (size_t index = 0; assignments && index < assignments->len; index++) {
        CourseAssignment *assignment = assignments->pdata[index];
        if (!add_assignment(zip, access, assignment, error)) {
            g_prefix_error(error, "%s: ", assignment->id);
            return NULL;
        }
    }
    g_autoptr(GBytes) content = assignments ? export_zip_finish(zip, error) : NULL;
    if (!content || !course_log_add(access, 0, error, "exported the course")) {
        return NULL;
    }
    return g_steal_pointer(&content);
}
