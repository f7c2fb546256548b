/* Blackboard's Grade Center: names, Username, and columns "Title [Total Pts: 100 Score] |123". */
#include "base/pattern.h"
#include "grading/gradebook/sheet_layout.h"

/* Where the Username is in a sheet whose headers are translated. */
enum { FAMILY_NAME_COLUMN, GIVEN_NAME_COLUMN, USERNAME_COLUMN };

static bool has(const char *header, const char *pattern)
{
    return pattern_matches(pattern, PATTERN_CASELESS | PATTERN_UNICODE, header);
}

static bool is_graded(const char *header)
{
    return strchr(header, '|') && has(header, "\\|\\s*\\d+\\s*$");
}

static bool recognise(const CsvRow *header, G_GNUC_UNUSED const CsvRow *next)
{
    for (int column = USERNAME_COLUMN + 1; column < csv_row_width(header); column++) {
        if (is_graded(csv_row_cell(header, column))) {
            return true;
        }
    }
    return columns_find(header, "username") >= 0 && columns_find(header, "last access") >= 0;
}

static const char *refusal_of(const char *header)
{
    if (has(header, "\\[total pts: up to ")) {
        return "is calculated by Blackboard; name another with --column";
    }
    if (has(header, "\\[total pts: .* (letter|percentage|text|complete/incomplete)\\]")) {
        return "does not show points; set its primary display to Score, and download it again";
    }
    return NULL;
}

static void find_people(const CsvRow *header, PersonColumns *people)
{
    int username = columns_find(header, "username");
    if (username < 0) {
        username = USERNAME_COLUMN;
        people->family_name = FAMILY_NAME_COLUMN;
        people->given_name = GIVEN_NAME_COLUMN;
        people->name = NO_COLUMN;
    }
    int student_id = columns_find(header, "student id");
    people->ids[0] = username;
    people->ids[1] = student_id;
    people->id_count = student_id >= 0 ? 2 : 1;
}

static bool find_columns(CsvTable *table, SheetLayout *layout, G_GNUC_UNUSED GError **error)
{
    find_people(table->header, &layout->people);
    layout->new_column = csv_row_width(table->header);
    for (int column = 0; column < layout->new_column; column++) {
        const char *header = csv_row_cell(table->header, column);
        if (is_graded(header)) {
            const char *end = strrchr(header, '[') ?: strrchr(header, '|');
            sheet_layout_add_candidate(layout, column, g_strndup(header, end - header),
                                       refusal_of(header));
        } else if (!columns_is_personal(&layout->people, column) &&
                   !columns_is_named(table->header, column,
                                     "last access|availability|child course id|grading notes|"
                                     "notes format|feedback to learner|feedback format")) {
            sheet_layout_add_candidate(layout, column, g_strdup(header), NULL);
        }
    }
    return true;
}

/* The columns for comments follow that of the marks, in a download of a single column. */
static int find_comment(const CsvRow *header, int mark)
{
    for (int column = mark + 1;
         column < csv_row_width(header) && !is_graded(csv_row_cell(header, column)); column++) {
        if (columns_is_named(header, column, "feedback to learner")) {
            return column;
        }
    }
    return NO_COLUMN;
}

static bool read_maximum(const CsvTable *table, SheetLayout *layout, GError **error)
{
    const char *header = csv_row_cell(table->header, layout->mark);
    layout->comment = find_comment(table->header, layout->mark);
    const char *bracket = strrchr(header, '[');
    if (!bracket || !is_graded(header)) {
        return true;
    }
    const char *start = strpbrk(bracket, "0123456789]");
    if (!start || *start == ']') {
        return true;
    }
    g_autofree char *points = g_strndup(start, strspn(start, "0123456789.,"));
    /* Blackboard groups thousands, and in English it does so by commas. */
    if (has(bracket, "^\\[total pts: \\d+,\\d{3}[ \\]]")) {
        char *comma = strchr(points, ',');
        memmove(comma, comma + 1, strlen(comma));
    }
    g_autoptr(GPtrArray) cells = g_ptr_array_copy(table->header->cells, NULL, NULL);
    cells->pdata[layout->mark] = points;
    CsvRow row = {table->header->line, cells};
    return columns_number(table, &row, layout->mark, &layout->maximum, error);
}

const SheetPlatform SHEET_BLACKBOARD = {
    .id = PLATFORM_BLACKBOARD,
    .recognise = recognise,
    .find_columns = find_columns,
    .read_maximum = read_maximum,
    .exact_headers =
        (const char *const[]){"Last Name", "First Name", "Username", "Student ID", NULL},
    .has_byte_order_mark = true,
};
