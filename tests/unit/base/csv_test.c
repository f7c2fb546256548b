#include "base/csv.h"
#include "tests/support/saved_file.h"

TestSuite(csv, .timeout = 30);

static int rate(const CsvRow *row, G_GNUC_UNUSED const CsvRow *next)
{
    int rating = 0;
    for (int column = 0; column < csv_row_width(row); column++) {
        g_autofree char *text = csv_row_text(row, column);
        rating += g_str_equal(text, "id") || g_str_equal(text, "name");
    }
    return rating;
}

static CsvTable *read_table(const char *content, size_t size, GError **error)
{
    auto_saved path = saved_file_of_size(content, size);
    return csv_table_read(path, rate, "an id", error);
}

static void expect_jose(const char *content, size_t size, int line)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CsvTable) table = read_table(content, size, &error);
    cr_assert(table, "%s", error->message);
    cr_assert_eq(table->rows->len, 1, "%s", content);
    const CsvRow *row = table->rows->pdata[0];
    cr_expect_eq(csv_row_width(row), 2, "%s", content);
    cr_expect_str_eq(csv_row_cell(row, 0), "7");
    cr_expect_str_eq(csv_row_cell(row, 1), "José, Jr.");
    cr_expect_eq(row->line, line, "%s: line %d", content, row->line);
}

static void expect_refused(const char *content, size_t size, const char *words)
{
    g_autoptr(GError) error = NULL;
    cr_expect_null(read_table(content, size, &error));
    expect_input_error(error, words);
}

#define EXPECT_JOSE(content, line) expect_jose(content, sizeof(content) - 1, line)
#define EXPECT_REFUSED(content, words) expect_refused(content, sizeof(content) - 1, words)

Test(csv, every_way_of_saving_gives_the_same_row)
{
    EXPECT_JOSE("id,name\n7,\"José, Jr.\"", 2);
    EXPECT_JOSE("\xef\xbb\xbf\"id\",name\r\n7,\"José, Jr.\"\r\n", 2);
    EXPECT_JOSE("id,name\r\r7,\"José, Jr.\"\r", 3);
    EXPECT_JOSE("id,name\n\r\n7,\"José, Jr.\"\r\n", 3);
    EXPECT_JOSE("sep=;\nid;name\n7;José, Jr.\n", 3);
    EXPECT_JOSE("id\tname\n7\tJosé, Jr.\n", 2);
    EXPECT_JOSE("id, name\n7, \"José, Jr.\"\n", 2);
    EXPECT_JOSE("\"Class of\n2026\";;;\nname;CS 1;;\n;id;name;\n;;;\n;7;José, Jr.;\n;id;name;\n",
                6);
}

Test(csv, utf16_with_a_mark_is_read)
{
    size_t size = 0;
    g_autofree char *wide = g_convert("\ufeff\"id\"\t\"name\"\r\n\"7\"\t\"José, Jr.\"\r\n", -1,
                                      "UTF-16LE", "UTF-8", NULL, &size, NULL);
    expect_jose(wide, size, 2);
}

Test(csv, what_cannot_be_read_is_refused_with_its_line)
{
    EXPECT_REFUSED("id,name\n1,Ada\n7,Jos\xe9\n", ".csv:3: the text is not UTF-8; save it");
    EXPECT_REFUSED("PK\3\4\0\0", "a workbook (.xlsx, .xls, .ods)");
    EXPECT_REFUSED("id,name\n1,\"Ada\n2,Alan\n", ".csv:2: a quote");
    EXPECT_REFUSED("id,name\n1,\"Ada\n2,\"Alan\"\n", ".csv:2: a quote");
    EXPECT_REFUSED("id,name\n1,\"A\nB\"\n2,Turing, Alan\n",
                   ".csv:4: 3 cells, but the header has 2");
    EXPECT_REFUSED("1,Ada\n", "no header in the first 50 rows; it needs an id");
    EXPECT_REFUSED("", "no header");
}

Test(csv, sizes_are_limited)
{
    g_autofree char *commas = g_strnfill(2001, ',');
    g_autoptr(GString) wide = g_string_new("id");
    g_string_append(wide, commas);
    for (int row = 0; row < 1000; row++) {
        g_string_append(wide, "\n1");
    }
    expect_refused(wide->str, wide->len, "limit of 2000000 cells");
    g_autofree char *large = g_strnfill((CSV_MAX_MIB << 20) + 1, 'x');
    expect_refused(large, strlen(large), "larger than the limit of 16");
}

static void expect_written(const char *cell, const char *written)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *expected = g_strdup_printf(",%s\n", written);
    csv_append_row(out, (const char *[]){NULL, cell}, 2);
    cr_expect_str_eq(out->str, expected);
}

Test(csv, quotes_are_written_only_where_needed)
{
    expect_written("José O'Neil", "José O'Neil");
    expect_written("a,b", "\"a,b\"");
    expect_written("say \"hi\"", "\"say \"\"hi\"\"\"");
    expect_written("a\nb", "\"a\nb\"");
}

Test(csv, formulas_stay_text_and_numbers_stay_numbers)
{
    expect_written("=1+1", "'=1+1");
    expect_written(" =1+1", "' =1+1");
    expect_written("+A1", "'+A1");
    expect_written("-1-A1", "'-1-A1");
    expect_written("@SUM(1,2)", "\"'@SUM(1,2)\"");
    expect_written("\tx", "'\tx");
    expect_written("\rx", "\"'\rx\"");
    expect_written("-7.5", "-7.5");
    expect_written("-1e-05", "-1e-05");
    expect_written("-", "-");
}
