#include "grading/gradebook/columns.h"

#include "base/pattern.h"
#include "base/text.h"

#include <math.h>

#define DIGITS "0123456789"
#define EXPONENT "([eE][+-]?\\d+)?"

#define LOGIN_HEADERS "username|login|login id|netid|user|benutzername|nombre de usuario"

/* In the order in which they are trusted to be the id of a download. */
static const char *const ID_HEADERS[MAX_ID_COLUMNS] = {
    "id|identifier|canvas id|canvas user id|user id|participant id",
    LOGIN_HEADERS,
    "student id|student number|student no|id number|matrikelnummer|matrikelnr",
    "sis user id|sis id",
    "sis login id",
    "integration id",
    "github username|github",
    "email|email address|e-mail-adresse|correo|dirección de correo",
};

#define NAME_HEADERS \
    "student|full name|student name|name|member|vollständiger name|nombre completo|nom complet"
#define GIVEN_HEADERS "first name|given name|forename|first|vorname|nombre|prénom"
#define FAMILY_HEADERS "last name|family name|surname|last|nachname|apellidos|apellido|nom"
static const char GROUP_HEADERS[] =
    "group name|team name|group|team|project group|groups|gruppe|groupe|grupo|gruppo|groep|"
    "grupp|grupa|grup|skupina|ryhmä|csoport|nhóm|"
    "группа|група|ομάδα|"
    "グループ|小组|群組|모둠|"
    "קבוצה|"
    "مجموعة";

/* The place of a header among `keys`, or G_MAXINT. */
static int rank(const char *header, GStrv keys)
{
    g_autofree char *key = person_fold_tightly(header);
    for (int at = 0; keys[at]; at++) {
        if (g_str_equal(key, keys[at])) {
            return at;
        }
    }
    return G_MAXINT;
}

static GStrv header_keys(const char *names)
{
    GStrv keys = g_strsplit(names, "|", -1);
    for (int at = 0; keys[at]; at++) {
        g_autofree char *name = keys[at];
        keys[at] = person_fold_tightly(name);
    }
    return keys;
}

bool columns_is_named(const CsvRow *header, int column, const char *names)
{
    g_auto(GStrv) keys = header_keys(names);
    return rank(csv_row_cell(header, column), keys) < G_MAXINT;
}

int columns_find(const CsvRow *header, const char *names)
{
    g_auto(GStrv) keys = header_keys(names);
    int found = NO_COLUMN;
    int best = G_MAXINT;
    for (int column = 0; column < csv_row_width(header); column++) {
        /* "Student;ID" is a header split at the wrong separator, not "Student ID". */
        const char *cell = csv_row_cell(header, column);
        int place = strpbrk(cell, ",;\t") ? G_MAXINT : rank(cell, keys);
        if (place < best) {
            best = place;
            found = column;
        }
    }
    return found;
}

char *columns_quote(const CsvRow *row, int column)
{
    g_autofree char *text = csv_row_text(row, column);
    return text_quote(text, strlen(text), 80);
}

bool columns_check_single(const CsvTable *table, int column, GError **error)
{
    g_autofree char *key = person_fold_tightly(csv_row_cell(table->header, column));
    for (int other = 0; *key && other < csv_row_width(table->header); other++) {
        if (other != column &&
            rank(csv_row_cell(table->header, other), (char *[]){key, NULL}) == 0) {
            g_autofree char *quoted = columns_quote(table->header, column);
            return csv_table_fail(table, table->header, error,
                                  "two columns are headed %s; delete or rename one", quoted);
        }
    }
    return true;
}

PersonColumns columns_find_people(const CsvRow *header)
{
    PersonColumns people = {
        .name = columns_find(header, NAME_HEADERS),
        .given_name = columns_find(header, GIVEN_HEADERS),
        .family_name = columns_find(header, FAMILY_HEADERS),
    };
    /* Beside a given name, "Name" is the family name. */
    if (people.given_name >= 0 && people.family_name < 0 &&
        columns_is_named(header, people.name, "name")) {
        people.family_name = people.name;
        people.name = NO_COLUMN;
    }
    people.ids[0] = NO_COLUMN;
    for (int at = 0; at < MAX_ID_COLUMNS; at++) {
        int column = columns_find(header, ID_HEADERS[at]);
        if (column >= 0) {
            people.ids[people.id_count++] = column;
        }
    }
    return people;
}

int columns_find_login(const CsvRow *header)
{
    return columns_find(header, LOGIN_HEADERS "|sis login id");
}

int columns_find_group(const CsvRow *header)
{
    return columns_find(header, GROUP_HEADERS);
}

int columns_count_people(const PersonColumns *people)
{
    return people->id_count + (people->name >= 0) + (people->given_name >= 0) +
           (people->family_name >= 0);
}

bool columns_is_personal(const PersonColumns *people, int column)
{
    for (int at = 0; at < people->id_count; at++) {
        if (people->ids[at] == column) {
            return true;
        }
    }
    return column == people->name || column == people->given_name || column == people->family_name;
}

static void keep_only(char *text, const char *kept)
{
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (strchr(kept, *at)) {
            *end++ = *at;
        }
    }
    *end = '\0';
}

