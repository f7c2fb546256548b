#include "grading/downloads/sheet_groups.h"

#include "grading/downloads/owners.h"

/* A larger group is a class or a tutorial. */
enum { MAX_GROUP_SIZE = 8 };

typedef enum { WORK_INDIVIDUAL, WORK_UNCLEAR, WORK_BY_MEMBERS, WORK_BY_GROUPS } WorkKind;

/* In group work, most groups have one submission. Copies are a sign of neither kind. */
static WorkKind judge_by_counts(const ClassList *roll, const StudentGroups *groups,
                                const Owner *owners)
{
    g_autoptr(GHashTable) lists = owners_list_by_group(roll, groups, owners);
    size_t with_one = 0;
    size_t with_several = 0;
    size_t largest = 0;
    for (size_t index = 0; index < groups->list->len; index++) {
        const StudentGroup *group = groups->list->pdata[index];
        const GArray *senders = g_hash_table_lookup(lists, group);
        with_one += senders->len == 1;
        with_several += senders->len > 1 && !owners_have_copies(roll, senders);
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

static bool find_work_kind(const ClassList *roll, const StudentGroups *groups, WorkKind *kind,
                           GError **error)
{
    const GPtrArray *senders = roll->download->senders;
    g_autofree Owner *owners = owners_find(roll, groups);
    size_t with_group_names = 0;
    for (size_t index = 0; index < senders->len; index++) {
        if (owners[index].kind == OWNER_GROUP) {
            *kind = WORK_BY_GROUPS;
            return true;
        }
        const Sender *sender = senders->pdata[index];
        with_group_names += groups_find(groups, sender->person.name) != NULL;
    }
    if (with_group_names == senders->len) {
        return error_input(error,
                           "each submission, such as %s, has the name of both a student and a "
                           "group of the sheet; rename the groups, or their column if this is not "
                           "group work",
                           ((const Sender *)senders->pdata[0])->person.name);
    }
    *kind = judge_by_counts(roll, groups, owners);
    return true;
}

bool sheet_groups_choose(ClassList *roll, GError **error)
{
    roll->groups = roll->sheet ? groups_of_sheet(roll->sheet) : groups_new(NULL);
    /* Moodle's worksheet has the column only for group work. */
    if (roll->groups->list->len == 0 || sheet_platform(roll->sheet) == PLATFORM_MOODLE) {
        return true;
    }
    WorkKind kind = WORK_INDIVIDUAL;
    if (!find_work_kind(roll, roll->groups, &kind, error)) {
        return false;
    }
    if (kind == WORK_BY_MEMBERS) {
        class_list_warn(roll, "this is marked as group work, since the sheet's groups have one "
                              "submission each; if it is not, rename the column of groups");
    }
    if (kind == WORK_INDIVIDUAL || kind == WORK_UNCLEAR) {
        class_list_warn(roll,
                        "the sheet's groups are not used; if this is group work, give the sheet as "
                        "--groups too, and if not, rename that column");
        roll->may_be_group_work = kind == WORK_UNCLEAR;
        groups_free(roll->groups);
        roll->groups = groups_new(roll->sheet);
    }
    return true;
}
