#include "grading/downloads/matching.h"

#include "grading/downloads/owners.h"

#define RIVALS "the group has several submissions, and it is not known which counts"

/* What one row of the roster is marked on. Submitters are indexes, or -1. */
typedef struct {
    int sender;
    int own;
    Sharing sharing;
    const char *trouble;
} RowWork;

static const Sender *sender_at(const ClassList *roll, size_t index)
{
    return roll->download->senders->pdata[index];
}

static const Sender *sender_in(const ClassList *roll, const GArray *senders, size_t place)
{
    return sender_at(roll, g_array_index(senders, int, place));
}

/* Of copies, the one that came first counts. */
static int find_earliest(const ClassList *roll, const GArray *senders)
{
    size_t earliest = 0;
    for (size_t place = 1; place < senders->len; place++) {
        const Handin *best = sender_last_handin(sender_in(roll, senders, earliest));
        const Handin *other = sender_last_handin(sender_in(roll, senders, place));
        if (other->time < best->time || other->flagged < best->flagged) {
            earliest = place;
        }
    }
    return g_array_index(senders, int, earliest);
}

static void warn_of_rivals(const ClassList *roll, const StudentGroup *group, const GArray *senders)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t place = 0; place < senders->len; place++) {
        const Upload *upload = sender_in(roll, senders, place)->uploads->pdata[0];
        g_string_append_printf(names, "%s%s", place > 0 ? ", " : "", upload->shown);
    }
    class_list_warn(
        roll, "the group %s has %u submissions (%s); for one mark, keep only the one that counts",
        group->name, senders->len, names->str);
}

/* A member who has work under an unknown name keeps it. */
static void share(const StudentGroup *group, int sender, Sharing sharing, RowWork *works)
{
    for (size_t member = 0; member < group->rows->len; member++) {
        RowWork *work = &works[g_array_index(group->rows, int, member)];
        if (work->sharing != SHARING_UNKNOWN) {
            work->sender = sender;
            work->sharing = sharing;
        }
    }
}

static void put_in_doubt(const StudentGroup *group, const char *trouble, bool even_with_own,
                         RowWork *works)
{
    for (size_t member = 0; member < group->rows->len; member++) {
        RowWork *work = &works[g_array_index(group->rows, int, member)];
        if (even_with_own || work->own < 0) {
            work->trouble = trouble;
        }
    }
}

/* `submitters` are those whose work counts for the group. */
static void find_group_work(const ClassList *roll, const StudentGroup *group, const GArray *senders,
                            const Owner *owners, RowWork *works)
{
    bool has_named = false;
    for (size_t place = 0; place < senders->len; place++) {
        has_named = has_named || owners[g_array_index(senders, int, place)].kind == OWNER_GROUP;
    }
    if (senders->len == 0) {
        if (groups_has_namesake(roll->groups, group)) {
            put_in_doubt(group,
                         "the group has no submission, but another group has nearly its name",
                         false, works);
        }
    } else if (senders->len == 1) {
        share(group, g_array_index(senders, int, 0), has_named ? SHARING_NAMED : SHARING_BY_ONE,
              works);
    } else if (!has_named && owners_have_copies(roll, senders)) {
        share(group, find_earliest(roll, senders), SHARING_COPIES, works);
    } else {
        warn_of_rivals(roll, group, senders);
        put_in_doubt(group, RIVALS, has_named, works);
    }
}

/* One for each row of the roster. */
static RowWork *find_works(const ClassList *roll, const Owner *owners)
{
    size_t rows = sheet_count(roll->roster);
    RowWork *works = g_new0(RowWork, rows + 1);
    for (size_t row = 0; row < rows; row++) {
        works[row] = (RowWork){.sender = -1, .own = -1};
    }
    for (int index = 0; index < (int)roll->download->senders->len; index++) {
        Owner owner = owners[index];
        if (owner.kind == OWNER_STUDENT) {
            works[owner.row] = (RowWork){index, index, SHARING_NONE, NULL};
        } else if (owner.kind == OWNER_RENAMED) {
            works[owner.row] = (RowWork){index, index, SHARING_UNKNOWN, NULL};
        }
    }
    g_autoptr(GHashTable) lists = owners_list_by_group(roll, roll->groups, owners);
    for (size_t index = 0; index < roll->groups->list->len; index++) {
        const StudentGroup *group = roll->groups->list->pdata[index];
        find_group_work(roll, group, g_hash_table_lookup(lists, group), owners, works);
    }
    return works;
}

