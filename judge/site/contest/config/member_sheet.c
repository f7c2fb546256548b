#include "site/contest/config/member_sheet.h"

#include "base/pattern.h"
#include "site/contest/config/config.h"
#include "site/contest/config/member_columns.h"
#include "site/store/text_key.h"

enum { MADE_USERNAME_CHARS = 30 };

static void row_free(void *data)
{
    MemberSheetRow *row = data;
    g_free(row->name);
    g_free(row->username);
    g_free(row->password);
    g_free(row->team_name);
    g_free(row->fault);
    g_free(row);
}

void member_sheet_free(MemberSheet *sheet)
{
    g_ptr_array_unref(sheet->rows);
    g_ptr_array_unref(sheet->used_columns);
    g_ptr_array_unref(sheet->unused_columns);
    g_free(sheet);
}

void member_sheet_refuse(MemberSheetRow *row, const char *format, ...)
{
    if (row->fault) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    row->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* NULL for an empty cell. */
static char *read_cell(const CsvRow *cells, int column)
{
    g_autofree char *text = csv_row_text(cells, column);
    return *text ? g_steal_pointer(&text) : NULL;
}

static char *read_name(const CsvRow *cells, const MemberColumns *columns)
{
    PersonColumns people = {.name = columns->at[MEMBER_COLUMN_NAME],
                            .given_name = columns->at[MEMBER_COLUMN_GIVEN_NAME],
                            .family_name = columns->at[MEMBER_COLUMN_FAMILY_NAME]};
    g_autofree char *name = columns_name(cells, &people);
    g_auto(GStrv) parts = g_strsplit(name, ", ", -1);
    if (columns->is_from_canvas && g_strv_length(parts) == 2) {
        return g_strjoin(" ", parts[1], parts[0], NULL);
    }
    return g_steal_pointer(&name);
}

/* Canvas's gradebook has rows for posting policies and maximums, and the teacher's test account. */
static bool is_canvas_row(const MemberSheetRow *row)
{
    if (g_str_equal(row->name, "Points Possible") || g_str_equal(row->name, "Test Student")) {
        return true;
    }
    return !*row->name && !*row->username;
}

char *member_sheet_make_username(const char *name)
{
    g_autofree char *folded = person_fold(name);
    g_autofree char *cut =
        g_utf8_substring(folded, 0, MIN(g_utf8_strlen(folded, -1), (glong)MADE_USERNAME_CHARS));
    g_strdelimit(g_strstrip(cut), " ", '.');
    return g_utf8_normalize(cut, -1, G_NORMALIZE_NFC);
}

static void complete_names(MemberSheetRow *row)
{
    if (!*row->name && !*row->username) {
        member_sheet_refuse(row, "it has no name, username or email address");
    } else if (!*row->name) {
        /* The scoreboard is public, so a name does not give away a whole email address. */
        g_free(row->name);
        row->name = g_strndup(row->username, strcspn(row->username, "@"));
    } else if (!*row->username) {
        g_free(row->username);
        row->username = member_sheet_make_username(row->name);
        row->is_username_made = true;
    }
    if (!*row->username) {
        member_sheet_refuse(row, "the name has no letter or digit to make a username from");
    }
    if (pattern_matches("\\A\\d([.,]\\d+)?[eE]\\+\\d+\\z", 0, row->username)) {
        member_sheet_refuse(row, "a spreadsheet has rounded the username; format it as text");
    }
    if (!config_is_username(row->username)) {
        member_sheet_refuse(row, "a username must be " USERNAME_RULE);
    }
    if (!config_is_name(row->name) || (row->team_name && !config_is_name(row->team_name))) {
        member_sheet_refuse(row, "a name must be one line of 1 to %d characters", MAX_NAME_CHARS);
    }
    if (pattern_matches("\\A#(N/A|REF!|VALUE!|NAME\\?)\\z", 0, row->name)) {
        member_sheet_refuse(row, "the name is the error of a spreadsheet's formula");
    }
}

/* Those who answer "none" to a form's question for their team are not one team. */
static char *read_team_name(const CsvRow *cells, int column)
{
    g_autofree char *name = read_cell(cells, column);
    if (!name || pattern_matches("\\A([-–—?.]+|#?n/?a|no|none|no team|null|solo|alone|"
                                 "individual|tb[ad])\\z",
                                 PATTERN_CASELESS, name)) {
        return NULL;
    }
    return g_steal_pointer(&name);
}

static void read_role(MemberSheetRow *row, const CsvRow *cells, int column)
{
    g_autofree char *role = read_cell(cells, column);
    if (!role || columns_is_named(cells, column, "member|team|student|contestant|participant")) {
        return;
    }
    row->is_host = columns_is_named(cells, column, "host|admin|judge");
    if (!row->is_host) {
        g_autofree char *quoted = columns_quote(cells, column);
        member_sheet_refuse(row, "the role must be member or host, not %s", quoted);
    } else if (row->team_name) {
        member_sheet_refuse(row, "a host cannot be in a team");
    }
}

static MemberSheetRow *read_row(const CsvRow *cells, const MemberColumns *columns)
{
    const int *at = columns->at;
    MemberSheetRow *row = g_new(MemberSheetRow, 1);
    *row = (MemberSheetRow){
        .line = cells->line,
        .name = read_name(cells, columns),
        .username = columns_id(cells, at[MEMBER_COLUMN_USERNAME]),
        .password = read_cell(cells, at[MEMBER_COLUMN_PASSWORD]),
        .team_name = read_team_name(cells, at[MEMBER_COLUMN_TEAM]),
    };
    if (!*row->username) {
        g_free(row->username);
        row->username = csv_row_text(cells, at[MEMBER_COLUMN_EMAIL]);
    }
    if (columns->is_from_canvas && is_canvas_row(row)) {
        member_sheet_refuse(row, "it is Canvas's own row, and not a person's");
    }
    complete_names(row);
    read_role(row, cells, at[MEMBER_COLUMN_ROLE]);
    if (row->password && strlen(row->password) > MAX_PASSWORD_BYTES) {
        member_sheet_refuse(row, "a password may have at most %d bytes", MAX_PASSWORD_BYTES);
    }
    return row;
}

static const MemberSheetRow *find_row(GHashTable *rows, const char *text)
{
    g_autofree char *key = text_key(text);
    return g_hash_table_lookup(rows, key);
}

static bool share_team(const MemberSheetRow *row, const MemberSheetRow *other)
{
    g_autofree char *key = text_key(row->team_name ?: "");
    g_autofree char *other_key = text_key(other->team_name ?: "");
    return g_str_equal(key, other_key);
}

/* A scoreboard shows teams and single members side by side, so no two of them share a name. */
static void refuse_repeats(const MemberSheet *sheet)
{
    g_autoptr(GHashTable) usernames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < sheet->rows->len; index++) {
        MemberSheetRow *row = sheet->rows->pdata[index];
        const MemberSheetRow *earlier = find_row(usernames, row->username);
        if (earlier && !row->is_username_made) {
            member_sheet_refuse(row, "line %d has the same username", earlier->line);
        }
        earlier = find_row(names, row->name);
        if (earlier) {
            member_sheet_refuse(row,
                                "line %d has the same name; if they are two people, add an "
                                "initial to one",
                                earlier->line);
        }
        if (!row->fault) {
            g_hash_table_insert(names, text_key(row->name), row);
        }
        if (!row->fault && !row->is_username_made) {
            g_hash_table_insert(usernames, text_key(row->username), row);
        }
    }
    for (size_t index = 0; index < sheet->rows->len; index++) {
        MemberSheetRow *row = sheet->rows->pdata[index];
        const MemberSheetRow *namesake = row->team_name ? find_row(names, row->team_name) : NULL;
        if (namesake && !share_team(row, namesake)) {
            member_sheet_refuse(row, "the team has the name of the member on line %d",
                                namesake->line);
        }
    }
}

