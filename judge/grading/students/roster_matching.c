#include "grading/students/roster_matching.h"

#include "grading/students/submission_owners.h"

#define SEVERAL_SUBMISSIONS "the group has several submissions, and it is not known which counts"

/* What one row of the roster is marked on. Submitters are indexes, or -1. */
typedef struct {
    int submitter;
    int own;
    Sharing sharing;
    const char *doubt;
} RowWork;

static const Submitter *submitter_at(const ClassList *class_list, size_t index)
{
    return class_list->download->submitters->pdata[index];
}

static const Submitter *submitter_in(const ClassList *class_list, const GArray *submitters,
                                     size_t place)
{
    return submitter_at(class_list, g_array_index(submitters, int, place));
}

/* Of copies, the one that came first counts. */
static int find_earliest(const ClassList *class_list, const GArray *submitters)
{
    size_t earliest = 0;
    for (size_t place = 1; place < submitters->len; place++) {
        const SubmittedAttempt *best =
            submitter_last_attempt(submitter_in(class_list, submitters, earliest));
        const SubmittedAttempt *other =
            submitter_last_attempt(submitter_in(class_list, submitters, place));
        if (other->time < best->time || other->flagged < best->flagged) {
            earliest = place;
        }
    }
    return g_array_index(submitters, int, earliest);
}

static void warn_of_several_submissions(const ClassList *class_list, const StudentGroup *group,
                                        const GArray *submitters)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t place = 0; place < submitters->len; place++) {
        const Upload *upload = submitter_in(class_list, submitters, place)->uploads->pdata[0];
        g_string_append_printf(names, "%s%s", place > 0 ? ", " : "", upload->shown);
    }
    class_list_warn(
        class_list,
        "the group %s has %u submissions (%s); for one mark, keep only the one that counts",
        group->name, submitters->len, names->str);
}

/* A member who has work under an unknown name keeps it. */
static void share(const StudentGroup *group, int submitter, Sharing sharing, RowWork *works)
{
    for (size_t member = 0; member < group->rows->len; member++) {
        RowWork *work = &works[g_array_index(group->rows, int, member)];
        if (work->sharing != SHARING_UNKNOWN) {
            work->submitter = submitter;
            work->sharing = sharing;
        }
    }
}

static void put_in_doubt(const StudentGroup *group, const char *doubt, bool even_with_own,
                         RowWork *works)
{
    for (size_t member = 0; member < group->rows->len; member++) {
        RowWork *work = &works[g_array_index(group->rows, int, member)];
        if (even_with_own || work->own < 0) {
            work->doubt = doubt;
        }
    }
}

/* `submitters` are those whose work counts for the group. */
static void find_group_work(const ClassList *class_list, const StudentGroup *group,
                            const GArray *submitters, const SubmissionOwner *owners, RowWork *works)
{
    bool has_named = false;
    for (size_t place = 0; place < submitters->len; place++) {
        has_named = has_named || owners[g_array_index(submitters, int, place)].kind == OWNER_GROUP;
    }
    if (submitters->len == 0) {
        if (student_groups_has_namesake(class_list->groups, group)) {
            put_in_doubt(group,
                         "the group has no submission, but another group has nearly its name",
                         false, works);
        }
    } else if (submitters->len == 1) {
        share(group, g_array_index(submitters, int, 0), has_named ? SHARING_NAMED : SHARING_BY_ONE,
              works);
    } else if (!has_named && submission_owners_have_copies(class_list, submitters)) {
        share(group, find_earliest(class_list, submitters), SHARING_COPIES, works);
    } else {
        warn_of_several_submissions(class_list, group, submitters);
        put_in_doubt(group, SEVERAL_SUBMISSIONS, has_named, works);
    }
}

