#include "grading/students/lost_work.h"

#include "base/file.h"

static void count_uploads(GHashTable *counts, const Submitter *submitter)
{
    for (size_t index = 0; submitter && index < submitter->uploads->len; index++) {
        char *name = ((const Upload *)submitter->uploads->pdata[index])->shown;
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

static bool check_entries(const ClassList *class_list, GError **error)
{
    const Download *download = class_list->download;
    g_autoptr(GHashTable) owned = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t index = 0; index < class_list->students->len;
         index += class_list_count_sharers(class_list, index)) {
        count_uploads(owned, class_list_student(class_list, index)->submitter);
    }
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (student->own != student->submitter) {
            count_uploads(owned, student->own);
        }
    }
    for (size_t index = 0; index < download->skipped->len; index++) {
        g_hash_table_add(listed, g_array_index(download->skipped, SkippedEntry, index).name);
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

static bool check_rows(const ClassList *class_list, GError **error)
{
    size_t rows = class_list->roster ? sheet_count(class_list->roster) : 0;
    g_autofree int *counts = g_new0(int, rows + 1);
    for (size_t index = 0; index < class_list->students->len; index++) {
        int row = class_list_student(class_list, index)->row;
        if (row >= 0) {
            counts[row]++;
        }
    }
    for (size_t row = 0; row < rows; row++) {
        if (counts[row] != 1) {
            return fail("the student", sheet_person(class_list->roster, row).name, counts[row],
                        error);
        }
    }
    return true;
}

bool lost_work_check(const ClassList *class_list, GError **error)
{
    return check_entries(class_list, error) && check_rows(class_list, error);
}
