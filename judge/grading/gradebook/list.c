#include "grading/gradebook/list.h"

#include "base/text.h"

int list_find_person(const List *list, const CsvRow *row)
{
    g_autofree char *name = columns_name(row, &list->people);
    g_autofree char *group = csv_row_text(row, list->group);
    bool has_id = false;
    for (int at = 0; at < list->people.id_count; at++) {
        g_autofree char *id = columns_id(row, list->people.ids[at]);
        int found = directory_find(list->directory, id, NULL);
        /* Moodle's worksheet writes the id so. */
        if (found == PERSON_UNKNOWN && g_str_has_prefix(id, "Participant ")) {
            found = directory_find_main_id(list->directory, strchr(id, ' ') + 1);
        }
        if (found == PERSON_AMBIGUOUS && directory_find(list->directory, NULL, name) >= 0) {
            return directory_find(list->directory, NULL, name);
        }
        if (found != PERSON_UNKNOWN) {
            return found;
        }
        has_id = has_id || *id;
    }
    if (has_id) {
        return PERSON_UNKNOWN;
    }
    if (!*name) {
        return directory_find_group(list->directory, group);
    }
    return directory_find_either(list->directory, name);
}

bool list_read_person(const List *list, const CsvRow *row, int *person, GError **error)
{
    if (!columns_check_id(list->table, row, list->people.ids[0], error)) {
        return false;
    }
    *person = list_find_person(list, row);
    if (*person < 0) {
        return list_fail_on_person(list, row, *person, error);
    }
    g_autofree char *name = columns_name(row, &list->people);
    int named = directory_find_either(list->directory, name);
    if (named >= 0 && named != *person) {
        g_autofree char *quoted = text_quote(name, strlen(name), 80);
        return csv_table_fail(list->table, row, error,
                              "the id is not that of %s; correct the id or the name", quoted);
    }
    return true;
}

bool list_fail_on_person(const List *list, const CsvRow *row, int found, GError **error)
{
    g_autofree char *id = columns_id(row, list->people.ids[0]);
    g_autofree char *name = columns_name(row, &list->people);
    g_autofree char *group = csv_row_text(row, list->group);
    const char *text = *id ? id : name;
    if (!*text) {
        text = group;
    }
    g_autofree char *who = text_quote(text, strlen(text), 80);
    if (!*text) {
        return csv_table_fail(list->table, row, error, "the row names nobody; give an id or name");
    }
    if (found == PERSON_AMBIGUOUS) {
        return csv_table_fail(list->table, row, error,
                              "%s is more than one student or group; give both the id and the "
                              "name, or put a group in a column \"group\"",
                              who);
    }
    return csv_table_fail(list->table, row, error,
                          "%s is not a student of this class; correct or delete the row", who);
}
