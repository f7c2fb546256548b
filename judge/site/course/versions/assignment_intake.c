#include "site/course/versions/assignment_intake.h"

#include "base/file.h"
#include "base/json.h"
#include "engine/boxed_unpack.h"
#include "problem/formats/load.h"
#include "site/contest/config/problems_yaml.h"
#include "site/course/course_log.h"
#include "site/course/versions/assignment_version.h"
#include "site/course/versions/file_settings.h"
#include "site/course/versions/version_folder.h"
#include "site/course/work/attempt_judging.h"

typedef struct {
    CourseAccess *access;
    IntakeTarget target;
    const IntakeSource *source;
    Assignment *given; /* as its own files have it */
    char *folder;
    AssignmentVersion *version;
    json_t *warnings;
} Intake;

/* NULL also if it is new. */
static CourseAssignment *check_target(const CourseAccess *access, IntakeTarget target,
                                      GError **error)
{
    if (!config_is_id(target.id)) {
        refusal_set(error, REFUSED_BAD_REQUEST, "an assignment's id must be " ID_RULE);
        return NULL;
    }
    g_autoptr(CourseAssignment) present =
        course_assignment_find(access->site, access->course, target.id, error);
    if (present && !target.may_replace) {
        refusal_set(error, REFUSED_CONFLICT, "the course has an assignment with the id %s already",
                    target.id);
        return NULL;
    }
    return g_steal_pointer(&present);
}

static bool check_stays_inside(const Intake *intake, const Problem *problem, GError **error)
{
    if (problem->from_archive || version_folder_is_bundled(problem)) {
        return true;
    }
    g_autofree char *real = realpath(problem->folder, NULL);
    g_autofree char *top = realpath(intake->source->path, NULL);
    if (!real || !top || !file_is_within(real, top)) {
        return error_input(error, "%s: the problem %s is outside it", intake->source->shown,
                           problem->name);
    }
    ProblemLocation location = {problem->name, problem->folder, problem->folder,
                                .from_archive = true};
    g_autoptr(Problem) confined = problem_load_at(&location, LOAD_TO_GRADE, error);
    return confined != NULL;
}

static void give_points(const Intake *intake)
{
    double points = intake->target.points;
    const Assignment *given = intake->given;
    Task *task = assignment_task(given, 0);
    if (points > 0 && !given->document) {
        task->points = points;
    } else if (points > 0 && (given->tasks->len > 1 || task_max_score(task) != points)) {
        json_array_append_new(intake->warnings,
                              json_string("the points are those of " ASSIGNMENT_FILE
                                          ", and not those that were typed"));
    }
}

static bool prepare(Intake *intake, GError **error)
{
    const IntakeSource *source = intake->source;
    const Assignment *given = intake->given = assignment_load(source->path, error);
    for (size_t task = 0; given && source->is_uploaded && task < given->tasks->len; task++) {
        if (!check_stays_inside(intake, assignment_task(given, task)->problem, error)) {
            return false;
        }
    }
    if (!given) {
        return false;
    }
    give_points(intake);
    const char *whole = given->document ? source->path : NULL;
    if (!version_folder_write(intake->folder, given, whole, error)) {
        return false;
    }
    intake->version = assignment_version_load(intake->access->site, intake->folder, NULL, error);
    if (intake->version && intake->version->trouble) {
        return error_input(error, "%s", intake->version->trouble);
    }
    return intake->version != NULL;
}

static gint64 insert_version(const Intake *intake, gint64 assignment_key, GError **error)
{
    const IntakeSource *source = intake->source;
    json_auto_t *tasks = assignment_version_describe_tasks(intake->version);
    g_autofree char *tasks_text = json_dumps(tasks, JSON_COMPACT);
    g_autofree char *form = source->form ? json_dumps(source->form, JSON_COMPACT) : NULL;
    g_autofree char *name = g_path_get_basename(intake->folder);
    return store_insert(intake->access->site->store, error,
                        "INSERT INTO assignment_versions"
                        " (assignment, folder, source, form, warnings, max_score, tasks)"
                        " VALUES (?, ?, ?, ?, '[]', ?, ?)",
                        "isssfs", assignment_key, name, source->kind, form,
                        assignment_max_score(intake->version->assignment), tasks_text);
}

