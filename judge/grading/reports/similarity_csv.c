#include "grading/reports/similarity_csv.h"

#include "base/csv.h"

#include <string.h>

GBytes *similarity_csv_make(const ClassList *class_list, const GArray *pairs)
{
    static const char *const HEADER[] = {"student_a",  "student_b", "problem",
                                         "similarity", "id_a",      "id_b"};
    g_autoptr(GString) table = g_string_new(NULL);
    csv_append_row(table, HEADER, G_N_ELEMENTS(HEADER));
    for (size_t index = 0; index < pairs->len; index++) {
        const ReportedPair *reported = &g_array_index(pairs, ReportedPair, index);
        Person first = student_author(class_list_student(class_list, reported->pair.first));
        Person second = student_author(class_list_student(class_list, reported->pair.second));
        g_autofree char *similarity = g_strdup_printf("%.3f", reported->pair.similarity);
        const char *const cells[] = {
            first.name, second.name, assignment_task(class_list->assignment, reported->task)->name,
            similarity, first.id,    second.id};
        csv_append_row(table, cells, G_N_ELEMENTS(cells));
    }
    /* A name from a download may be in any encoding. */
    char *text = g_utf8_make_valid(table->str, (gssize)table->len);
    return g_bytes_new_take(text, strlen(text));
}
