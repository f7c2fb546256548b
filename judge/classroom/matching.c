#include "classroom/matching.h"

/* A larger group in a plain roster is a class or a tutorial, not a team. */
enum { MAX_TEAM_SIZE = 8 };

/* Whose work a sender's is. At most one of `row` and `group` is set. */
typedef struct {
    int row;
    const StudentGroup *group;
    bool is_renamed;  /* Canvas has the student's id, but under another name */
    int doubtful_row; /* the row that has its id, if that is not to be trusted; else negative */
} Owner;

static const Sender *sender_at(const Roll *roll, size_t index)
{
    return roll->download->senders->pdata[index];
}

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

/* Canvas's ids are its users' even in group work, unless it hides the names. */
static bool has_canvas_ids(const Roll *roll)
{
    return roll->download->platform == PLATFORM_CANVAS &&
           sheet_platform(roll->roster) == PLATFORM_CANVAS;
}

/* Two numbers may be equal by chance, as a group's and a participant's are in Moodle. */
static bool is_same_person(const Roll *roll, Person sender, Person listed)
{
    if (download_is_anonymous(roll->download)) {
        return !has_canvas_ids(roll);
    }
    if (!is_number(sender.id) || strcmp(sender.id, sender.name) == 0) {
        return true;
    }
    if (!*listed.name) {
        return sheet_platform(roll->roster) == PLATFORM_NONE;
    }
    if (person_names_match(sender.name, listed.name) ||
        person_name_is_within(listed.name, sender.name)) {
        return true;
    }
    return strchr(sender.name, ' ') && person_name_is_within(sender.name, listed.name);
}

/* Canvas puts the files of one member under the group's name. */
static Owner find_canvas_owner(const Roll *roll, const StudentGroups *groups, Person sender,
                               int row)
{
    const StudentGroup *own = groups->by_row[row];
    if (own && groups_is_called(own, sender.name)) {
        return (Owner){.row = -1, .group = own, .doubtful_row = -1};
    }
    bool is_renamed = !person_names_match(sender.name, sheet_person(roll->roster, row).name);
    if (is_renamed && groups_find(groups, sender.name)) {
        return (Owner){.row = -1, .doubtful_row = row};
    }
    return (Owner){.row = row, .is_renamed = is_renamed, .doubtful_row = -1};
}

/* `row` is where the sender's id or name is in the roster, or negative. */
static Owner find_owner(const Roll *roll, const StudentGroups *groups, Person sender, int row,
                        bool all_are_groups)
{
    if (row >= 0 && has_canvas_ids(roll) && !download_is_anonymous(roll->download)) {
        return find_canvas_owner(roll, groups, sender, row);
    }
    const StudentGroup *group = groups_find(groups, sender.name);
    bool is_student = row >= 0 && is_same_person(roll, sender, sheet_person(roll->roster, row));
    if (group && (!is_student || all_are_groups)) {
        return (Owner){.row = -1, .group = group, .doubtful_row = -1};
    }
    if (!is_student || (group && groups->by_row[row] != group)) {
        return (Owner){.row = -1, .doubtful_row = row};
    }
    return (Owner){.row = row, .doubtful_row = -1};
}

/* By sender. There must be a roster. */
static Owner *find_owners(const Roll *roll, const StudentGroups *groups)
{
    size_t count = roll->download->senders->len;
    g_autofree Person *people = g_new(Person, count);
    bool all_are_groups = true;
    for (size_t index = 0; index < count; index++) {
        people[index] = sender_at(roll, index)->person;
        all_are_groups = all_are_groups && groups_find(groups, people[index].name);
    }
    g_autofree int *rows = sheet_match(roll->roster, people, count);
    Owner *owners = g_new(Owner, count);
    for (size_t index = 0; index < count; index++) {
        owners[index] = find_owner(roll, groups, people[index], rows[index], all_are_groups);
    }
    return owners;
}

/* By group: an array of the indexes of the senders that are the group's or a member's. */
static GHashTable *list_by_group(const Roll *roll, const StudentGroups *groups, const Owner *owners)
{
    GHashTable *lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (size_t index = 0; index < groups->list->len; index++) {
        g_hash_table_insert(lists, groups->list->pdata[index],
                            g_array_new(FALSE, FALSE, sizeof(int)));
    }
    for (int index = 0; index < (int)roll->download->senders->len; index++) {
        Owner owner = owners[index];
        const StudentGroup *group = owner.row >= 0 ? groups->by_row[owner.row] : owner.group;
        if (group) {
            g_array_append_val(g_hash_table_lookup(lists, group), index);
        }
    }
    return lists;
}

