#include "site/contest/standings/standings_table.h"

#include "base/terminal.h"

#define NAME_COLUMN 1
#define MAX_SHOWN_NAME_CHARS 40

typedef struct {
    char *text;
    TerminalStyle style;
} StandingsTableCell;

static void table_cell_clear(void *table_cell)
{
    g_free(((StandingsTableCell *)table_cell)->text);
}

/* Takes `text`. */
static void append_cell(GArray *table, TerminalStyle style, char *text)
{
    StandingsTableCell table_cell = {.style = style};
    table_cell.text = text;
    g_array_append_val(table, table_cell);
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void add_heading(GArray *table, const ParsedFeed *feed)
{
    append_cell(table, STYLE_BOLD, g_strdup("Rank"));
    append_cell(table, STYLE_BOLD, g_strdup("Team"));
    append_cell(table, STYLE_BOLD, g_strdup(feed->rules.by_score ? "Score" : "Solved"));
    if (!feed->rules.by_score) {
        append_cell(table, STYLE_BOLD, g_strdup("Time"));
    }
    for (size_t index = 0; index < feed->problem_labels->len; index++) {
        append_cell(table, STYLE_BOLD, g_strdup(feed->problem_labels->pdata[index]));
    }
}

static void add_problem_cell(GArray *table, const json_t *cell, bool by_score)
{
    double judged = number_at(cell, "num_judged");
    double pending = number_at(cell, "num_pending");
    bool has_gained = json_object_get(cell, "time") != NULL;
    GString *text = g_string_new(json_object_get(cell, "first_to_solve") ? "*" : "");
    if (judged == 0) {
        g_string_append(text, pending > 0 ? "" : ".");
    } else if (by_score) {
        g_string_append_printf(text, "%.10g", number_at(cell, "score"));
    } else if (has_gained) {
        g_string_append_printf(text, "%.0f/%.0f", judged, number_at(cell, "time"));
    } else {
        g_string_append_printf(text, "%.0f/-", judged);
    }
    TerminalStyle style = STYLE_FAINT;
    if (pending > 0) {
        g_string_append_printf(text, "+%.0f?", pending);
        style = STYLE_NOTICE;
    } else if (has_gained) {
        style = STYLE_GOOD;
    } else if (judged > 0) {
        style = STYLE_BAD;
    }
    append_cell(table, style, g_string_free(text, false));
}

static char *shorten(const char *name)
{
    if (g_utf8_strlen(name, -1) <= MAX_SHOWN_NAME_CHARS) {
        return g_strdup(name);
    }
    g_autofree char *start = g_utf8_substring(name, 0, MAX_SHOWN_NAME_CHARS - 1);
    return g_strconcat(start, "…", NULL);
}

static void add_row(GArray *table, const ParsedFeed *feed, const json_t *row)
{
    const char *team_id = json_string_value(json_object_get(row, "team_id"));
    const json_t *score = json_object_get(row, "score");
    const json_t *cells = json_object_get(row, "problems");
    bool by_score = feed->rules.by_score;
    append_cell(table, STYLE_PLAIN, g_strdup_printf("%.0f", number_at(row, "rank")));
    append_cell(table, STYLE_PLAIN, shorten(g_hash_table_lookup(feed->team_names, team_id)));
    append_cell(table, STYLE_BOLD,
                g_strdup_printf("%.10g", number_at(score, by_score ? "score" : "num_solved")));
    if (!by_score) {
        append_cell(table, STYLE_PLAIN, g_strdup_printf("%.0f", number_at(score, "total_time")));
    }
    for (size_t index = 0; index < json_array_size(cells); index++) {
        add_problem_cell(table, json_array_get(cells, index), by_score);
    }
}

static void print_table(const GArray *table, size_t columns)
{
    g_autofree int *widths = g_new0(int, columns);
    for (size_t index = 0; index < table->len; index++) {
        int width = terminal_width(g_array_index(table, StandingsTableCell, index).text);
        widths[index % columns] = MAX(widths[index % columns], width);
    }
    for (size_t index = 0; index < table->len; index++) {
        const StandingsTableCell *table_cell = &g_array_index(table, StandingsTableCell, index);
        size_t column = index % columns;
        terminal_cell(stdout, table_cell->style,
                      column == NAME_COLUMN ? widths[column] : -widths[column], "%s",
                      table_cell->text);
        fputs(column + 1 < columns ? "  " : "\n", stdout);
    }
}

void standings_table_print(const ParsedFeed *feed, StandingsRules rules)
{
    g_autoptr(GArray) table = g_array_new(false, false, sizeof(StandingsTableCell));
    g_array_set_clear_func(table, table_cell_clear);
    add_heading(table, feed);
    size_t columns = table->len;
    json_auto_t *rows = standings_rows(rules, &feed->input, true);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        add_row(table, feed, json_array_get(rows, index));
    }
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", feed->title);
    puts(rules.freeze_ms == NEVER_MS ? "\n" : " (frozen)\n");
    print_table(table, columns);
    terminal_print(stdout, STYLE_FAINT, "\n%s* first to solve   +1? pending\n",
                   rules.by_score ? "" : "2/45 tries/minute   ");
}