static bool store_new(Intake *intake, GError **error)
{
    CourseAccess *access = intake->access;
    Store *store = access->site->store;
    gint64 key = store_insert(store, error,
                              "INSERT INTO assignments (course, id, title) VALUES (?1, ?2, ?2)",
                              "is", access->course->key, intake->target.id);
    intake->version->key = key ? insert_version(intake, key, error) : 0;
    return intake->version->key &&
           store_change(store, error, "UPDATE assignments SET version = ? WHERE key = ?", "ii",
                        intake->version->key, key) &&
           course_access_enter_assignment(access, intake->target.id, error) &&
           file_settings_adopt(access, intake->given, intake->source->title, error) &&
           course_log_add(access, 0, error, "made the assignment");
}

static bool store_replacement(Intake *intake, GError **error)
{
    CourseAccess *access = intake->access;
    Store *store = access->site->store;
    if (!course_access_enter_assignment(access, intake->target.id, error)) {
        return false;
    }
    gint64 key = access->assignment->key;
    gint64 attempts = store_select_number(
        store, error,
        "SELECT count(*) FROM assignment_students s JOIN attempts USING (work)"
        " JOIN course_members c ON c.member = s.member AND course = ? AND role != 'assistant'"
        " WHERE assignment = ?",
        "ii", access->course->key, key);
    intake->version->key = attempts >= 0 ? insert_version(intake, key, error) : 0;
    file_settings_compare(access, intake->given, intake->warnings);
    return intake->version->key &&
           store_change(store, error,
                        "UPDATE assignments SET version = iif(?1, version, ?2),"
                        " correction = iif(?1, ?2, 0) WHERE key = ?3",
                        "dii", attempts > 0, intake->version->key, key) &&
           course_log_add(access, 0, error,
                          attempts > 0 ? "proposed corrected tests" : "replaced the problems");
}

static bool store(Intake *intake, GError **error)
{
    CourseAccess *access = intake->access;
    if (!course_access_enter(access, access->course->id, error)) {
        return false;
    }
    g_autoptr(CourseAssignment) present = check_target(access, intake->target, error);
    if (*error || !(present ? store_replacement(intake, error) : store_new(intake, error)) ||
        !course_access_refresh_assignment(access, error) ||
        !file_settings_apply_lists(access, intake->given, intake->warnings, error)) {
        return false;
    }
    g_autofree char *text = json_dumps(intake->warnings, JSON_COMPACT);
    return store_change(access->site->store, error,
                        "UPDATE assignment_versions SET warnings = ? WHERE key = ?", "si", text,
                        intake->version->key);
}

static bool take(Intake *intake, GError **error)
{
    Site *site = intake->access->site;
    if (!prepare(intake, error) || !store_begin(site->store, error) ||
        !store_end(site->store, store(intake, error), error)) {
        return false;
    }
    assignment_version_keep(site, intake->version);
    return true;
}

static void forget_replaced(const CourseAccess *access, const CourseAssignment *before)
{
    assignment_version_forget(access->site, before->correction);
    if (before->version != access->assignment->version) {
        assignment_version_forget(access->site, before->version);
    }
}

bool assignment_intake_take(CourseAccess *access, IntakeTarget target, const IntakeSource *source,
                            GError **error)
{
    g_autoptr(CourseAssignment) present = check_target(access, target, error);
    g_autofree char *folder =
        *error ? NULL : course_make_folder(access->site, COURSE_VERSIONS_FOLDER, error);
    if (!folder) {
        return false;
    }
    json_auto_t *warnings = source->warning ? json_pack("[s]", source->warning) : json_array();
    Intake intake = {access, target, source, .folder = folder, .warnings = warnings};
    bool is_taken = take(&intake, error);
    g_clear_pointer(&intake.given, assignment_free);
    g_clear_pointer(&intake.version, assignment_version_unref);
    if (is_taken && present) {
        forget_replaced(access, present);
    }
    if (is_taken) {
        return attempt_judging_queue_waiting(access, 0, error);
    }
    g_autofree char *copy = g_build_filename(folder, "files", NULL);
    error_replace(error, copy, source->shown);
    error_replace(error, folder, source->shown);
    error_replace(error, source->path, source->shown);
    file_remove_tree(folder);
    return false;
}