char *columns_id(const CsvRow *row, int column)
{
    char *id = csv_row_text(row, column);
    char *rest = id + strspn(id, DIGITS);
    if (rest == id || !*rest) {
        return id;
    }
    if (pattern_matches("^\\d+(,\\d{3})*\\.00?$|^\\d+(\\.\\d{3})*,00?$", 0, id)) {
        /* Cut off the decimals, which follow the last point or comma. */
        char *last_point = strrchr(id, '.') ?: id;
        char *last_comma = strrchr(id, ',') ?: id;
        *MAX(last_point, last_comma) = '\0';
        keep_only(id, DIGITS);
    } else if (pattern_matches("^[1-9]\\d{0,2}(,\\d{3})+$", 0, id)) {
        keep_only(id, DIGITS);
    }
    return id;
}

char *columns_name(const CsvRow *row, const PersonColumns *people)
{
    if (people->name >= 0) {
        return csv_row_text(row, people->name);
    }
    g_autofree char *given = csv_row_text(row, people->given_name);
    g_autofree char *family = csv_row_text(row, people->family_name);
    return g_strstrip(g_strjoin(" ", given, family, NULL));
}

bool columns_check_id(const CsvTable *table, const CsvRow *row, int column, GError **error)
{
    g_autofree char *id = csv_row_text(row, column);
    if (!strchr(id, '+') || !pattern_matches("^\\d([.,]\\d+)?[eE]\\+\\d+$", 0, id)) {
        return true;
    }
    return csv_table_fail(table, row, error,
                          "a spreadsheet has rounded the id %s; start again from the original, "
                          "with that column formatted as text",
                          id);
}

/* The decimal separator of `text`, or 0 if it is not a number. */
static char decimal_separator(const char *text)
{
    if (pattern_matches("^[+-]?(\\d+\\.?\\d*|\\.\\d+|\\d{1,3}(,\\d{3})+\\.\\d+)" EXPONENT "$", 0,
                        text)) {
        return '.';
    }
    if (pattern_matches("^[+-]?(\\d*|\\d{1,3}(\\.\\d{3})+),\\d+" EXPONENT "$", 0, text)) {
        return ',';
    }
    return 0;
}

/* A minus may be typeset, or have the apostrophe that makes it text, and a sign may stand apart. */
static char *read_with_plain_sign(const CsvRow *row, int column)
{
    g_autofree char *text = csv_row_text(row, column);
    g_autoptr(Pattern) minus = pattern_compile("\\A'?[-\u2212\u2013] ?", 0, NULL);
    g_autoptr(Pattern) plus = pattern_compile("\\A\\+ ", 0, NULL);
    g_autofree char *plain = pattern_replace(minus, text, "-");
    return pattern_replace(plus, plain, "+");
}

bool columns_number(const CsvTable *table, const CsvRow *row, int column, double *number,
                    GError **error)
{
    g_autofree char *text = read_with_plain_sign(row, column);
    g_autofree char *quoted = columns_quote(row, column);
    g_autofree char *header = columns_quote(table->header, column);
    char decimal = decimal_separator(text);
    /* Spreadsheets separate cells by semicolons where the comma is decimal. */
    char usual = table->separator == ';' ? ',' : '.';
    if (decimal != usual && pattern_matches("^[+-]?[1-9]\\d{0,2}[.,]\\d{3}$", 0, text)) {
        return csv_table_fail(table, row, error,
                              "%s under %s could be thousands or a fraction; write it without "
                              "the separator, or with two or four decimals",
                              quoted, header);
    }
    keep_only(text, decimal == ',' ? "-,eE" DIGITS : "-.eE" DIGITS);
    *number = g_ascii_strtod(g_strdelimit(text, ",", '.'), NULL);
    if (!decimal || !isfinite(*number)) {
        return csv_table_fail(table, row, error, "%s must be a number such as 7.5, not %s", header,
                              quoted);
    }
    return true;
}

bool columns_date_order(const CsvTable *table, int column, DateOrder *order, GError **error)
{
    const CsvRow *proof = NULL;
    *order = ORDER_UNKNOWN;
    for (guint at = 0; at < table->rows->len; at++) {
        const CsvRow *row = table->rows->pdata[at];
        g_autofree char *text = csv_row_text(row, column);
        DateOrder proven = date_time_order(text);
        if (proven != ORDER_UNKNOWN && !proof) {
            *order = proven;
            proof = row;
        } else if (proven != ORDER_UNKNOWN && proven != *order) {
            g_autofree char *here = columns_quote(row, column);
            g_autofree char *there = columns_quote(proof, column);
            return csv_table_fail(table, row, error,
                                  "%s has day and month in another order than %s on line %d; "
                                  "write them like 2026-03-01 23:59",
                                  here, there, proof->line);
        }
    }
    return true;
}

bool columns_is_never(const char *text)
{
    /* A spreadsheet's #N/A is a formula that failed, and says nothing. */
    if (*text == '#') {
        return false;
    }
    g_autofree char *key = person_fold_tightly(text);
    return g_strv_contains((const char *[]){"", "na", "never", "none", "null", NULL}, key);
}