/* It is if a sender is named for a group, or if small groups mostly have one submission each. */
static bool is_group_work(const Roll *roll, const StudentGroups *groups)
{
    g_autofree Owner *owners = find_owners(roll, groups);
    for (size_t index = 0; index < roll->download->senders->len; index++) {
        if (owners[index].group || owners[index].is_renamed) {
            return true;
        }
    }
    g_autoptr(GHashTable) lists = list_by_group(roll, groups, owners);
    size_t teams = 0;
    size_t with_one = 0;
    size_t with_several = 0;
    for (size_t index = 0; index < groups->list->len; index++) {
        const StudentGroup *group = groups->list->pdata[index];
        const GArray *senders = g_hash_table_lookup(lists, group);
        if (group->rows->len > MAX_TEAM_SIZE) {
            return false;
        }
        if (group->rows->len > 1) {
            teams++;
            with_one += senders->len == 1;
            with_several += senders->len > 1;
        }
    }
    return with_one > with_several && 2 * with_one >= teams;
}

/* Moodle's worksheet has the column only for group work. A roster may have it for any reason. */
StudentGroups *matching_groups_of_sheet(const Roll *roll)
{
    g_autoptr(StudentGroups) groups = groups_of_sheet(roll->sheet);
    if (groups->list->len == 0 || sheet_platform(roll->sheet) == PLATFORM_MOODLE ||
        is_group_work(roll, groups)) {
        return g_steal_pointer(&groups);
    }
    roll_warn(roll,
              "the sheet's groups are not used, since the students seem to have handed in one "
              "by one; if this is group work, give the sheet as --groups too");
    return groups_new(roll->sheet);
}

/* What each row of the roster is marked on. */
typedef struct {
    int sender; /* or -1 */
    const char *trouble;
} RowWork;

static bool are_alike(const Roll *roll, const GArray *senders)
{
    g_autofree char *first = sender_digest(sender_at(roll, g_array_index(senders, int, 0)));
    for (size_t index = 1; first && index < senders->len; index++) {
        g_autofree char *other = sender_digest(sender_at(roll, g_array_index(senders, int, index)));
        if (g_strcmp0(first, other) != 0) {
            return false;
        }
    }
    return first != NULL;
}

static void warn_of_rivals(const Roll *roll, const StudentGroup *group, const GArray *senders)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t index = 0; index < senders->len; index++) {
        const Upload *upload =
            sender_at(roll, g_array_index(senders, int, index))->uploads->pdata[0];
        g_string_append_printf(names, "%s%s", index > 0 ? ", " : "", upload->shown);
    }
    roll_warn(roll,
              "the group %s has %u submissions (%s); for one mark, keep only the one that counts",
              group->name, senders->len, names->str);
}

/* Members who hand in under their own names keep their own work, unless the group has some too. */
static void share_work(const Roll *roll, const StudentGroup *group, const GArray *senders,
                       const Owner *owners, RowWork *works)
{
    bool has_own = false;
    for (size_t index = 0; index < senders->len; index++) {
        has_own = has_own || owners[g_array_index(senders, int, index)].group;
    }
    bool is_clear = senders->len == 1 || (!has_own && are_alike(roll, senders));
    if (!is_clear) {
        warn_of_rivals(roll, group, senders);
    }
    for (size_t index = 0; index < group->rows->len; index++) {
        RowWork *work = &works[g_array_index(group->rows, int, index)];
        if (is_clear && work->sender < 0) {
            work->sender = g_array_index(senders, int, 0);
        } else if (!is_clear && (has_own || work->sender < 0)) {
            work->trouble = "the group has several submissions, and it is not known which counts";
        }
    }
}

