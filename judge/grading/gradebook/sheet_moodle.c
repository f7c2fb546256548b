/*
 * Moodle's offline grading worksheet. Its words are translated, so it is known by its order:
 *
 *   Identifier, [Full name, e-mail...], Status, [Group...], Grade, Maximum grade, [Workflow],
 *   Grade can be changed, [Last modified (submission), Online text], Last modified (grade),
 *   [Feedback comments]
 */
#include "base/pattern.h"
#include "grading/gradebook/sheet_layout.h"

#define STATUS_HEADERS "status|estado|estatus|estat|statut|stato"

enum { MIN_COLUMNS = 6 };

static bool matches(const CsvRow *row, int column, const char *pattern)
{
    g_autofree char *text = csv_row_text(row, column);
    return pattern_matches(pattern, PATTERN_UNICODE, text);
}

static int first_column(const CsvRow *header)
{
    int column = 0;
    while (column < csv_row_width(header) && matches(header, column, "^$")) {
        column++;
    }
    return column;
}

/* The nearest "Last modified (...)" to the left of `end`: a bracket above a time or a dash. */
static int modified_before(const CsvRow *header, const CsvRow *row, int end)
{
    for (int column = end - 1; column > 0; column--) {
        /* A plain search first, since it is faster than the pattern. */
        const char *text = csv_row_cell(header, column);
        bool has_bracket = strchr(text, ')') || strstr(text, "）");
        if (!has_bracket || !matches(header, column, "[(（]\\D+[)）]$")) {
            continue;
        }
        if (columns_is_named(header, column, "last modified submission|last modified grade")) {
            return column;
        }
        if (row && matches(row, column, "^-$|\\d\\D+\\d.*\\d[:.h]\\d\\d")) {
            return column;
        }
    }
    return NO_COLUMN;
}

static bool is_participant(const CsvRow *row, int column)
{
    return matches(row, column, "^(?:[^\\d,;\\t]{4,}|[^\\x00-\\x7f]+ ?)\\d+$");
}

static int identifier_column(const CsvRow *header)
{
    int named = columns_find(header, "identifier|identificador|identifiant|id");
    return named >= 0 ? named : first_column(header);
}

static bool recognise(const CsvRow *header, const CsvRow *next)
{
    if (columns_find(header, "last modified grade") >= 0) {
        return columns_find(header, "identifier") >= 0 && columns_find(header, "grade") >= 0;
    }
    if (!next || modified_before(header, next, csv_row_width(header)) < 0) {
        return false;
    }
    int identifier = identifier_column(header);
    return csv_row_width(header) >= MIN_COLUMNS && !matches(header, identifier, "\\d") &&
           is_participant(next, identifier);
}

/* Between the maximum and the first time lie only words: "Yes", and maybe a workflow state. */
static int find_maximum(const CsvRow *header, const CsvRow *row, int first_time)
{
    int named = columns_find(header, "maximum grade");
    if (named >= 0 || !row) {
        return named;
    }
    for (int column = first_time - 2; column >= MAX(first_time - 3, 2); column--) {
        if (matches(row, column, "^\\d[\\d.,]*$")) {
            return column;
        }
    }
    return NO_COLUMN;
}

static void find_people(const CsvRow *header, int grade, PersonColumns *people)
{
    /* Blind marking leaves out the name, so that the status comes second. */
    bool blind = grade <= 2 || columns_is_named(header, 1, STATUS_HEADERS);
    PersonColumns found = {.id_count = 1,
                           .name = blind ? NO_COLUMN : 1,
                           .given_name = NO_COLUMN,
                           .family_name = NO_COLUMN};
    for (int at = 0; at < people->id_count && found.id_count < MAX_ID_COLUMNS; at++) {
        if (people->ids[at] > 0) {
            found.ids[found.id_count++] = people->ids[at];
        }
    }
    *people = found;
}

static bool find_columns(CsvTable *table, SheetLayout *layout, GError **error)
{
    const CsvRow *header = table->header;
    const CsvRow *row = table->rows->len > 0 ? table->rows->pdata[0] : NULL;
    if (identifier_column(header) != 0) {
        return csv_table_fail(
            table, header, error,
            "the columns of this Moodle worksheet have been moved; download it again");
    }
    int graded = modified_before(header, row, csv_row_width(header));
    layout->submitted = modified_before(header, row, graded);
    int maximum = find_maximum(header, row, layout->submitted >= 0 ? layout->submitted : graded);
    if (maximum < 0) {
        return csv_table_fail(table, header, error,
                              "this Moodle worksheet has no maximum grade; set the assignment's "
                              "grade type to Point, and download the worksheet again");
    }
    int grade = columns_find(header, "grade");
    grade = grade >= 0 ? grade : maximum - 1;
    sheet_layout_add_candidate(layout, grade, csv_row_text(header, grade), NULL);
    layout->new_column = NO_COLUMN;
    layout->comment = columns_find(header, "feedback comments");
    if (layout->comment < 0 && !columns_is_named(header, graded, "last modified grade") &&
        graded + 1 < csv_row_width(header)) {
        layout->comment = graded + 1;
    }
    layout->status = columns_find(header, STATUS_HEADERS);
    layout->due = columns_find(header, "due date");
    layout->group = columns_find_group(header);
    find_people(header, grade, &layout->people);
    if (!row) {
        return true;
    }
    return columns_number(table, row, maximum, &layout->maximum, error);
}

/* A download has only the number of "Participant 123". */
static char *read_id(const CsvRow *row, int column)
{
    const char *cell = csv_row_cell(row, column);
    const char *start = cell + strlen(cell);
    while (start > cell && g_ascii_isdigit(start[-1])) {
        start--;
    }
    return g_strdup(start);
}

const SheetPlatform SHEET_MOODLE = {
    .id = PLATFORM_MOODLE,
    .recognise = recognise,
    .find_columns = find_columns,
    .read_id = read_id,
    .exact_headers = (const char *const[]){"Identifier", "Grade", "Last modified (grade)",
                                           "Feedback comments", NULL},
    .has_byte_order_mark = true,
    .refuses_extra_credit = true,
};
