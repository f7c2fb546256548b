#include "grading/students/submission_owners.h"

#include "base/text.h"

/* Canvas's ids are its users' even in group work, unless it hides the names. */
static bool has_canvas_ids(const ClassList *class_list)
{
    return class_list->download->platform == PLATFORM_CANVAS &&
           sheet_platform(class_list->roster) == PLATFORM_CANVAS;
}

static bool is_canvas_name_of(const char *listed, const char *name)
{
    return person_names_match(name, listed) || person_name_begins(listed, name);
}

/* Two numbers may be equal by chance, as a group's and a participant's are in Moodle. */
static bool is_same_person(const ClassList *class_list, Person submitter, Person listed)
{
    if (download_is_anonymous(class_list->download)) {
        return !has_canvas_ids(class_list);
    }
    if (!text_is_digits(submitter.id) || strcmp(submitter.id, submitter.name) == 0) {
        return true;
    }
    if (!*listed.name) {
        return sheet_platform(class_list->roster) == PLATFORM_NONE;
    }
    if (class_list->download->platform == PLATFORM_CANVAS) {
        return is_canvas_name_of(listed.name, submitter.name) ||
               person_name_is_within(listed.name, submitter.name);
    }
    if (person_names_match(submitter.name, listed.name) ||
        person_name_is_within(listed.name, submitter.name)) {
        return true;
    }
    return strchr(submitter.name, ' ') && person_name_is_within(submitter.name, listed.name);
}

/* Canvas puts the files of one member under the group's name. */
static SubmissionOwner find_canvas_owner(const ClassList *class_list, const StudentGroups *groups,
                                         const Submitter *submitter, int row)
{
    const StudentGroup *own = groups->by_row[row];
    const char *name = submitter->person.name;
    if (own && student_groups_is_called(own, name)) {
        return (SubmissionOwner){OWNER_GROUP, -1, own};
    }
    if (is_canvas_name_of(sheet_person(class_list->roster, row).name, name)) {
        return (SubmissionOwner){OWNER_STUDENT, row, own};
    }
    return (SubmissionOwner){submitter->has_unclear_id ? OWNER_OTHER_NAME : OWNER_RENAMED, row,
                             NULL};
}

/* `row` is where the submitter's id or name is in the roster, or negative. */
static SubmissionOwner find_owner(const ClassList *class_list, const StudentGroups *groups,
                                  const Submitter *submitter, int row)
{
    if (row >= 0 && has_canvas_ids(class_list) && !download_is_anonymous(class_list->download)) {
        return find_canvas_owner(class_list, groups, submitter, row);
    }
    const StudentGroup *named = student_groups_find(groups, submitter->person.name);
    if (row >= 0 &&
        is_same_person(class_list, submitter->person, sheet_person(class_list->roster, row))) {
        if (named && named != groups->by_row[row]) {
            return (SubmissionOwner){OWNER_TWO_OWNERS, row, NULL};
        }
        return (SubmissionOwner){OWNER_STUDENT, row, groups->by_row[row]};
    }
    if (named) {
        return (SubmissionOwner){OWNER_GROUP, -1, named};
    }
    return (SubmissionOwner){row >= 0 ? OWNER_OTHER_NAME : OWNER_UNKNOWN, row, NULL};
}

SubmissionOwner *submission_owners_find(const ClassList *class_list, const StudentGroups *groups)
{
    const GPtrArray *submitters = class_list->download->submitters;
    g_autofree Person *people = g_new(Person, submitters->len);
    for (size_t index = 0; index < submitters->len; index++) {
        people[index] = ((const Submitter *)submitters->pdata[index])->person;
    }
    g_autofree int *rows = sheet_match(class_list->roster, people, submitters->len);
    SubmissionOwner *owners = g_new(SubmissionOwner, submitters->len);
    for (size_t index = 0; index < submitters->len; index++) {
        owners[index] = find_owner(class_list, groups, submitters->pdata[index], rows[index]);
    }
    return owners;
}

GHashTable *submission_owners_list_by_group(const ClassList *class_list,
                                            const StudentGroups *groups,
                                            const SubmissionOwner *owners)
{
    GHashTable *lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (size_t index = 0; index < groups->list->len; index++) {
        g_hash_table_insert(lists, groups->list->pdata[index],
                            g_array_new(FALSE, FALSE, sizeof(int)));
    }
    for (int index = 0; index < (int)class_list->download->submitters->len; index++) {
        if (owners[index].group) {
            g_array_append_val(g_hash_table_lookup(lists, owners[index].group), index);
        }
    }
    return lists;
}

bool submission_owners_have_copies(const ClassList *class_list, const GArray *submitters)
{
    const GPtrArray *all = class_list->download->submitters;
    g_autofree char *first = submitter_digest(all->pdata[g_array_index(submitters, int, 0)]);
    for (size_t place = 1; first && place < submitters->len; place++) {
        g_autofree char *other =
            submitter_digest(all->pdata[g_array_index(submitters, int, place)]);
        if (g_strcmp0(first, other) != 0) {
            return false;
        }
    }
    return first != NULL;
}
