#include "site/contest/config/member_columns.h"

#include "base/pattern.h"

/*
 * A roster's groups are not among the teams' headers: they are often whole classes, and a team
 * shares its code.
 */
static const char *const HEADERS[MEMBER_COLUMN_COUNT] = {
    [MEMBER_COLUMN_USERNAME] = "username|login|login id|sis login id|netid|user|benutzername|"
                               "nombre de usuario|nom d'utilisateur",
    [MEMBER_COLUMN_EMAIL] = "email|email address|mail|e-mail-adresse|correo|dirección de correo|"
                            "correo electrónico|courriel|adresse e-mail|adresse de courriel",
    [MEMBER_COLUMN_PASSWORD] = "password|passwort|kennwort|contraseña|mot de passe",
    [MEMBER_COLUMN_TEAM] = "team name|team|team's name|team id|équipe|equipo",
    [MEMBER_COLUMN_ROLE] = "role|type|rolle|rol",
};

/* A form's headers are questions, such as "What is your name? (as on the scoreboard)". */
static void *compile_question_words(void *unused G_GNUC_UNUSED)
{
    return pattern_compile("\\A\\s*(\\d+[.)] )?(please )?(what is |what['’]s |enter |choose )?"
                           "(your |a )?|\\([^()]*\\)",
                           PATTERN_CASELESS, NULL);
}

MemberColumns member_columns_find(const CsvRow *header)
{
    static GOnce once = G_ONCE_INIT;
    const Pattern *question_words = g_once(&once, compile_question_words, NULL);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (int column = 0; column < csv_row_width(header); column++) {
        g_ptr_array_add(cells, pattern_replace(question_words, csv_row_cell(header, column), ""));
    }
    CsvRow plain = {header->line, cells};
    PersonColumns people = columns_find_people(&plain);
    MemberColumns columns = {
        .at = {people.name, people.given_name, people.family_name},
        .is_from_canvas = columns_find(&plain, "id") >= 0 && columns_find(&plain, "section") >= 0,
    };
    if (people.name >= 0) {
        columns.at[MEMBER_COLUMN_GIVEN_NAME] = columns.at[MEMBER_COLUMN_FAMILY_NAME] = NO_COLUMN;
    }
    for (MemberColumn kind = MEMBER_COLUMN_USERNAME; kind < MEMBER_COLUMN_COUNT; kind++) {
        columns.at[kind] = columns_find(&plain, HEADERS[kind]);
    }
    /* Beside a last name, "Name" is the first. */
    if (people.family_name >= 0 && people.given_name < 0 &&
        columns_is_named(&plain, people.name, "name")) {
        columns.at[MEMBER_COLUMN_NAME] = NO_COLUMN;
        columns.at[MEMBER_COLUMN_GIVEN_NAME] = people.name;
        columns.at[MEMBER_COLUMN_FAMILY_NAME] = people.family_name;
    }
    return columns;
}

bool member_columns_use(const MemberColumns *columns, int column)
{
    for (MemberColumn kind = 0; kind < MEMBER_COLUMN_COUNT; kind++) {
        if (columns->at[kind] == column) {
            return true;
        }
    }
    return false;
}

int member_columns_rate_header(const CsvRow *row, const CsvRow *next)
{
    MemberColumns columns = member_columns_find(row);
    int count = 0;
    bool names_someone = false;
    for (MemberColumn kind = 0; kind < MEMBER_COLUMN_COUNT; kind++) {
        count += columns.at[kind] >= 0;
        names_someone |= columns.at[kind] >= 0 && kind <= MEMBER_COLUMN_EMAIL;
    }
    if (!names_someone) {
        return 0;
    }
    /* One pasted column has no separator, so the comma of "Hope, Bob" is none. */
    bool splits_name = next && csv_row_width(row) == 1 && *csv_row_cell(next, 1) == ' ';
    return 2 * count - splits_name;
}
