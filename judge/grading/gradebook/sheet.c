#include "grading/gradebook/sheet.h"

#include "base/pattern.h"
#include "base/text.h"
#include "grading/gradebook/sheet_parser.h"

#include <math.h>

typedef struct {
    Person person;
    CsvRow *row;
    char *group;
    char *earlier_mark;
} SheetStudent;

struct Sheet {
    CsvTable *table;
    SheetLayout layout;
    GArray *students;
    PersonDirectory *directory;
    GPtrArray *test_accounts; /* of char: their ids */
    DateOrder order;
    GError *order_error; /* kept until a time is asked for, as it may never be */
};

static void clear_student(void *data)
{
    SheetStudent *student = data;
    g_free(student->person.id);
    g_free(student->person.name);
    g_free(student->group);
    g_free(student->earlier_mark);
}

static SheetStudent *student_at(const Sheet *sheet, size_t row)
{
    return &g_array_index(sheet->students, SheetStudent, row);
}

static Person read_person(const CsvRow *row, const SheetLayout *layout)
{
    int column = layout->people.ids[0];
    const SheetPlatform *platform = layout->platform;
    return (Person){platform->read_id ? platform->read_id(row, column) : columns_id(row, column),
                    columns_name(row, &layout->people)};
}

void sheet_add_to_directory(const Sheet *sheet, size_t row, PersonDirectory *directory, int index)
{
    const PersonColumns *people = &sheet->layout.people;
    const SheetStudent *student = student_at(sheet, row);
    person_directory_add(directory, student->person, index);
    for (int at = 1; at < people->id_count; at++) {
        g_autofree char *id = columns_id(student->row, people->ids[at]);
        person_directory_add_other_id(directory, id, index);
    }
}

static bool add_student(Sheet *sheet, CsvRow *row, GError **error)
{
    const PersonColumns *people = &sheet->layout.people;
    SheetStudent student = {read_person(row, &sheet->layout), row,
                            csv_row_text(row, sheet->layout.group),
                            csv_row_text(row, sheet->layout.mark)};
    int index = (int)sheet->students->len;
    g_array_append_val(sheet->students, student);
    int twin = person_directory_find_main_id(sheet->directory, student.person.id);
    if (twin >= 0 && g_str_equal(student_at(sheet, twin)->person.id, student.person.id)) {
        g_autofree char *id = columns_quote(row, people->ids[0]);
        return csv_table_fail(sheet->table, row, error,
                              "the id %s is on line %d too; keep one row for each student", id,
                              student_at(sheet, twin)->row->line);
    }
    sheet_add_to_directory(sheet, index, sheet->directory, index);
    return columns_check_id(sheet->table, row, people->ids[0], error);
}

/* A sum or a note that was typed below the students names nobody whom a platform would know. */
static bool names_somebody(const CsvRow *row, const SheetLayout *layout)
{
    Person person = read_person(row, layout);
    g_autofree char *id = person.id;
    g_autofree char *name = person.name;
    if (*id || (*name && layout->platform == &SHEET_ROSTER)) {
        return true;
    }
    for (int at = 1; at < layout->people.id_count; at++) {
        if (*csv_row_cell(row, layout->people.ids[at])) {
            return true;
        }
    }
    return false;
}

static bool add_students(Sheet *sheet, GError **error)
{
    const SheetPlatform *platform = sheet->layout.platform;
    GPtrArray *rows = sheet->table->rows;
    for (guint at = 0; at < rows->len; at++) {
        CsvRow *row = rows->pdata[at];
        if (platform->is_platform_row &&
            platform->is_platform_row(sheet->table, row, &sheet->layout)) {
            g_ptr_array_add(sheet->test_accounts, columns_id(row, sheet->layout.people.ids[0]));
            continue;
        }
        if (names_somebody(row, &sheet->layout)) {
            if (!add_student(sheet, row, error)) {
                return false;
            }
        } else if (platform != &SHEET_ROSTER) {
            g_ptr_array_remove_index(rows, at--);
        }
    }
    return true;
}

Sheet *sheet_read(const char *path, const char *title, const char *column, GError **error)
{
    g_autoptr(Sheet) sheet = g_new0(Sheet, 1);
    sheet->students = g_array_new(false, false, sizeof(SheetStudent));
    g_array_set_clear_func(sheet->students, clear_student);
    sheet->directory = person_directory_new();
    sheet->test_accounts = g_ptr_array_new_with_free_func(g_free);
    sheet->table = sheet_parser_read(path, title, column, &sheet->layout, error);
    if (!sheet->table || !add_students(sheet, error)) {
        return NULL;
    }
    if (sheet->layout.submitted >= 0) {
        columns_date_order(sheet->table, sheet->layout.submitted, &sheet->order,
                           &sheet->order_error);
    }
    return g_steal_pointer(&sheet);
}