static bool list_columns(MemberSheet *sheet, const CsvTable *table, const MemberColumns *columns,
                         GError **error)
{
    for (int column = 0; column < csv_row_width(table->header); column++) {
        bool is_used = member_columns_use(columns, column);
        if (is_used && !columns_check_single(table, column, error)) {
            return false;
        }
        g_ptr_array_add(is_used ? sheet->used_columns : sheet->unused_columns,
                        read_cell(table->header, column) ?: g_strdup("(no header)"));
    }
    return true;
}

MemberSheet *member_sheet_parse(const char *name, GBytes *content, GError **error)
{
    if (g_bytes_get_size(content) > (size_t)MEMBER_SHEET_MAX_KIB * 1024) {
        error_input(error,
                    "%s: is larger than the limit of %d KiB; delete the columns that are "
                    "not needed",
                    name, MEMBER_SHEET_MAX_KIB);
        return NULL;
    }
    g_autoptr(CsvTable) table =
        csv_table_parse(name, content, member_columns_rate_header,
                        "a row that says Name, Username or Email above the members", error);
    if (!table) {
        return NULL;
    }
    if (table->rows->len > MAX_ACCOUNTS) {
        csv_table_fail(table, table->rows->pdata[MAX_ACCOUNTS], error,
                       "a sheet may have at most %d members", MAX_ACCOUNTS);
        return NULL;
    }
    g_autoptr(MemberSheet) sheet = g_new(MemberSheet, 1);
    *sheet = (MemberSheet){
        .rows = g_ptr_array_new_with_free_func(row_free),
        .used_columns = g_ptr_array_new_with_free_func(g_free),
        .unused_columns = g_ptr_array_new_with_free_func(g_free),
        .header_line = table->header->line,
    };
    MemberColumns columns = member_columns_find(table->header);
    if (!list_columns(sheet, table, &columns, error)) {
        return NULL;
    }
    for (size_t index = 0; index < table->rows->len; index++) {
        g_ptr_array_add(sheet->rows, read_row(table->rows->pdata[index], &columns));
    }
    refuse_repeats(sheet);
    return g_steal_pointer(&sheet);
}
