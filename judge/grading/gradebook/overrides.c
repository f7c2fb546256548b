#include "grading/gradebook/overrides.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "grading/gradebook/person_rows.h"

#include <math.h>

#define SCORE_HEADERS "score|mark|grade|points"
#define CHANGE_HEADERS "change"
#define COMMENT_HEADERS "comment|comments|feedback"

typedef struct {
    PersonRows rows;
    const char *const *problems;
    int problem;
    int score;
    int change;
    int comment;
} OverridesFile;

static int rate_overrides(const CsvRow *row, G_GNUC_UNUSED const CsvRow *next)
{
    PersonColumns people = columns_find_people(row);
    int values = (columns_find(row, SCORE_HEADERS) >= 0) +
                 (columns_find(row, CHANGE_HEADERS) >= 0) +
                 (columns_find(row, COMMENT_HEADERS) >= 0);
    return values * (columns_count_people(&people) + (columns_find_group(row) >= 0));
}

/* Other columns are the teacher's notes, but a misspelled one would be ignored without a word. */
static bool check_override_headers(const OverridesFile *file, GError **error)
{
    const CsvTable *table = file->rows.table;
    const char *const names[] = {"problem", "score", "change", "comment", NULL};
    const int columns[] = {file->problem, file->score, file->change, file->comment};
    for (size_t at = 0; names[at]; at++) {
        if (!columns_check_single(table, columns[at], error)) {
            return false;
        }
        for (int other = 0; columns[at] < 0 && other < csv_row_width(table->header); other++) {
            g_autofree char *header = csv_row_text(table->header, other);
            if (text_nearest(header, names) == names[at]) {
                g_autofree char *quoted = columns_quote(table->header, other);
                return csv_table_fail(table, table->header, error,
                                      "no column is called %s; did you mean \"%s\"?", quoted,
                                      names[at]);
            }
        }
    }
    return columns_check_single(table, file->rows.people.ids[0], error);
}

/* -1 if no problem, or more than one, has that name but for its case and punctuation. */
static int find_problem(const char *const *problems, const char *name)
{
    g_autofree char *wanted = person_fold(name);
    int found = -1;
    int count = 0;
    for (int at = 0; problems[at]; at++) {
        if (g_str_equal(problems[at], name)) {
            return at;
        }
        g_autofree char *folded = person_fold(problems[at]);
        if (g_str_equal(folded, wanted)) {
            found = at;
            count++;
        }
    }
    return count == 1 ? found : -1;
}

static bool read_problem(const OverridesFile *file, const CsvRow *row, int *problem, GError **error)
{
    g_autofree char *name = csv_row_text(row, file->problem);
    *problem = *name ? find_problem(file->problems, name) : WHOLE_ASSIGNMENT;
    if (!*name || *problem >= 0) {
        return true;
    }
    g_autofree char *quoted = columns_quote(row, file->problem);
    g_autofree char *known = g_strjoinv(", ", (char **)file->problems);
    return csv_table_fail(file->rows.table, row, error,
                          "no problem is called %s; write one of %s, or nothing for the whole "
                          "assignment",
                          quoted, known);
}

static bool read_number(const OverridesFile *file, const CsvRow *row, int column, double *number,
                        GError **error)
{
    const CsvTable *table = file->rows.table;
    g_autofree char *whole = csv_row_text(row, column);
    const char *next = csv_row_cell(row, column + 1);
    if (table->separator == ',' && file->comment == column + 1 &&
        text_is_digits(whole + strspn(whole, "+-")) && text_is_digits(next)) {
        return csv_table_fail(table, row, error,
                              "%s,%s could be one score, or a score and a comment; write %s.%s, "
                              "or put words in the comment",
                              whole, next, whole, next);
    }
    return columns_number(table, row, column, number, error);
}

/* A score with a sign is a change. */
static bool read_numbers(const OverridesFile *file, const CsvRow *row, Override *override,
                         GError **error)
{
    g_autofree char *score = csv_row_text(row, file->score);
    g_autofree char *change = csv_row_text(row, file->change);
    if (*change && !read_number(file, row, file->change, &override->change, error)) {
        return false;
    }
    if (*score && !read_number(file, row, file->score, &override->score, error)) {
        return false;
    }
    if (*score == '+' || signbit(override->score)) {
        override->change += override->score;
        override->score = NAN;
    }
    return true;
}

static bool check_first_score(const CsvTable *table, const CsvRow *row, const GArray *earlier,
                              const Override *override, GError **error)
{
    for (guint at = 0; at < earlier->len; at++) {
        const Override *other = &g_array_index(earlier, Override, at);
        if (other->person == override->person && other->problem == override->problem &&
            !isnan(other->score)) {
            return csv_table_fail(table, row, error,
                                  "line %d already gives this student that score; keep one of them",
                                  other->line);
        }
    }
    return true;
}

static bool add_override(const OverridesFile *file, const CsvRow *row, GArray *overrides,
                         GError **error)
{
    g_autofree char *score = csv_row_text(row, file->score);
    g_autofree char *change = csv_row_text(row, file->change);
    g_autofree char *comment = csv_row_text(row, file->comment);
    if (!*score && !*change && !*comment) {
        return true;
    }
    Override override = {.score = NAN, .line = row->line};
    if (!person_rows_read(&file->rows, row, &override.person, error) ||
        !read_problem(file, row, &override.problem, error) ||
        !read_numbers(file, row, &override, error)) {
        return false;
    }
    if (!isnan(override.score) &&
        !check_first_score(file->rows.table, row, overrides, &override, error)) {
        return false;
    }
    override.comment = *comment ? g_steal_pointer(&comment) : NULL;
    g_array_append_val(overrides, override);
    return true;
}

static void override_clear(void *data)
{
    g_free(((Override *)data)->comment);
}

static bool is_absent_or_blank(const char *path)
{
    g_autoptr(GBytes) small = file_read(path, 4096, NULL);
    if (!small) {
        return !g_file_test(path, G_FILE_TEST_EXISTS);
    }
    g_autoptr(GBytes) clean = saved_text_clean(small);
    return saved_text_is_blank(clean);
}

GArray *overrides_read(const char *path, const PersonDirectory *directory,
                       const char *const *problems, GError **error)
{
    g_autoptr(GArray) overrides = g_array_new(false, false, sizeof(Override));
    g_array_set_clear_func(overrides, override_clear);
    if (is_absent_or_blank(path)) {
        return g_steal_pointer(&overrides);
    }
    g_autoptr(CsvTable) table =
        csv_table_read(path, rate_overrides, "the line id,student,problem,score,comment", error);
    if (!table) {
        return NULL;
    }
    OverridesFile file = {
        .rows = {table, directory, columns_find_people(table->header),
                 columns_find_group(table->header)},
        .problems = problems,
        .problem = columns_find(table->header, "problem|task|exercise|question"),
        .score = columns_find(table->header, SCORE_HEADERS),
        .change = columns_find(table->header, CHANGE_HEADERS),
        .comment = columns_find(table->header, COMMENT_HEADERS),
    };
    if (!check_override_headers(&file, error)) {
        return NULL;
    }
    for (guint at = 0; at < table->rows->len; at++) {
        if (!add_override(&file, table->rows->pdata[at], overrides, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&overrides);
}
