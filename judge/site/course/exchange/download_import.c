#include "site/course/exchange/download_import.h"

#include "base/json.h"
#include "grading/students/unclaimed_work.h"
#include "site/course/exchange/download_store.h"
#include "site/course/exchange/enrolment.h"
#include "site/course/exchange/lateness_warnings.h"
#include "site/course/versions/assignment_version.h"
#include "site/course/work/attempt_judging.h"
#include "site/course/work/work_groups.h"

/* A second submission of a group that is known is in doubt, but is no stranger's. */
static bool is_stranger(const Student *student)
{
    return student->row < 0 && !student->group;
}

static bool is_roster_group(const KnownPeople *known, const char *name)
{
    for (size_t index = 0; index < known_people_count(known); index++) {
        StudentGroup group = {.name = (char *)known_people_at(known, index)->group};
        if (*group.name && student_groups_is_called(&group, name)) {
            return true;
        }
    }
    return false;
}

static bool check_groups_allowed(const CourseAccess *access, const DownloadClass *read,
                                 GError **error)
{
    const ClassList *class_list = read->class_list;
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        bool is_unclaimed = is_stranger(student) || student->sharing == SHARING_UNKNOWN;
        if (access->assignment->group_size < 2 && is_unclaimed &&
            is_roster_group(read->known, student->submitter->person.name)) {
            return refusal_set(error, REFUSED_CONFLICT,
                               "the download has work of the group %s; first allow groups in the "
                               "assignment's settings",
                               student->submitter->person.name);
        }
    }
    return true;
}

static bool may_be_known(const DownloadClass *read, const Student *stranger)
{
    /* A plain folder has no id to tell a second one of a student's from somebody else's. */
    if (read->class_list->download->platform == PLATFORM_NONE) {
        g_autoptr(GPtrArray) namesakes = unclaimed_work_find_namesakes(read->class_list, stranger);
        if (namesakes->len > 0) {
            return true;
        }
    }
    return known_people_have_name(read->known, stranger->person.name) ||
           is_roster_group(read->known, stranger->person.name) ||
           stranger->submitter->has_unclear_id;
}

static bool enrol_strangers(const CourseAccess *access, const DownloadClass *read, GError **error)
{
    const ClassList *class_list = read->class_list;
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (!is_stranger(student) || may_be_known(read, student)) {
            continue;
        }
        g_autoptr(ListedStudent) listed =
            listed_student_new(class_list->download->platform, student->person);
        bool is_new = false;
        g_autoptr(Member) member = enrolment_add(access, listed, NULL, &is_new, error);
        if (!member) {
            g_prefix_error(error, "%s cannot be enrolled: ", listed->name);
            return false;
        }
    }
    return true;
}

static json_t *list_strangers(const DownloadClass *read)
{
    const ClassList *class_list = read->class_list;
    json_t *names = json_array();
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (is_stranger(student)) {
            g_autofree char *name = student_name_with_id(student);
            json_array_append_new(names, json_from_text(name));
        }
    }
    return names;
}

/* Returns how many students have work in it. */
static int warn_of_unused_work(const DownloadClass *read)
{
    const ClassList *class_list = read->class_list;
    bool is_moodle = class_list->download->platform == PLATFORM_MOODLE;
    int count = 0;
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        const KnownPerson *person = download_class_person(read, student);
        g_autofree char *name = student_name_with_id(student);
        if (person && person->is_student) {
            count += student->submitter != NULL;
        } else if (student->row >= 0 && student->submitter) {
            class_list_warn(class_list, "%s: is not a student of the course, and is passed over",
                            name);
        } else if (is_stranger(student) && may_be_known(read, student)) {
            class_list_warn(class_list,
                            "%s: may be somebody in the course, so is not enrolled, and the work "
                            "is left out; first import %s as the roster",
                            name,
                            is_moodle ? "this assignment's worksheet" : "the platform's sheet");
        }
    }
    return count;
}

static bool follow_roster(const CourseAccess *access, GError **error)
{
    Store *store = access->site->store;
    return store_begin(store, error) &&
           store_end(store, work_groups_follow_roster(access, error), error);
}

static bool read_and_enrol(DownloadClass *read, const CourseAccess *access,
                           const Assignment *assignment, const SentFile *sent, bool enrols,
                           GError **error)
{
    if (!follow_roster(access, error) ||
        !download_class_read(read, access, assignment, sent, error) ||
        !download_store_check(access, read->class_list->download->platform, error) ||
        !check_groups_allowed(access, read, error)) {
        return false;
    }
    if (!enrols) {
        return true;
    }
    Store *store = access->site->store;
    if (!store_begin(store, error) ||
        !store_end(store, enrol_strangers(access, read, error), error)) {
        return false;
    }
    download_class_clear(read);
    return download_class_read(read, access, assignment, sent, error);
}

json_t *download_import_run(CourseAccess *access, const SentFile *sent, bool enrols, GError **error)
{
    g_autoptr(AssignmentVersion) version =
        assignment_version_get(access, access->assignment->version, error);
    if (!version) {
        return NULL;
    }
    Assignment assignment = {
        .title = "Mark", .tasks = version->assignment->tasks, .zone = access->course->zone};
    g_auto(DownloadClass) read = {0};
    if (!read_and_enrol(&read, access, &assignment, sent, enrols, error)) {
        return NULL;
    }
    const ClassList *class_list = read.class_list;
    json_auto_t *strangers = list_strangers(&read);
    int student_count = warn_of_unused_work(&read);
    bool is_stored = enrols || json_array_size(strangers) == 0;
    int new_count = is_stored ? download_store_run(access, &read, error) : 0;
    if (new_count < 0) {
        return NULL;
    }
    if (is_stored && (!attempt_judging_queue_waiting(access, 0, error) ||
                      !lateness_warnings_add(access, class_list, error))) {
        return NULL;
    }
    return json_pack("{sb ss si si sO so}", "is_stored", is_stored, "platform",
                     platform_name(class_list->download->platform), "student_count", student_count,
                     "new_attempt_count", new_count, "unknown", strangers, "warnings",
                     json_from_texts(class_list->warnings));
}
