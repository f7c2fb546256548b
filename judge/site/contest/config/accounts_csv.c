#include "site/contest/config/accounts_csv.h"

#include "base/csv.h"
#include "base/file.h"
#include "site/contest/config/member_sheet.h"
#include "site/store/text_key.h"

/* A number to tell two made usernames apart would pass to another person if the rows were sorted.
 */
static void refuse_same_usernames(const MemberSheet *sheet)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < sheet->rows->len; index++) {
        MemberSheetRow *row = sheet->rows->pdata[index];
        g_autofree char *key = text_key(row->username);
        const MemberSheetRow *earlier = g_hash_table_lookup(taken, key);
        if (earlier) {
            member_sheet_refuse(row, "line %d has the username %s too; give one of them another",
                                earlier->line, row->username);
        }
        g_hash_table_insert(taken, g_steal_pointer(&key), row);
    }
}

static void add_account(ContestConfig *config, const MemberSheetRow *row)
{
    AccountConfig account = {
        .username = g_strdup(row->username),
        .password = g_strdup(row->password),
        .name = g_strdup(row->name),
        .team_id = row->is_host ? NULL : config_lasting_team_id(row->username, row->team_name),
        .team_name = g_strdup(row->team_name),
    };
    g_ptr_array_add(config->accounts, g_memdup2(&account, sizeof account));
}

static void warn_of_unused(ContestConfig *config, const char *path, const MemberSheet *sheet)
{
    if (sheet->rows->len == 0) {
        g_ptr_array_add(config->warnings, g_strdup_printf("%s: the file lists no accounts", path));
    }
    for (size_t index = 0; index < sheet->unused_columns->len; index++) {
        g_ptr_array_add(config->warnings,
                        g_strdup_printf("%s:%d: the column \"%s\" is not used", path,
                                        sheet->header_line,
                                        (const char *)sheet->unused_columns->pdata[index]));
    }
}

bool accounts_csv_read(ContestConfig *config, const char *path, GError **error)
{
    g_autoptr(GBytes) content = file_read(path, (size_t)CSV_MAX_MIB << 20, error);
    g_autoptr(MemberSheet) sheet = content ? member_sheet_parse(path, content, error) : NULL;
    if (!sheet) {
        return false;
    }
    refuse_same_usernames(sheet);
    int without_password = 0;
    for (size_t index = 0; index < sheet->rows->len; index++) {
        const MemberSheetRow *row = sheet->rows->pdata[index];
        if (row->fault) {
            return error_input(error, "%s:%d: %s", path, row->line, row->fault);
        }
        add_account(config, row);
        without_password += !row->password;
    }
    warn_of_unused(config, path, sheet);
    if (without_password > 0) {
        g_ptr_array_add(config->warnings,
                        g_strdup_printf("%s: gives no password to %d of its accounts; a host makes "
                                        "and prints theirs under Accounts",
                                        path, without_password));
    }
    return true;
}
