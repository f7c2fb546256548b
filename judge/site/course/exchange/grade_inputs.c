#include "site/course/exchange/grade_inputs.h"

#include <math.h>

#include "base/csv.h"
#include "base/json.h"
#include "grading/marks/points.h"
#include "site/course/work/attempt.h"

enum { MAX_ID_NAME_BYTES = 40 };

typedef struct {
    ExportZip *zip;
    const CourseClass *course_class;
    GString *roster;
    GString *groups;
    GString *times;
    GString *overrides;
    GString *extensions;
} GradeInputs;

/* "ada-lovelace-12", or for a group "red-g5". */
static char *make_id(const char *name, bool is_group, gint64 number)
{
    g_autofree char *folded = person_fold(name);
    GString *id = g_string_new(NULL);
    for (const char *at = folded; *at && id->len < MAX_ID_NAME_BYTES; at++) {
        if (g_ascii_isalnum(*at) || (*at == ' ' && id->len > 0)) {
            g_string_append_c(id, *at == ' ' ? '-' : *at);
        }
    }
    g_string_append_printf(id, "%s-%s%" G_GINT64_FORMAT, id->len > 0 ? "" : "unnamed",
                           is_group ? "g" : "", number);
    return g_string_free(id, FALSE);
}

static void add_override(const GradeInputs *inputs, const char *id, const char *task, double score,
                         double change, const char *comment)
{
    g_autofree char *set = points_format(score);
    g_autofree char *added = points_format(change != 0 ? change : NAN);
    const char *const cells[] = {id, task, set, added, comment};
    csv_append_row(inputs->overrides, cells, G_N_ELEMENTS(cells));
}

/* The latest that counts for any task, or else the last. */
static int choose_attempt(const Assignment *assignment, const Student *student)
{
    int latest = -1;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        latest = MAX(latest, student->marks[task].attempt);
    }
    return latest >= 0 ? latest : (int)student_attempt_count(student) - 1;
}

/* A folder has one attempt and no flag of lateness, so what rests on more is set as a mark. */
static void add_carried_marks(const GradeInputs *inputs, const Student *student, const char *id)
{
    const Assignment *assignment = &inputs->course_class->assignment;
    int chosen = choose_attempt(assignment, student);
    const SubmittedAttempt *attempt = student_attempt(student, chosen);
    bool is_only_flagged = student->due && !attempt->time && attempt->flagged == LATE_YES;
    for (size_t task = 0; task < assignment->tasks->len; task++) {
        const Mark *mark = &student->marks[task];
        if (mark->attempt < 0 || isnan(mark->teacher.before) ||
            (mark->attempt == chosen && !is_only_flagged)) {
            continue;
        }
        g_autofree char *comment =
            g_strdup_printf("The mark of attempt %d%s.", mark->attempt + 1,
                            is_only_flagged ? ", which came with no time" : "");
        add_override(inputs, id, assignment_task(assignment, task)->name, mark->teacher.before, 0,
                     comment);
    }
}

static bool add_work(const GradeInputs *inputs, const Student *student, const char *id,
                     GError **error)
{
    const CourseClass *course_class = inputs->course_class;
    const SubmittedAttempt *attempt =
        student_attempt(student, choose_attempt(&course_class->assignment, student));
    bool is_only_in_time = !attempt->time && attempt->flagged == LATE_NO;
    g_autofree char *time = export_zip_format_time(
        inputs->zip, is_only_in_time ? course_class->assignment.due : attempt->time);
    const char *const cells[] = {id, time, is_only_in_time ? "known only to be in time" : ""};
    csv_append_row(inputs->times, cells, G_N_ELEMENTS(cells));
    g_autoptr(GError) cause = NULL;
    g_autoptr(Bundle) files = attempt_read_files(course_class->access->site, attempt->id, &cause);
    if (!files && !error_is_users(cause)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name = g_strconcat("submissions/", id, "/", file->name, NULL);
        if (!export_zip_add(inputs->zip, name, file->content, error)) {
            return false;
        }
    }
    return true;
}

static void add_roster_row(const GradeInputs *inputs, const Student *student, const char *id)
{
    const char *cell = isnan(student->score) ? "needs a look" : "";
    const char *const cells[] = {id, student->person.name, student->is_excused ? "EX" : cell};
    csv_append_row(inputs->roster, cells, G_N_ELEMENTS(cells));
}

