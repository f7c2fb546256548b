#include "site/course/versions/course_folders.h"

#include "base/file.h"
#include "base/json.h"
#include "base/terminal.h"
#include "site/course/versions/assignment_intake.h"

static bool take_folder(CourseAccess *access, IntakeTarget target, GError **error)
{
    g_autofree char *shown = g_build_filename(COURSES_FOLDER, access->course->id, target.id, NULL);
    g_autofree char *path = course_path(access->site, shown, NULL);
    if (!file_is_folder(path)) {
        return refusal_set(error, REFUSED_NOT_FOUND, "the site has no folder %s", shown);
    }
    return assignment_intake_take(access, target, &(IntakeSource){"folder", path, .shown = shown},
                                  error);
}

bool course_folders_reload(CourseAccess *access, GError **error)
{
    g_autofree char *id = g_strdup(access->assignment->id);
    return take_folder(access, (IntakeTarget){id, .may_replace = true}, error);
}

/* Other folders may hold problems that assignments share. */
static bool holds_assignment(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *file = NULL;
    return file_is_folder(path) && (!assignment_find_file(path, &file, NULL) || file);
}

json_t *course_folders_take_in(CourseAccess *access, GError **error)
{
    g_autofree char *folder = course_path(access->site, COURSES_FOLDER, access->course->id);
    g_auto(GStrv) names = file_list(folder, NULL);
    json_auto_t *warnings = json_array();
    for (char **name = names; name && *name; name++) {
        g_autoptr(CourseAssignment) present =
            course_assignment_find(access->site, access->course, *name, error);
        if (*error) {
            return NULL;
        }
        g_autoptr(GError) cause = NULL;
        if (!present && holds_assignment(folder, *name) &&
            !take_folder(access, (IntakeTarget){.id = *name}, &cause)) {
            g_autofree char *text = g_strdup_printf("%s: %s", *name, cause->message);
            json_array_append_new(warnings, json_from_text(text));
        }
        g_clear_pointer(&access->assignment, course_assignment_free);
        if (!access->course) {
            refusal_set(error, REFUSED_NOT_FOUND, "the course has been deleted");
            return NULL;
        }
    }
    return json_incref(warnings);
}

/* That of its first assignment that names one. */
static char *choose_zone(const char *folder)
{
    g_auto(GStrv) names = file_list(folder, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, ASSIGNMENT_FILE, NULL);
        g_autoptr(Node) document = file_is_regular(path) ? node_read_map(path, NULL) : NULL;
        const Node *zone = node_get(document, "timezone");
        if (zone && zone->text) {
            return g_strdup(zone->text);
        }
    }
    return g_strdup("UTC");
}

static bool take_in_course(Site *site, const char *id, GError **error)
{
    g_autoptr(Course) course = course_find(site, id, error);
    if (!course && !*error) {
        g_autofree char *folder = course_path(site, COURSES_FOLDER, id);
        g_autofree char *zone = choose_zone(folder);
        course = course_add(site, id, id, zone, error);
    }
    g_auto(CourseAccess) access = {.site = site, .now_ms = site_now_ms()};
    if (!course || !course_access_enter(&access, id, error)) {
        return false;
    }
    json_auto_t *warnings = course_folders_take_in(&access, error);
    for (size_t index = 0; index < json_array_size(warnings); index++) {
        terminal_message("error", COURSES_FOLDER "/%s/%s", id,
                         json_string_value(json_array_get(warnings, index)));
    }
    return warnings != NULL;
}

bool course_folders_take_in_all(Site *site, GError **error)
{
    g_autofree char *folder = course_path(site, COURSES_FOLDER, NULL);
    g_auto(GStrv) names = site->only_contest ? NULL : file_list(folder, NULL);
    for (char **name = names; name && *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (!file_is_folder(path) || take_in_course(site, *name, error)) {
            continue;
        }
        if ((*error)->domain != REFUSAL) {
            return false;
        }
        terminal_message("error", COURSES_FOLDER "/%s: %s", *name, (*error)->message);
        g_clear_error(error);
    }
    return true;
}
