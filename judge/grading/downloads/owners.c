#include "grading/downloads/owners.h"

#include "base/text.h"

/* Canvas's ids are its users' even in group work, unless it hides the names. */
static bool has_canvas_ids(const ClassList *roll)
{
    return roll->download->platform == PLATFORM_CANVAS &&
           sheet_platform(roll->roster) == PLATFORM_CANVAS;
}

static bool is_canvas_name_of(const char *listed, const char *name)
{
    return person_names_match(name, listed) || person_name_begins(listed, name);
}

/* Two numbers may be equal by chance, as a group's and a participant's are in Moodle. */
static bool is_same_person(const ClassList *roll, Person sender, Person listed)
{
    if (download_is_anonymous(roll->download)) {
        return !has_canvas_ids(roll);
    }
    if (!text_is_digits(sender.id) || strcmp(sender.id, sender.name) == 0) {
        return true;
    }
    if (!*listed.name) {
        return sheet_platform(roll->roster) == PLATFORM_NONE;
    }
    if (roll->download->platform == PLATFORM_CANVAS) {
        return is_canvas_name_of(listed.name, sender.name) ||
               person_name_is_within(listed.name, sender.name);
    }
    if (person_names_match(sender.name, listed.name) ||
        person_name_is_within(listed.name, sender.name)) {
        return true;
    }
    return strchr(sender.name, ' ') && person_name_is_within(sender.name, listed.name);
}

/* Canvas puts the files of one member under the group's name. */
static Owner find_canvas_owner(const ClassList *roll, const StudentGroups *groups,
                               const Sender *sender, int row)
{
    const StudentGroup *own = groups->by_row[row];
    const char *name = sender->person.name;
    if (own && groups_is_called(own, name)) {
        return (Owner){OWNER_GROUP, -1, own};
    }
    if (is_canvas_name_of(sheet_person(roll->roster, row).name, name)) {
        return (Owner){OWNER_STUDENT, row, own};
    }
    return (Owner){sender->has_unclear_id ? OWNER_OTHER_NAME : OWNER_RENAMED, row, NULL};
}

/* `row` is where the submitter's id or name is in the roster, or negative. */
static Owner find_owner(const ClassList *roll, const StudentGroups *groups, const Sender *sender,
                        int row)
{
    if (row >= 0 && has_canvas_ids(roll) && !download_is_anonymous(roll->download)) {
        return find_canvas_owner(roll, groups, sender, row);
    }
    const StudentGroup *named = groups_find(groups, sender->person.name);
    if (row >= 0 && is_same_person(roll, sender->person, sheet_person(roll->roster, row))) {
        if (named && named != groups->by_row[row]) {
            return (Owner){OWNER_TWO_OWNERS, row, NULL};
        }
        return (Owner){OWNER_STUDENT, row, groups->by_row[row]};
    }
    if (named) {
        return (Owner){OWNER_GROUP, -1, named};
    }
    return (Owner){row >= 0 ? OWNER_OTHER_NAME : OWNER_UNKNOWN, row, NULL};
}

Owner *owners_find(const ClassList *roll, const StudentGroups *groups)
{
    const GPtrArray *senders = roll->download->senders;
    g_autofree Person *people = g_new(Person, senders->len);
    for (size_t index = 0; index < senders->len; index++) {
        people[index] = ((const Sender *)senders->pdata[index])->person;
    }
    g_autofree int *rows = sheet_match(roll->roster, people, senders->len);
    Owner *owners = g_new(Owner, senders->len);
    for (size_t index = 0; index < senders->len; index++) {
        owners[index] = find_owner(roll, groups, senders->pdata[index], rows[index]);
    }
    return owners;
}

GHashTable *owners_list_by_group(const ClassList *roll, const StudentGroups *groups,
                                 const Owner *owners)
{
    GHashTable *lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (size_t index = 0; index < groups->list->len; index++) {
        g_hash_table_insert(lists, groups->list->pdata[index],
                            g_array_new(FALSE, FALSE, sizeof(int)));
    }
    for (int index = 0; index < (int)roll->download->senders->len; index++) {
        if (owners[index].group) {
            g_array_append_val(g_hash_table_lookup(lists, owners[index].group), index);
        }
    }
    return lists;
}

bool owners_have_copies(const ClassList *roll, const GArray *senders)
{
    const GPtrArray *all = roll->download->senders;
    g_autofree char *first = sender_digest(all->pdata[g_array_index(senders, int, 0)]);
    for (size_t place = 1; first && place < senders->len; place++) {
        g_autofree char *other = sender_digest(all->pdata[g_array_index(senders, int, place)]);
        if (g_strcmp0(first, other) != 0) {
            return false;
        }
    }
    return first != NULL;
}
