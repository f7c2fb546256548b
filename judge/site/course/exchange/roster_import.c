#include "site/course/exchange/roster_import.h"

#include "base/json.h"
#include "grading/gradebook/student_groups.h"
#include "site/course/course_people.h"
#include "site/course/exchange/enrolment.h"
#include "site/course/exchange/known_people.h"
#include "site/course/work/work_groups.h"

typedef struct {
    const CourseAccess *access;
    const KnownPeople *known;
    bool *is_listed; /* by known person */
    bool is_dry_run;
} RosterImport;

static void set_text(json_t *row, const char *key, const char *text)
{
    json_object_set_new(row, key, json_from_text(text));
}

static void set_outcome(json_t *row, const char *status, gint64 member, const char *username)
{
    set_text(row, "status", status);
    set_text(row, "username", username);
    json_object_set_new(row, "id", member ? json_integer(member) : json_null());
}

static void note_other_name(json_t *row, const char *name, const ListedStudent *listed)
{
    if (*listed->name && !person_names_match(name, listed->name)) {
        g_autofree char *note = g_strdup_printf("the account's name is %s", name);
        set_text(row, "note", note);
    }
}

static bool update_known(const RosterImport *import, const KnownPerson *person,
                         const ListedStudent *listed, const char *group, json_t *row,
                         GError **error)
{
    const CourseAccess *access = import->access;
    if (person->is_removed) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "was removed from the course; to undo that, change the role of %s",
                           person->username);
    }
    if (!person->is_student) {
        set_outcome(row, "enrolled", person->member, person->username);
        set_text(row, "note", "is on the staff, and stays so");
        return true;
    }
    g_autoptr(Member) member = member_read(access->site, person->member, error);
    CoursePlace place = {NULL, *person->student_id ? NULL : listed->student_id, group};
    if (!member || !course_people_set(access, member, place, error)) {
        return false;
    }
    set_outcome(row, "enrolled", person->member, person->username);
    set_text(row, "student_id", place.student_id ?: person->student_id);
    set_text(row, "group", group ?: person->group);
    note_other_name(row, person->name, listed);
    return known_people_remember(access, person->member, listed, error);
}

static bool add_unknown(const RosterImport *import, const ListedStudent *listed, const char *group,
                        json_t *row, GError **error)
{
    bool is_new = false;
    g_autoptr(Member) member = enrolment_add(import->access, listed, group, &is_new, error);
    if (!member) {
        return false;
    }
    set_outcome(row, is_new ? "new" : "member", is_new && import->is_dry_run ? 0 : member->id,
                member->username);
    note_other_name(row, member->name, listed);
    if (!*listed->name) {
        set_text(row, "name", member->name);
    }
    return true;
}

/* Rows that have only a shared name are counted against the students of that name. */
static bool import_row(const RosterImport *import, int found, const ListedStudent *listed,
                       const char *group, json_t *row, GError **error)
{
    if (found >= 0) {
        return update_known(import, known_people_at(import->known, found), listed, group, row,
                            error);
    }
    if (found == PERSON_AMBIGUOUS && listed_student_has_id(listed)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "it is not clear which student this is; give the right one this id");
    }
    int namesake = found == PERSON_AMBIGUOUS
                       ? known_people_find_namesake(import->known, listed, import->is_listed)
                       : PERSON_UNKNOWN;
    if (namesake < 0) {
        return add_unknown(import, listed, group, row, error);
    }
    const KnownPerson *person = known_people_at(import->known, namesake);
    import->is_listed[namesake] = true;
    set_outcome(row, person->is_removed ? "refused" : "enrolled",
                person->is_removed ? 0 : person->member, person->username);
    set_text(row, "group", person->group);
    set_text(row, "note", "several have this name and no id, so nothing is changed");
    return true;
}

static json_t *import_rows(const RosterImport *import, const Sheet *sheet, GError **error)
{
    g_autoptr(GPtrArray) list = listed_student_read_sheet(sheet);
    g_autoptr(StudentGroups) groups = student_groups_of_sheet(sheet);
    g_autofree int *found = known_people_match(import->known, list);
    for (size_t at = 0; at < list->len; at++) {
        if (found[at] >= 0) {
            import->is_listed[found[at]] = true;
        }
    }
    json_auto_t *rows = json_array();
    for (size_t at = 0; at < list->len; at++) {
        const ListedStudent *listed = list->pdata[at];
        const char *group = groups->by_row[at] ? groups->by_row[at]->name : "";
        json_t *row = json_pack("{sn ss ss ss so ss ss}", "id", "name", listed->name, "student_id",
                                listed->student_id, "username", "", "group", json_from_text(group),
                                "status", "refused", "note", "");
        json_array_append_new(rows, row);
        g_autoptr(GError) cause = NULL;
        if (import_row(import, found[at], listed, groups->list->len ? group : NULL, row, &cause)) {
            continue;
        }
        if (cause->domain != REFUSAL) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        set_text(row, "note", cause->message);
    }
    return json_incref(rows);
}

static json_t *import_sheet(const CourseAccess *access, const Sheet *sheet, bool is_dry_run,
                            GError **error)
{
    g_autoptr(KnownPeople) known = known_people_read(access, error);
    if (!known) {
        return NULL;
    }
    g_autofree bool *is_listed = g_new0(bool, known_people_count(known) + 1);
    RosterImport import = {access, known, is_listed, is_dry_run};
    json_auto_t *rows = import_rows(&import, sheet, error);
    if (!rows || !work_groups_follow_roster(access, error)) {
        return NULL;
    }
    json_t *unlisted = json_array();
    for (size_t index = 0; index < known_people_count(known); index++) {
        const KnownPerson *person = known_people_at(known, index);
        if (person->is_student && !is_listed[index]) {
            json_array_append_new(unlisted, json_from_text(person->name));
        }
    }
    Platform platform = sheet_platform(sheet);
    return json_pack("{ss sO so}", "platform",
                     platform == PLATFORM_NONE ? "a plain roster" : platform_name(platform), "rows",
                     rows, "unlisted", unlisted);
}

json_t *roster_import_run(const CourseAccess *access, const char *path, bool is_dry_run,
                          GError **error)
{
    g_autoptr(Sheet) sheet = sheet_read(path, NULL, NULL, error);
    if (!sheet) {
        return NULL;
    }
    if (sheet_count(sheet) == 0 || sheet_count(sheet) > MAX_ACCOUNTS) {
        error_input(error, "%s: must list from 1 to %d students", path, MAX_ACCOUNTS);
        return NULL;
    }
    if (sheet_platform(sheet) == PLATFORM_MOODLE && !*sheet_person(sheet, 0).name) {
        error_input(error, "%s: hides the students' names; take another assignment's", path);
        return NULL;
    }
    Store *store = access->site->store;
    if (!store_begin(store, error)) {
        return NULL;
    }
    json_auto_t *reply = import_sheet(access, sheet, is_dry_run, error);
    store_end(store, reply && !is_dry_run, error);
    return *error ? NULL : json_incref(reply);
}