/* By row. */
static RowWork *find_works(const Roll *roll, const Owner *owners)
{
    size_t rows = sheet_count(roll->roster);
    RowWork *works = g_new(RowWork, rows + 1);
    for (size_t row = 0; row < rows; row++) {
        works[row] = (RowWork){-1, NULL};
    }
    for (size_t index = 0; index < roll->download->senders->len; index++) {
        if (owners[index].row >= 0) {
            works[owners[index].row].sender = (int)index;
        }
    }
    g_autoptr(GHashTable) lists = list_by_group(roll, roll->groups, owners);
    for (size_t index = 0; index < roll->groups->list->len; index++) {
        const StudentGroup *group = roll->groups->list->pdata[index];
        const GArray *senders = g_hash_table_lookup(lists, group);
        if (senders->len > 0) {
            share_work(roll, group, senders, owners, works);
        } else if (groups_has_namesake(roll->groups, group)) {
            for (size_t member = 0; member < group->rows->len; member++) {
                works[g_array_index(group->rows, int, member)].trouble =
                    "the group has no submission, but another group has nearly its name";
            }
        }
    }
    return works;
}

static Student *add_student(Roll *roll, Person person, const Sender *sender, int row)
{
    Student student = {
        .person = person,
        .sender = sender,
        .group = row >= 0 ? roll->groups->by_row[row] : NULL,
        .row = row,
        .due = roll->assignment->due,
        .overrides = g_ptr_array_new(),
        .marks = g_new0(Mark, roll->assignment->tasks->len),
    };
    g_array_append_val(roll->students, student);
    return roll_student(roll, roll->students->len - 1);
}

static void add_unlisted(Roll *roll, const Sender *sender, Owner owner)
{
    Student *student = add_student(roll, sender->person, sender, -1);
    student->is_sender = true;
    if (owner.doubtful_row >= 0) {
        g_autofree char *name = student_name_with_id(student);
        const char *listed = sheet_person(roll->roster, owner.doubtful_row).name;
        roll_warn(
            roll,
            "%s: is not taken for %s, who has that id in the sheet; if it is a group, correct "
            "or give --groups, and if it is that student, correct the name",
            name, *listed ? listed : "the student");
    }
}

static void add_listed(Roll *roll, const Sender *sender, Owner owner, int row, RowWork work)
{
    Person person = sheet_person(roll->roster, row);
    bool is_sender = owner.row == row;
    if (is_sender) {
        person = (Person){sender->person.id, *person.name ? person.name : sender->person.name};
    }
    Student *student = add_student(roll, person, sender, row);
    student->is_sender = is_sender;
    student->is_groups_work = owner.group != NULL;
    student->shares_work = owner.group || owner.is_renamed;
    student->trouble = work.trouble;
}

/* Adds those who are marked on one sender's work, or else that sender. */
static void add_sharers(Roll *roll, int index, Owner owner, const RowWork *works)
{
    const Sender *sender = sender_at(roll, index);
    const StudentGroup *group = owner.row >= 0 ? roll->groups->by_row[owner.row] : owner.group;
    size_t first = roll->students->len;
    for (size_t member = 0; group && member < group->rows->len; member++) {
        int row = g_array_index(group->rows, int, member);
        if (works[row].sender == index) {
            add_listed(roll, sender, owner, row, works[row]);
        }
    }
    if (!group && owner.row >= 0) {
        add_listed(roll, sender, owner, owner.row, works[owner.row]);
    }
    if (roll->students->len == first) {
        add_unlisted(roll, sender, owner);
    }
    for (size_t at = first; at < roll->students->len && roll->students->len > first + 1; at++) {
        roll_student(roll, at)->shares_work = true;
    }
}

void matching_add_students(Roll *roll)
{
    size_t senders = roll->download->senders->len;
    if (!roll->roster) {
        for (size_t index = 0; index < senders; index++) {
            add_unlisted(roll, sender_at(roll, index), (Owner){.row = -1, .doubtful_row = -1});
        }
        return;
    }
    g_autofree Owner *owners = find_owners(roll, roll->groups);
    g_autofree RowWork *works = find_works(roll, owners);
    for (size_t index = 0; index < senders; index++) {
        add_sharers(roll, (int)index, owners[index], works);
    }
    for (size_t row = 0; row < sheet_count(roll->roster); row++) {
        if (works[row].sender < 0) {
            add_student(roll, sheet_person(roll->roster, row), NULL, (int)row)->trouble =
                works[row].trouble;
        }
    }
}