static Student *add_student(ClassList *roll, Person person, int row)
{
    Student student = {
        .person = person,
        .row = row,
        .due = roll->assignment->due,
        .overrides = g_ptr_array_new(),
        .marks = g_new0(Mark, roll->assignment->tasks->len),
    };
    g_array_append_val(roll->students, student);
    return class_list_student(roll, roll->students->len - 1);
}

static void add_listed(ClassList *roll, int row, RowWork work)
{
    Student *student = add_student(roll, sheet_person(roll->roster, row), row);
    student->sender = work.sender >= 0 ? sender_at(roll, work.sender) : NULL;
    student->own = work.own >= 0 ? sender_at(roll, work.own) : NULL;
    student->sharing = work.sharing;
    student->group = roll->groups->by_row[row];
    student->trouble = work.trouble;
    if (student->own) {
        student->person.id = student->own->person.id;
    }
    if (student->own && !*student->person.name) {
        student->person.name = student->own->person.name;
    }
}

static void add_unlisted(ClassList *roll, const Sender *sender, Owner owner)
{
    Student *student = add_student(roll, sender->person, -1);
    student->sender = sender;
    student->own = sender;
    g_autofree char *name = student_name_with_id(student);
    if (owner.kind == OWNER_GROUP) {
        student->group = owner.group;
        student->trouble = RIVALS;
    } else if (owner.kind == OWNER_TWO_OWNERS) {
        class_list_warn(roll,
                        "%s: is the name of a group, and of a student in another; rename the group",
                        name);
    } else if (owner.kind == OWNER_OTHER_NAME) {
        const char *listed = sheet_person(roll->roster, owner.row).name;
        class_list_warn(
            roll,
            "%s: is not taken for %s, who has that id in the sheet; if it is a group, give "
            "--groups, and if it is that student, correct the name",
            name, *listed ? listed : "the student");
    }
}

/* Adds those who are marked on one submitter's work or, if nobody is, that submitter. */
static void add_sharers(ClassList *roll, int index, Owner owner, const RowWork *works)
{
    size_t count = roll->students->len;
    bool is_students = owner.kind == OWNER_STUDENT || owner.kind == OWNER_RENAMED;
    for (size_t member = 0; owner.group && member < owner.group->rows->len; member++) {
        int row = g_array_index(owner.group->rows, int, member);
        if (works[row].sender == index) {
            add_listed(roll, row, works[row]);
        }
    }
    if (is_students && !owner.group) {
        add_listed(roll, owner.row, works[owner.row]);
    }
    if (!is_students && roll->students->len == count) {
        add_unlisted(roll, sender_at(roll, index), owner);
    }
}

void matching_add_students(ClassList *roll)
{
    size_t senders = roll->download->senders->len;
    if (!roll->roster) {
        for (size_t index = 0; index < senders; index++) {
            add_unlisted(roll, sender_at(roll, index), (Owner){OWNER_UNKNOWN, -1, NULL});
        }
        return;
    }
    g_autofree Owner *owners = owners_find(roll, roll->groups);
    g_autofree RowWork *works = find_works(roll, owners);
    for (size_t index = 0; index < senders; index++) {
        add_sharers(roll, (int)index, owners[index], works);
    }
    for (size_t row = 0; row < sheet_count(roll->roster); row++) {
        if (works[row].sender < 0) {
            add_listed(roll, (int)row, works[row]);
        }
    }
}
