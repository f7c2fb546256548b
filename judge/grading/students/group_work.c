#include "grading/students/group_work.h"

#include "grading/students/submission_owners.h"

/* A larger group is a class or a tutorial. */
enum { MAX_GROUP_SIZE = 8 };

typedef enum { WORK_INDIVIDUAL, WORK_UNCLEAR, WORK_BY_MEMBERS, WORK_BY_GROUPS } WorkKind;

/* In group work, most groups have one submission. Copies are a sign of neither kind. */
static WorkKind decide_by_counts(const ClassList *class_list, const StudentGroups *groups,
                                 const SubmissionOwner *owners)
{
    g_autoptr(GHashTable) lists = submission_owners_list_by_group(class_list, groups, owners);
    size_t with_one = 0;
    size_t with_several = 0;
    size_t largest = 0;
    for (size_t index = 0; index < groups->list->len; index++) {
        const StudentGroup *group = groups->list->pdata[index];
        const GArray *submitters = g_hash_table_lookup(lists, group);
        with_one += submitters->len == 1;
        with_several +=
            submitters->len > 1 && !submission_owners_have_copies(class_list, submitters);
        largest = MAX(largest, group->rows->len);
    }
    if (with_one <= with_several || largest == 1) {
        return WORK_INDIVIDUAL;
    }
    if (with_one < 2 || 2 * with_one < groups->list->len || largest > MAX_GROUP_SIZE) {
        return WORK_UNCLEAR;
    }
    return WORK_BY_MEMBERS;
}

static bool find_work_kind(const ClassList *class_list, const StudentGroups *groups, WorkKind *kind,
                           GError **error)
{
    const GPtrArray *submitters = class_list->download->submitters;
    g_autofree SubmissionOwner *owners = submission_owners_find(class_list, groups);
    size_t with_group_names = 0;
    for (size_t index = 0; index < submitters->len; index++) {
        if (owners[index].kind == OWNER_GROUP) {
            *kind = WORK_BY_GROUPS;
            return true;
        }
        const Submitter *submitter = submitters->pdata[index];
        with_group_names += student_groups_find(groups, submitter->person.name) != NULL;
    }
    if (with_group_names == submitters->len) {
        return error_input(error,
                           "each submission, such as %s, has the name of both a student and a "
                           "group of the sheet; rename the groups, or their column if this is not "
                           "group work",
                           ((const Submitter *)submitters->pdata[0])->person.name);
    }
    *kind = decide_by_counts(class_list, groups, owners);
    return true;
}

bool group_work_detect(ClassList *class_list, GError **error)
{
    class_list->groups =
        class_list->sheet ? student_groups_of_sheet(class_list->sheet) : student_groups_new(NULL);
    /* Moodle's worksheet has the column only for group work. */
    if (class_list->groups->list->len == 0 ||
        sheet_platform(class_list->sheet) == PLATFORM_MOODLE) {
        return true;
    }
    WorkKind kind = WORK_INDIVIDUAL;
    if (!find_work_kind(class_list, class_list->groups, &kind, error)) {
        return false;
    }
    if (kind == WORK_BY_MEMBERS) {
        class_list_warn(class_list,
                        "this is marked as group work, since the sheet's groups have one "
                        "submission each; if it is not, rename the column of groups");
    }
    if (kind == WORK_INDIVIDUAL || kind == WORK_UNCLEAR) {
        class_list_warn(class_list,
                        "the sheet's groups are not used; if this is group work, give the sheet as "
                        "--groups too, and if not, rename that column");
        class_list->may_be_group_work = kind == WORK_UNCLEAR;
        student_groups_free(class_list->groups);
        class_list->groups = student_groups_new(class_list->sheet);
    }
    return true;
}
