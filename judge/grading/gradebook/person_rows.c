#include "grading/gradebook/person_rows.h"

#include "base/text.h"

int person_rows_find(const PersonRows *rows, const CsvRow *row)
{
    g_autofree char *name = columns_name(row, &rows->people);
    g_autofree char *group = csv_row_text(row, rows->group);
    bool has_id = false;
    for (int at = 0; at < rows->people.id_count; at++) {
        g_autofree char *id = columns_id(row, rows->people.ids[at]);
        int found = person_directory_find(rows->directory, id, NULL);
        /* Moodle's worksheet writes an id as "Participant 123". */
        if (found == PERSON_UNKNOWN && g_str_has_prefix(id, "Participant ")) {
            found = person_directory_find_main_id(rows->directory, strchr(id, ' ') + 1);
        }
        if (found == PERSON_AMBIGUOUS && person_directory_find(rows->directory, NULL, name) >= 0) {
            return person_directory_find(rows->directory, NULL, name);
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
        return person_directory_find_group(rows->directory, group);
    }
    return person_directory_find_either(rows->directory, name);
}

bool person_rows_read(const PersonRows *rows, const CsvRow *row, int *person, GError **error)
{
    if (!columns_check_id(rows->table, row, rows->people.ids[0], error)) {
        return false;
    }
    *person = person_rows_find(rows, row);
    if (*person < 0) {
        return person_rows_fail(rows, row, *person, error);
    }
    g_autofree char *name = columns_name(row, &rows->people);
    int named = person_directory_find_either(rows->directory, name);
    if (named >= 0 && named != *person) {
        g_autofree char *quoted = text_quote(name, strlen(name), 80);
        return csv_table_fail(rows->table, row, error,
                              "the id is not that of %s; correct the id or the name", quoted);
    }
    return true;
}

bool person_rows_fail(const PersonRows *rows, const CsvRow *row, int found, GError **error)
{
    g_autofree char *id = columns_id(row, rows->people.ids[0]);
    g_autofree char *name = columns_name(row, &rows->people);
    g_autofree char *group = csv_row_text(row, rows->group);
    const char *text = *id ? id : name;
    if (!*text) {
        text = group;
    }
    g_autofree char *who = text_quote(text, strlen(text), 80);
    if (!*text) {
        return csv_table_fail(rows->table, row, error, "the row names nobody; give an id or name");
    }
    if (found == PERSON_AMBIGUOUS) {
        return csv_table_fail(rows->table, row, error,
                              "%s is more than one student or group; give both the id and the "
                              "name, or put a group in a column \"group\"",
                              who);
    }
    return csv_table_fail(rows->table, row, error,
                          "%s is not a student of this class; correct or delete the row", who);
}
