#include "grading/downloads/accounting.h"

#include "base/file.h"

static void count_uploads(GHashTable *counts, const Sender *sender)
{
    for (size_t index = 0; sender && index < sender->uploads->len; index++) {
        char *name = ((const Upload *)sender->uploads->pdata[index])->shown;
        int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, name));
        g_hash_table_insert(counts, name, GINT_TO_POINTER(count + 1));
    }
}

static bool fail(const char *what, const char *name, int places, GError **error)
{
    return error_system(error,
                        "%s %s is in %d places and not in one, so nobody is graded; this is "
                        "a fault of the judge's",
                        what, name, places);
}

static bool check_entries(const ClassList *roll, GError **error)
{
    const Download *download = roll->download;
    g_autoptr(GHashTable) owned = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < roll->students->len;
         index += class_list_count_sharers(roll, index)) {
        count_uploads(owned, class_list_student(roll, index)->sender);
    }
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = class_list_student(roll, index);
        if (student->own != student->sender) {
            count_uploads(owned, student->own);
        }
    }
    for (size_t index = 0; index < download->strays->len; index++) {
        g_hash_table_add(listed, g_array_index(download->strays, Stray, index).name);
    }
    g_auto(GStrv) names = file_list_all(download->folder, error);
    for (char **name = names; name && *name; name++) {
        int owners = GPOINTER_TO_INT(g_hash_table_lookup(owned, *name));
        bool is_listed =
            g_hash_table_contains(listed, *name) || g_strcmp0(*name, download->own_output) == 0;
        if (owners > 1 || (owners == 0 && !is_listed)) {
            return fail("the download's", *name, owners, error);
        }
    }
    return names != NULL;
}

static bool check_rows(const ClassList *roll, GError **error)
{
    size_t rows = roll->roster ? sheet_count(roll->roster) : 0;
    g_autofree int *counts = g_new0(int, rows + 1);
    for (size_t index = 0; index < roll->students->len; index++) {
        int row = class_list_student(roll, index)->row;
        if (row >= 0) {
            counts[row]++;
        }
    }
    for (size_t row = 0; row < rows; row++) {
        if (counts[row] != 1) {
            return fail("the student", sheet_person(roll->roster, row).name, counts[row], error);
        }
    }
    return true;
}

bool accounting_check(const ClassList *roll, GError **error)
{
    return check_entries(roll, error) && check_rows(roll, error);
}