void sheet_free(Sheet *sheet)
{
    if (sheet) {
        g_clear_pointer(&sheet->table, csv_table_free);
        sheet_layout_clear(&sheet->layout);
        g_array_unref(sheet->students);
        person_directory_free(sheet->directory);
        g_ptr_array_unref(sheet->test_accounts);
        g_clear_error(&sheet->order_error);
        g_free(sheet);
    }
}

size_t sheet_count(const Sheet *sheet)
{
    return sheet->students->len;
}

Person sheet_person(const Sheet *sheet, size_t row)
{
    return student_at(sheet, row)->person;
}

char *sheet_login(const Sheet *sheet, size_t row)
{
    if (sheet_platform(sheet) == PLATFORM_BLACKBOARD) {
        return g_strdup(sheet_person(sheet, row).id);
    }
    return columns_id(student_at(sheet, row)->row, columns_find_login(sheet->table->header));
}

GStrv sheet_other_ids(const Sheet *sheet, size_t row)
{
    const PersonColumns *people = &sheet->layout.people;
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (int at = 1; at < people->id_count; at++) {
        g_autofree char *id = columns_id(student_at(sheet, row)->row, people->ids[at]);
        if (*id) {
            g_strv_builder_add(ids, id);
        }
    }
    return g_strv_builder_end(ids);
}

const char *sheet_group(const Sheet *sheet, size_t row)
{
    return student_at(sheet, row)->group;
}

Platform sheet_platform(const Sheet *sheet)
{
    return sheet->layout.platform->id;
}

const PersonDirectory *sheet_directory(const Sheet *sheet)
{
    return sheet->directory;
}

bool sheet_is_test_account(const Sheet *sheet, const char *id)
{
    return *id && g_ptr_array_find_with_equal_func(sheet->test_accounts, id, g_str_equal, NULL);
}

const char *sheet_column(const Sheet *sheet)
{
    return csv_row_cell(sheet->table->header, sheet->layout.mark);
}

static const char *name_of(Person person)
{
    return *person.name ? person.name : person.id;
}

static int match_by_id(const Sheet *sheet, Person person)
{
    /* A platform's id is in the platform's own column, and elsewhere only by chance. */
    if (person_has_platform_id(person) && sheet_platform(sheet) != PLATFORM_NONE) {
        return person_directory_find_main_id(sheet->directory, person.id);
    }
    return person_directory_find(sheet->directory, person.id, NULL);
}

static int match_by_name(const Sheet *sheet, const PersonDirectory *download, Person person)
{
    int row = person_directory_find(sheet->directory, NULL, name_of(person));
    if (row < 0) {
        return row;
    }
    if (person_has_platform_id(person) && *sheet_person(sheet, row).id) {
        return PERSON_UNKNOWN;
    }
    if (person_directory_find(download, NULL, name_of(person)) == PERSON_AMBIGUOUS) {
        return PERSON_AMBIGUOUS;
    }
    return row;
}

int *sheet_match(const Sheet *sheet, const Person *people, size_t count)
{
    int *rows = g_new(int, count + 1);
    g_autofree int *claims_by_id = g_new0(int, sheet_count(sheet) + 1);
    g_autofree int *claims = g_new0(int, sheet_count(sheet) + 1);
    g_autofree bool *by_id = g_new0(bool, count + 1);
    g_autoptr(PersonDirectory) download = person_directory_new();
    for (size_t at = 0; at < count; at++) {
        person_directory_add(download, (Person){"", (char *)name_of(people[at])}, (int)at);
    }
    for (size_t at = 0; at < count; at++) {
        int row = match_by_id(sheet, people[at]);
        by_id[at] = row != PERSON_UNKNOWN;
        rows[at] = by_id[at] ? row : match_by_name(sheet, download, people[at]);
        if (rows[at] >= 0) {
            claims[rows[at]]++;
            claims_by_id[rows[at]] += by_id[at];
        }
    }
    /* A claim by id beats one by name; equal claims both lose. */
    for (size_t at = 0; at < count; at++) {
        if (rows[at] >= 0 && (by_id[at] ? claims_by_id : claims)[rows[at]] > 1) {
            rows[at] = PERSON_AMBIGUOUS;
        }
    }
    return rows;
}

static bool read_time(const Sheet *sheet, size_t row, const char *text, GTimeZone *zone,
                      gint64 *time, GError **error)
{
    if (columns_is_never(text)) {
        return true;
    }
    if (sheet->order_error) {
        return error_input(error, "%s", sheet->order_error->message);
    }
    g_autoptr(GError) cause = NULL;
    if (!date_time_parse(text, zone, sheet->order, false, time, &cause)) {
        return csv_table_fail(sheet->table, student_at(sheet, row)->row, error, "%s",
                              cause->message);
    }
    return true;
}

bool sheet_submitted(const Sheet *sheet, size_t row, GTimeZone *zone, gint64 *time, GError **error)
{
    g_autofree char *text = csv_row_text(student_at(sheet, row)->row, sheet->layout.submitted);
    return read_time(sheet, row, text, zone, time, error);
}

