#include "site/course/exchange/listed_student.h"

static ListedStudent *make(Platform platform, Person person, const char *login, GStrv other_ids)
{
    const char *email = strchr(person.id, '@') ? person.id : "";
    const char *student_id = platform == PLATFORM_MOODLE ? "" : person.id;
    if (platform == PLATFORM_NONE && (*email || strcmp(person.id, login) == 0)) {
        student_id = "";
    }
    for (char **id = other_ids; *id; id++) {
        if (strchr(*id, '@')) {
            email = *id;
        } else if (!*student_id && strcmp(*id, login) != 0) {
            student_id = *id;
        }
    }
    ListedStudent *listed = g_new(ListedStudent, 1);
    *listed = (ListedStudent){
        .platform = platform,
        .name = g_utf8_make_valid(person.name, -1),
        .platform_id = g_utf8_make_valid(platform == PLATFORM_NONE ? "" : person.id, -1),
        .student_id = g_utf8_make_valid(student_id, -1),
        .login = g_utf8_make_valid(login, -1),
        .email = g_utf8_make_valid(email, -1),
        .other_ids = other_ids,
    };
    return listed;
}

ListedStudent *listed_student_new(Platform platform, Person person)
{
    GStrv other_ids = g_new0(char *, 2);
    if (platform == PLATFORM_NONE) {
        /* A folder's name may be any kind of id, or the student's name. */
        other_ids[0] = g_utf8_make_valid(person.id, -1);
        ListedStudent *listed = make(platform, (Person){"", person.name}, "", other_ids);
        *listed->student_id = '\0';
        return listed;
    }
    return make(platform, person, platform == PLATFORM_BLACKBOARD ? person.id : "", other_ids);
}

void listed_student_free(ListedStudent *listed)
{
    g_free(listed->name);
    g_free(listed->platform_id);
    g_free(listed->student_id);
    g_free(listed->login);
    g_free(listed->email);
    g_strfreev(listed->other_ids);
    g_free(listed);
}

GPtrArray *listed_student_read_sheet(const Sheet *sheet)
{
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)listed_student_free);
    for (size_t row = 0; row < sheet_count(sheet); row++) {
        g_autofree char *login = sheet_login(sheet, row);
        g_ptr_array_add(list, make(sheet_platform(sheet), sheet_person(sheet, row), login,
                                   sheet_other_ids(sheet, row)));
    }
    return list;
}

bool listed_student_has_id(const ListedStudent *listed)
{
    return *listed->student_id || *listed->login || *listed->email;
}

char *listed_student_describe(const ListedStudent *listed)
{
    const char *const ids[] = {listed->platform_id, listed->student_id, listed->login,
                               listed->email};
    for (size_t index = 0; index < G_N_ELEMENTS(ids); index++) {
        if (*ids[index] && *listed->name) {
            return g_strdup_printf("%s (%s)", listed->name, ids[index]);
        }
        if (*ids[index]) {
            return g_strdup(ids[index]);
        }
    }
    return g_strdup(listed->name);
}