/* One for each row of the roster. */
static RowWork *find_works(const ClassList *class_list, const SubmissionOwner *owners)
{
    size_t rows = sheet_count(class_list->roster);
    RowWork *works = g_new0(RowWork, rows + 1);
    for (size_t row = 0; row < rows; row++) {
        works[row] = (RowWork){.submitter = -1, .own = -1};
    }
    for (int index = 0; index < (int)class_list->download->submitters->len; index++) {
        SubmissionOwner owner = owners[index];
        if (owner.kind == OWNER_STUDENT) {
            works[owner.row] = (RowWork){index, index, SHARING_NONE, NULL};
        } else if (owner.kind == OWNER_RENAMED) {
            works[owner.row] = (RowWork){index, index, SHARING_UNKNOWN, NULL};
        }
    }
    g_autoptr(GHashTable) lists =
        submission_owners_list_by_group(class_list, class_list->groups, owners);
    for (size_t index = 0; index < class_list->groups->list->len; index++) {
        const StudentGroup *group = class_list->groups->list->pdata[index];
        find_group_work(class_list, group, g_hash_table_lookup(lists, group), owners, works);
    }
    return works;
}

static void add_listed(ClassList *class_list, int row, RowWork work)
{
    Student *student =
        class_list_add_student(class_list, sheet_person(class_list->roster, row), row);
    student->submitter = work.submitter >= 0 ? submitter_at(class_list, work.submitter) : NULL;
    student->own = work.own >= 0 ? submitter_at(class_list, work.own) : NULL;
    student->sharing = work.sharing;
    student->group = class_list->groups->by_row[row];
    student->doubt = work.doubt;
    if (student->own) {
        student->person.id = student->own->person.id;
    }
    if (student->own && !*student->person.name) {
        student->person.name = student->own->person.name;
    }
}

static void add_unlisted(ClassList *class_list, const Submitter *submitter, SubmissionOwner owner)
{
    Student *student = class_list_add_student(class_list, submitter->person, -1);
    student->submitter = submitter;
    student->own = submitter;
    g_autofree char *name = student_name_with_id(student);
    if (owner.kind == OWNER_GROUP) {
        student->group = owner.group;
        student->doubt = SEVERAL_SUBMISSIONS;
    } else if (owner.kind == OWNER_TWO_OWNERS) {
        class_list_warn(class_list,
                        "%s: is the name of a group, and of a student in another; rename the group",
                        name);
    } else if (owner.kind == OWNER_OTHER_NAME) {
        const char *listed = sheet_person(class_list->roster, owner.row).name;
        class_list_warn(
            class_list,
            "%s: is not taken for %s, who has that id in the sheet; if it is a group, give "
            "--groups, and if it is that student, correct the name",
            name, *listed ? listed : "the student");
    }
}

/* Adds those who are marked on one submitter's work or, if nobody is, that submitter. */
static void add_sharers(ClassList *class_list, int index, SubmissionOwner owner,
                        const RowWork *works)
{
    size_t count = class_list->students->len;
    bool is_students = owner.kind == OWNER_STUDENT || owner.kind == OWNER_RENAMED;
    for (size_t member = 0; owner.group && member < owner.group->rows->len; member++) {
        int row = g_array_index(owner.group->rows, int, member);
        if (works[row].submitter == index) {
            add_listed(class_list, row, works[row]);
        }
    }
    if (is_students && !owner.group) {
        add_listed(class_list, owner.row, works[owner.row]);
    }
    if (!is_students && class_list->students->len == count) {
        add_unlisted(class_list, submitter_at(class_list, index), owner);
    }
}

void roster_matching_add_students(ClassList *class_list)
{
    size_t submitters = class_list->download->submitters->len;
    if (!class_list->roster) {
        for (size_t index = 0; index < submitters; index++) {
            add_unlisted(class_list, submitter_at(class_list, index),
                         (SubmissionOwner){OWNER_UNKNOWN, -1, NULL});
        }
        return;
    }
    g_autofree SubmissionOwner *owners = submission_owners_find(class_list, class_list->groups);
    g_autofree RowWork *works = find_works(class_list, owners);
    for (size_t index = 0; index < submitters; index++) {
        add_sharers(class_list, (int)index, owners[index], works);
    }
    for (size_t row = 0; row < sheet_count(class_list->roster); row++) {
        if (works[row].submitter < 0) {
            add_listed(class_list, (int)row, works[row]);
        }
    }
}