bool assignment_intake_take_upload(CourseAccess *access, IntakeTarget target, const char *file_name,
                                   GBytes *archive, GError **error)
{
    g_autoptr(CourseAssignment) present G_GNUC_UNUSED = check_target(access, target, error);
    g_autofree char *scratch =
        *error ? NULL : course_make_folder(access->site, COURSE_SCRATCH_FOLDER, error);
    if (!scratch) {
        return false;
    }
    /* A lone problem without a folder around it gets its name from here. */
    g_autofree char *unpacked = g_build_filename(scratch, target.id, NULL);
    g_autofree char *path =
        boxed_unpack_problem(access->site->engine->box_config, file_name, archive, unpacked, error);
    IntakeSource source = {"upload", path, file_name, .is_uploaded = true};
    bool is_taken = path && assignment_intake_take(access, target, &source, error);
    file_remove_tree(scratch);
    return is_taken;
}

static json_t *list_library_problems(const Site *site, const json_t *problems, GError **error)
{
    json_auto_t *entries = json_array();
    g_autofree char *top = g_canonicalize_filename(site->config->folder, NULL);
    for (size_t index = 0; index < json_array_size(problems); index++) {
        const json_t *chosen = json_array_get(problems, index);
        const char *id = json_string_value(json_object_get(chosen, "id")) ?: "";
        g_autofree char *path = config_is_id(id) ? problems_yaml_locate(top, id) : NULL;
        if (!path) {
            refusal_set(error, REFUSED_NOT_FOUND, "the library has no problem \"%s\"", id);
            return NULL;
        }
        json_t *entry = json_pack("{so ss}", "problem", json_from_text(path), "name", id);
        json_t *points = json_object_get(chosen, "points");
        if (points && !json_is_null(points)) {
            json_object_set(entry, "points", points);
        }
        json_array_append_new(entries, entry);
    }
    if (json_array_size(entries) == 0) {
        refusal_set(error, REFUSED_BAD_REQUEST, "choose at least one problem");
        return NULL;
    }
    return json_pack("{sO}", "problems", entries);
}

/* NULL also if members can see none of them elsewhere. */
static char *warn_of_open_problems(Site *site, const json_t *problems, GError **error)
{
    g_autofree char *list = json_dumps(problems, JSON_COMPACT);
    g_autoptr(StoreRows) rows = store_select(
        site->store, error,
        "SELECT group_concat(DISTINCT problem) FROM contest_problems WHERE NOT is_hidden"
        " AND problem IN (SELECT json_extract(value, '$.id') FROM json_each(?))",
        "s", list);
    if (!store_next(rows, error) || store_is_null(rows, 0)) {
        return NULL;
    }
    return g_strdup_printf("%s: also in a contest or open in the library, where members can try "
                           "the secret tests and may read an editorial",
                           store_text(rows, 0));
}

bool assignment_intake_take_library(CourseAccess *access, IntakeTarget target,
                                    const json_t *problems, GError **error)
{
    Site *site = access->site;
    json_auto_t *document = list_library_problems(site, problems, error);
    g_autofree char *warning = document ? warn_of_open_problems(site, problems, error) : NULL;
    g_autofree char *scratch =
        *error ? NULL : course_make_folder(site, COURSE_SCRATCH_FOLDER, error);
    if (!scratch) {
        return false;
    }
    g_autofree char *text = json_dumps(document, JSON_COMPACT);
    IntakeSource source = {"library", scratch, "the list", .title = target.id, .warning = warning};
    bool is_taken = version_folder_write_text(scratch, ASSIGNMENT_FILE, text, error) &&
                    assignment_intake_take(access, target, &source, error);
    file_remove_tree(scratch);
    return is_taken;
}
