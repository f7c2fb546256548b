#include "site/members/import_plan.h"

#include "base/json.h"
#include "site/members/members.h"
#include "site/members/passwords.h"
#include "site/store/text_key.h"

typedef struct {
    Site *site;
    GHashTable *usernames; /* the keys of those that the sheet gives, or that were made for it */
    GHashTable *numbers;   /* a made username -> the last number that was put after it */
    gint64 room;           /* for how many more members */
} ImportPlan;

static Member *find_by_name(Site *site, const char *name, GError **error)
{
    gint64 id = store_select_number(
        site->store, error, "SELECT min(id) FROM members WHERE name_key = text_key(?)", "s", name);
    return id > 0 ? member_read(site, id, error) : NULL;
}

static bool are_alike(const char *text, const char *other)
{
    g_autofree char *key = text_key(text ?: "");
    g_autofree char *other_key = text_key(other ?: "");
    return g_str_equal(key, other_key);
}

/* An import changes nobody, so this says what of the row is not used. */
static char *describe_known(const MemberSheetRow *row, const Member *member)
{
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    if (!are_alike(row->name, member->name)) {
        g_autofree char *note = g_strdup_printf("keeps the name %s", member->name);
        g_strv_builder_add(notes, note);
    }
    if (row->password) {
        g_strv_builder_add(notes, "keeps their password");
    }
    if (row->team_name && !are_alike(row->team_name, member->team_name)) {
        g_strv_builder_add(notes, "is not moved to this team");
    }
    if (row->is_host != member->is_host) {
        g_strv_builder_add(notes, member->is_host ? "stays a host" : "is not made a host");
    }
    if (member->is_disabled) {
        g_strv_builder_add(notes, "stays disabled");
    }
    g_auto(GStrv) list = g_strv_builder_end(notes);
    return g_strjoinv("; ", list);
}

/* Puts a number after a made username that is taken. */
static bool choose_username(ImportPlan *plan, MemberSheetRow *row, GError **error)
{
    g_autofree char *plain = g_strdup(row->username);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(plan->numbers, plain));
    while (true) {
        if (++number > 1) {
            g_free(row->username);
            row->username = g_strdup_printf("%s%d", plain, number);
        }
        g_autofree char *key = text_key(row->username);
        gint64 clashes = members_count_username_clashes(plan->site, row->username, error);
        if (clashes < 0) {
            return false;
        }
        if (clashes == 0 && !g_hash_table_contains(plan->usernames, key)) {
            g_hash_table_add(plan->usernames, g_steal_pointer(&key));
            g_hash_table_insert(plan->numbers, g_steal_pointer(&plain), GINT_TO_POINTER(number));
            return true;
        }
    }
}

/* Gives the row a fault if it cannot be added. False only if the store fails. */
static bool plan_new(ImportPlan *plan, MemberSheetRow *row, GError **error)
{
    if (row->is_username_made && !choose_username(plan, row, error)) {
        return false;
    }
    if (!row->password) {
        row->password = passwords_random(MADE_PASSWORD_CHARS);
    }
    MemberFields fields = {row->username, row->password, row->name, .is_host = row->is_host,
                           .team_name = row->team_name};
    g_autoptr(GError) cause = NULL;
    if (members_check_new(plan->site, fields, &cause)) {
        if (plan->room-- <= 0) {
            member_sheet_refuse(row, "the limit is %d accounts", members_limit(plan->site));
        }
        return true;
    }
    if (cause->domain != REFUSAL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    member_sheet_refuse(row, "%s", cause->message);
    return true;
}

/* A row without a username is known by its name. */
static Member *find_known(Site *site, MemberSheetRow *row, GError **error)
{
    g_autoptr(Member) namesake = find_by_name(site, row->name, error);
    if (*error || row->is_username_made) {
        return g_steal_pointer(&namesake);
    }
    Member *member = member_find(site, row->username, error);
    if (!member && namesake) {
        member_sheet_refuse(row,
                            "the account %s has this name; if this is someone else, add an "
                            "initial to it",
                            namesake->username);
    }
    return member;
}

static json_t *view_row(const MemberSheetRow *row, const char *status, const char *note)
{
    return json_pack("{si ss ss ss ss ss? sb}", "line", row->line, "status", status, "note", note,
                     "name", row->name, "username", row->username, "team_name", row->team_name,
                     "is_host", row->is_host);
}

static json_t *plan_row(ImportPlan *plan, MemberSheetRow *row, GError **error)
{
    g_autoptr(Member) known = row->fault ? NULL : find_known(plan->site, row, error);
    if (known) {
        g_autofree char *note = describe_known(row, known);
        g_free(row->username);
        row->username = g_strdup(known->username);
        return view_row(row, "known", note);
    }
    if (*error || (!row->fault && !plan_new(plan, row, error))) {
        return NULL;
    }
    if (row->fault) {
        return view_row(row, "refused", row->fault);
    }
    gint64 teammates = members_count_in_team(plan->site, row->team_name, error);
    json_t *view = view_row(row, "new", teammates > 0 ? "joins a team that is there already" : "");
    json_object_set_new(view, "password", json_string(row->password));
    return view;
}

json_t *import_plan_make(Site *site, MemberSheet *sheet, GError **error)
{
    g_autoptr(GHashTable) usernames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < sheet->rows->len; index++) {
        const MemberSheetRow *row = sheet->rows->pdata[index];
        if (!row->is_username_made) {
            g_hash_table_add(usernames, text_key(row->username));
        }
    }
    ImportPlan plan = {site, usernames, numbers, members_limit(site) - members_count(site, error)};
    json_auto_t *rows = json_array();
    for (size_t index = 0; index < sheet->rows->len && !*error; index++) {
        json_array_append_new(rows, plan_row(&plan, sheet->rows->pdata[index], error));
    }
    if (*error) {
        return NULL;
    }
    return json_pack("{sO so so si}", "rows", rows, "used_columns",
                     json_from_texts(sheet->used_columns), "unused_columns",
                     json_from_texts(sheet->unused_columns), "header_line", sheet->header_line);
}