/* Moodle's status ends in "Extension granted until: DATE", in the teacher's language. */
bool sheet_due(const Sheet *sheet, size_t row, GTimeZone *zone, gint64 *time, GError **error)
{
    const CsvRow *cells = student_at(sheet, row)->row;
    g_autofree char *status = csv_row_text(cells, sheet->layout.status);
    const char *colon = g_strrstr(status, ": ");
    if (colon && pattern_matches("\\d{4}.*\\d[:.h]\\d\\d", 0, colon)) {
        return read_time(sheet, row, colon + strlen(": "), zone, time, error);
    }
    g_autofree char *due = csv_row_text(cells, sheet->layout.due);
    return read_time(sheet, row, due, zone, time, error);
}

bool sheet_is_draft(const Sheet *sheet, size_t row)
{
    const char *status = csv_row_cell(student_at(sheet, row)->row, sheet->layout.status);
    return *status && pattern_matches("\\A\\s*(draft|entwurf|brouillon|borrador|bozza|rascunho)",
                                      PATTERN_CASELESS, status);
}

bool sheet_shows_submission(const Sheet *sheet, size_t row)
{
    g_autofree char *text = csv_row_text(student_at(sheet, row)->row, sheet->layout.submitted);
    return !columns_is_never(text);
}

/* To two decimals, which is what the platforms keep. */
static void set_number(CsvTable *table, CsvRow *row, int column, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", round(number * 100) / 100 + 0.0);
    csv_table_set(table, row, column, text);
}

static char *as_html(const char *comment)
{
    g_autofree char *valid = g_utf8_make_valid(comment, -1);
    g_autoptr(GString) html = g_string_new(valid);
    text_replace_all(html, "&", "&amp;");
    text_replace_all(html, "<", "&lt;");
    text_replace_all(html, ">", "&gt;");
    text_replace_all(html, "\r\n", "\n");
    text_replace_all(html, "\n", "<br>");
    return g_strdup(html->str);
}

const char *sheet_earlier_mark(const Sheet *sheet, size_t row)
{
    const char *text = student_at(sheet, row)->earlier_mark;
    return strcmp(text, "-") == 0 ? "" : text;
}

bool sheet_is_excused(const Sheet *sheet, size_t row)
{
    static const char *const WORDS[] = {"ex", "excused", "exempt", "exempted", NULL};
    g_autofree char *word = person_fold(sheet_earlier_mark(sheet, row));
    return g_strv_contains(WORDS, word);
}

void sheet_set_mark(Sheet *sheet, size_t row, double score, double max_score, const char *comment)
{
    const SheetLayout *layout = &sheet->layout;
    CsvRow *cells = student_at(sheet, row)->row;
    bool has_bound = isfinite(max_score);
    if (layout->maximum > 0 && max_score > 0 && has_bound) {
        score = score * layout->maximum / max_score;
    }
    if (layout->platform->refuses_extra_credit) {
        score = CLAMP(score, 0, floor(layout->maximum * 100 + 1e-6) / 100);
    }
    set_number(sheet->table, cells, layout->mark, score);
    if (has_bound && layout->points_row && !*csv_row_cell(layout->points_row, layout->mark)) {
        set_number(sheet->table, layout->points_row, layout->mark, max_score);
    }
    if (comment && *comment && layout->comment >= 0) {
        g_autofree char *html = as_html(comment);
        csv_table_set(sheet->table, cells, layout->comment, html);
    }
}

const char *sheet_changed_mark(const Sheet *sheet, size_t row)
{
    const char *now = csv_row_cell(student_at(sheet, row)->row, sheet->layout.mark);
    g_autofree char *earlier = g_strdelimit(g_strdup(sheet_earlier_mark(sheet, row)), ",", '.');
    g_autofree char *later = g_strdelimit(g_strdup(now), ",", '.');
    bool was_mark = strpbrk(earlier, "0123456789") != NULL;
    return was_mark && g_ascii_strtod(earlier, NULL) != g_ascii_strtod(later, NULL) ? now : NULL;
}

/*
 * A comment such as "- too slow" must not be taken for a formula. The student would see the usual
 * apostrophe, so its first character becomes an HTML character reference instead.
 */
static void append_row(GString *out, const CsvRow *row, int html_column)
{
    g_autofree const char **cells = g_memdup2(row->cells->pdata, row->cells->len * sizeof *cells);
    const char *html = csv_row_cell(row, html_column);
    g_autofree char *inert = NULL;
    if (csv_is_formula(html)) {
        inert = g_strdup_printf("&#%d;%s", html[0], html + 1);
        cells[html_column] = inert;
    }
    csv_append_row(out, cells, row->cells->len);
}

GBytes *sheet_write(const Sheet *sheet)
{
    GString *out = g_string_new(sheet->layout.platform->has_byte_order_mark ? "\xef\xbb\xbf" : "");
    append_row(out, sheet->table->header, NO_COLUMN);
    for (guint at = 0; at < sheet->table->rows->len; at++) {
        append_row(out, sheet->table->rows->pdata[at], sheet->layout.comment);
    }
    return g_string_free_to_bytes(out);
}