static bool add_student(const GradeInputs *inputs, size_t index, GError **error)
{
    const ClassList *class_list = inputs->course_class->class_list;
    const Student *student = class_list_student(class_list, index);
    const ClassMember *member = course_class_member(inputs->course_class, index);
    g_autofree char *id = make_id(student->person.name, false, member->member);
    g_autofree char *group =
        student->group ? make_id(student->group->name, true, member->work) : NULL;
    add_roster_row(inputs, student, id);
    csv_append_row(inputs->groups, (const char *[]){id, group}, 2);
    if (student->due > class_list->assignment->due) {
        g_autofree char *time = export_zip_format_time(inputs->zip, student->due);
        g_string_append_printf(inputs->extensions, "  %s: %s\n", id, time);
    }
    for (size_t at = 0; at < student->overrides->len; at++) {
        const Override *override = student->overrides->pdata[at];
        add_override(inputs, id, "", override->score, override->change, override->comment);
    }
    if (!student->submitter) {
        return true;
    }
    add_carried_marks(inputs, student, id);
    return class_list_shares_with_previous(class_list, index) ||
           add_work(inputs, student, group ?: id, error);
}

/* JSON is YAML too. */
static void append_json(GString *yaml, const char *lead, const json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
    g_string_append_printf(yaml, "%s %s\n", lead, text);
}

static void append_dates(GString *yaml, const GradeInputs *inputs)
{
    const Assignment *assignment = &inputs->course_class->assignment;
    const LatePolicy *late = &assignment->late;
    g_autofree char *due = export_zip_format_time(inputs->zip, assignment->due);
    g_string_append_printf(yaml, "due: %s\nlate:\n  flat: %.10g%%\n  per_day: %.10g%%\n", due,
                           late->flat_share * 100, late->daily_share * 100);
    g_string_append_printf(yaml, "  grace_minutes: %.10g\n", late->grace_seconds / 60);
    if (isfinite(late->max_days)) {
        g_string_append_printf(yaml, "  max_days: %.10g\n", late->max_days);
    }
    if (inputs->extensions->len > 0) {
        g_string_append_printf(yaml, "extensions:\n%s", inputs->extensions->str);
    }
}

static bool add_settings(const GradeInputs *inputs, const char *version_folder, bool has_groups,
                         GError **error)
{
    const Assignment *assignment = &inputs->course_class->assignment;
    g_autofree char *path = g_build_filename(version_folder, ASSIGNMENT_FILE, NULL);
    json_auto_t *listed = json_load_file(path, 0, NULL);
    const json_t *problems = json_object_get(listed, "problems");
    if (!problems) {
        return error_system(error, "cannot read %s", path);
    }
    json_auto_t *title = json_from_text(assignment->title);
    json_auto_t *zone = json_from_text(inputs->course_class->access->course->zone_name);
    g_autoptr(GString) yaml = g_string_new(NULL);
    append_json(yaml, "title:", title);
    g_string_append(yaml, "problems:\n");
    for (size_t index = 0; index < json_array_size(problems); index++) {
        append_json(yaml, "  -", json_array_get(problems, index));
    }
    g_string_append_printf(yaml, "hand_points: %.10g\nattempts: %s\ntimes: times.csv\n%s",
                           assignment->hand_points, assignment->best_counts ? "best" : "latest",
                           has_groups ? "groups: groups.csv\n" : "");
    append_json(yaml, "timezone:", zone);
    if (assignment->due) {
        append_dates(yaml, inputs);
    }
    return export_zip_add_text(inputs->zip, ASSIGNMENT_FILE, yaml->str, error);
}

bool grade_inputs_add(ExportZip *zip, const CourseClass *course_class, const char *version_folder,
                      GError **error)
{
    g_autoptr(GString) roster = g_string_new("id,name,mark\n");
    g_autoptr(GString) groups = g_string_new("id,group\n");
    g_autoptr(GString) times = g_string_new("id,submitted,note\n");
    g_autoptr(GString) overrides = g_string_new("id,problem,score,change,comment\n");
    g_autoptr(GString) extensions = g_string_new(NULL);
    GradeInputs inputs = {zip, course_class, roster, groups, times, overrides, extensions};
    for (size_t index = 0; index < course_class->members->len; index++) {
        if (!add_student(&inputs, index, error)) {
            return false;
        }
    }
    bool has_groups = course_class->class_list->groups->list->len > 0;
    return add_settings(&inputs, version_folder, has_groups, error) &&
           export_zip_add_text(zip, "roster.csv", roster->str, error) &&
           export_zip_add_text(zip, "times.csv", times->str, error) &&
           export_zip_add_text(zip, "grades/" OVERRIDES_FILE, overrides->str, error) &&
           (!has_groups || export_zip_add_text(zip, "groups.csv", groups->str, error));
}
