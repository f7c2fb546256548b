#include "site/course/exchange/class_sheet.h"

#include "site/course/exchange/known_people.h"

void class_sheet_warn(const ClassList *class_list, const char *lead, const GString *names)
{
    if (names->len > 0) {
        class_list_warn(class_list, "%s: %s", lead, names->str);
    }
}

bool class_sheet_attach(CourseClass *course_class, Sheet *sheet, GError **error)
{
    ClassList *class_list = course_class->class_list;
    class_list->sheet = class_list->roster = sheet;
    g_autoptr(KnownPeople) known = known_people_read(course_class->access, error);
    if (!known) {
        return false;
    }
    g_autoptr(GPtrArray) list = listed_student_read_sheet(sheet);
    g_autofree int *found = known_people_match(known, list);
    g_autoptr(GString) strangers = g_string_new(NULL);
    g_autoptr(GString) unclear = g_string_new(NULL);
    for (size_t row = 0; row < list->len; row++) {
        gint64 member = found[row] < 0 ? 0 : known_people_at(known, found[row])->member;
        int index = course_class_find(course_class, member);
        if (index >= 0) {
            class_list_student(class_list, index)->row = (int)row;
            continue;
        }
        g_autofree char *name = listed_student_describe(list->pdata[row]);
        GString *names = found[row] == PERSON_AMBIGUOUS ? unclear : strangers;
        g_string_append_printf(names, "%s%s", names->len > 0 ? "; " : "", name);
    }
    g_autoptr(GString) unlisted = g_string_new(NULL);
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        if (student->row < 0) {
            student_append_name(unlisted, student);
        }
    }
    class_sheet_warn(class_list, "these rows are of no student of the course", strangers);
    class_sheet_warn(class_list, "it is not clear whose these rows are, so they are passed over",
                     unclear);
    class_sheet_warn(class_list, "these students are not in the sheet", unlisted);
    return true;
}
