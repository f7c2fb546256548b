#include "grading/gradebook/student_groups.h"

#include "grading/gradebook/person_rows.h"

static void group_free(void *data)
{
    StudentGroup *group = data;
    g_free(group->name);
    g_array_unref(group->rows);
    g_free(group);
}

StudentGroups *student_groups_new(const Sheet *sheet)
{
    StudentGroups *groups = g_new(StudentGroups, 1);
    *groups = (StudentGroups){
        .is_typed = true,
        .list = g_ptr_array_new_with_free_func(group_free),
        .by_row = g_new0(StudentGroup *, sheet ? sheet_count(sheet) : 0),
        .is_listed = g_new0(bool, sheet ? sheet_count(sheet) : 0),
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .by_folded_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return groups;
}

void student_groups_free(StudentGroups *groups)
{
    g_ptr_array_unref(groups->list);
    g_free(groups->by_row);
    g_free(groups->is_listed);
    g_hash_table_unref(groups->by_name);
    g_hash_table_unref(groups->by_folded_name);
    g_free(groups);
}

/* Groups with one `key` are one. */
static StudentGroup *find_or_add(StudentGroups *groups, const char *name, const char *key)
{
    StudentGroup *group = g_hash_table_lookup(groups->by_name, key);
    if (group) {
        return group;
    }
    group = g_new(StudentGroup, 1);
    *group = (StudentGroup){g_strdup(name), g_array_new(FALSE, FALSE, sizeof(int))};
    g_ptr_array_add(groups->list, group);
    g_hash_table_insert(groups->by_name, g_strdup(key), group);
    char *folded = person_fold_tightly(name);
    bool is_shared = g_hash_table_contains(groups->by_folded_name, folded);
    g_hash_table_insert(groups->by_folded_name, folded, is_shared ? NULL : group);
    return group;
}

static char *make_typed_key(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(composed, -1);
}

/* NULL for a cell that says "none". */
static StudentGroup *read_group(StudentGroups *groups, const char *name)
{
    static const char *const NONE[] = {"",     "-",   "\u2013",   "\u2014",
                                       "none", "n/a", "no group", NULL};
    g_autofree char *lower = make_typed_key(name);
    if (g_strv_contains(NONE, lower)) {
        return NULL;
    }
    return find_or_add(groups, name, groups->is_typed ? lower : name);
}

static void add_member(StudentGroups *groups, StudentGroup *group, int row)
{
    groups->is_listed[row] = true;
    if (group && !groups->by_row[row]) {
        groups->by_row[row] = group;
        g_array_append_val(group->rows, row);
    }
}

StudentGroups *student_groups_of_sheet(const Sheet *sheet)
{
    StudentGroups *groups = student_groups_new(sheet);
    groups->is_typed = sheet_platform(sheet) == PLATFORM_NONE;
    for (size_t row = 0; row < sheet_count(sheet); row++) {
        add_member(groups, read_group(groups, sheet_group(sheet, row)), (int)row);
    }
    return groups;
}

static int rate_groups(const CsvRow *row, G_GNUC_UNUSED const CsvRow *next)
{
    PersonColumns people = columns_find_people(row);
    return columns_find_group(row) >= 0 ? columns_count_people(&people) : 0;
}

static bool read_member(StudentGroups *groups, const PersonRows *list, const CsvRow *row,
                        int column, GError **error)
{
    g_autofree char *name = csv_row_text(row, column);
    StudentGroup *group = read_group(groups, name);
    int member = person_rows_find(list, row);
    if (!group) {
        if (member >= 0) {
            add_member(groups, NULL, member);
        }
        return true;
    }
    if (!person_rows_read(list, row, &member, error)) {
        return false;
    }
    const StudentGroup *earlier = groups->by_row[member];
    if (earlier && earlier != group) {
        return csv_table_fail(list->table, row, error,
                              "this student is in the group \"%s\" too; keep one of the two rows",
                              earlier->name);
    }
    add_member(groups, group, member);
    return true;
}

StudentGroups *student_groups_read(const char *path, const Sheet *sheet, GError **error)
{
    g_autoptr(CsvTable) table = csv_table_read(
        path, rate_groups,
        "a column \"group\", and a column \"id\" or \"name\" with one member a row", error);
    if (!table) {
        return NULL;
    }
    PersonRows list = {table, sheet_directory(sheet), columns_find_people(table->header),
                       NO_COLUMN};
    int column = columns_find_group(table->header);
    if (!columns_check_single(table, column, error)) {
        return NULL;
    }
    g_autoptr(StudentGroups) groups = student_groups_new(sheet);
    for (guint at = 0; at < table->rows->len; at++) {
        if (!read_member(groups, &list, table->rows->pdata[at], column, error)) {
            return NULL;
        }
    }
    if (groups->list->len == 0) {
        csv_table_fail(table, table->header, error, "no row below this header names a group");
        return NULL;
    }
    return g_steal_pointer(&groups);
}

bool student_groups_is_called(const StudentGroup *group, const char *name)
{
    g_autofree char *own = person_fold_tightly(group->name);
    g_autofree char *other = person_fold_tightly(name);
    return strcmp(own, other) == 0;
}

bool student_groups_has_namesake(const StudentGroups *groups, const StudentGroup *group)
{
    g_autofree char *folded = person_fold_tightly(group->name);
    return *folded && !g_hash_table_lookup(groups->by_folded_name, folded);
}

const StudentGroup *student_groups_find(const StudentGroups *groups, const char *name)
{
    g_autofree char *key = groups->is_typed ? make_typed_key(name) : g_strdup(name);
    g_autofree char *folded = person_fold_tightly(name);
    const StudentGroup *group = g_hash_table_lookup(groups->by_name, key);
    if (group || !*folded) {
        return group;
    }
    return g_hash_table_lookup(groups->by_folded_name, folded);
}
