#include "site/import/import_accounts.h"

#include "site/members/member.h"
#include "site/members/passwords.h"
#include "site/store/text_key.h"

typedef struct {
    Site *site;
    bool all_same;
    GHashTable *hashes;
    GHashTable *listed_passwords; /* the contest's; this and the next two go by text_key */
    GHashTable *same;             /* of the member's username; a choice leaves once it is used */
    GHashTable *new;
    GPtrArray *undecided; /* of usernames */
    json_t *report;
} AccountMatching;

static bool read_choices(AccountMatching *matching, GHashTable *table, const char *flag,
                         char *const *choices, GError **error)
{
    for (char *const *choice = choices; choice && *choice; choice++) {
        g_auto(GStrv) names = g_strsplit(*choice, "=", 2);
        const char *username = names[0] ? names[1] ?: names[0] : NULL;
        if (!config_is_username(names[0]) || !config_is_username(username)) {
            return error_input(error, "--%s %s: a username must be " USERNAME_RULE, flag, *choice);
        }
        g_autofree char *key = text_key(names[0]);
        if (g_hash_table_contains(matching->same, key) ||
            g_hash_table_contains(matching->new, key)) {
            return error_input(error, "--%s %s: %s is named twice", flag, *choice, names[0]);
        }
        g_hash_table_insert(table, g_steal_pointer(&key), g_strdup(username));
    }
    return true;
}

static char *take_choice(GHashTable *table, const char *key)
{
    char *username = g_strdup(g_hash_table_lookup(table, key));
    g_hash_table_remove(table, key);
    return username;
}

static bool have_same_password(const AccountMatching *matching, const Member *one,
                               const Member *other)
{
    if (one->listed_password && other->listed_password) {
        return passwords_equal(one->listed_password, other->listed_password);
    }
    const char *password = one->listed_password ?: other->listed_password;
    const char *hash = one->listed_password ? other->password_hash : one->password_hash;
    if (!hash || !password) {
        return hash && g_strcmp0(hash, other->password_hash) == 0;
    }
    g_autofree char *pair = g_strconcat(hash, " ", password, NULL);
    if (!g_hash_table_contains(matching->hashes, pair) && passwords_verify(hash, password)) {
        g_hash_table_insert(matching->hashes, g_strdup(pair), NULL);
    }
    return g_hash_table_contains(matching->hashes, pair);
}

/* Takes `words`. */
static bool record_match(const AccountMatching *matching, const Member *account, gint64 member_id,
                         const char *username, bool is_new, char *words, GError **error)
{
    g_autofree char *taken = words;
    json_array_append_new(matching->report,
                          json_pack("{ss ss sb ss}", "account", account->username, "member",
                                    username, "is_new", is_new, "words", taken));
    return store_change(matching->site->store, error, "INSERT INTO temp.member_map VALUES (?, ?)",
                        "ii", account->id, member_id);
}

static bool take_for_member(const AccountMatching *matching, const Member *account,
                            const Member *member, const char *reason, GError **error)
{
    if (account->is_host != member->is_host) {
        return error_input(error,
                           "only one of the contest's %s and the site's %s is a host, so they "
                           "cannot be one member; give --new %s=USERNAME",
                           account->username, member->username, account->username);
    }
    gint64 count =
        store_select_number(matching->site->store, error,
                            "SELECT count(*) FROM temp.member_map WHERE new = ?", "i", member->id);
    if (count > 0) {
        return error_input(error,
                           "two accounts would both be the member %s; give one of them "
                           "--new ACCOUNT=USERNAME",
                           member->username);
    }
    return count == 0 && record_match(matching, account, member->id, member->username, false,
                                      g_strdup_printf("is the member %s (%s): %s", member->username,
                                                      member->name, reason),
                                      error);
}

/* One that puts them in nobody else's team. */
static char *choose_team_id(Site *site, const char *username, GError **error)
{
    g_autofree char *own = config_team_id_for(username);
    for (unsigned number = 1;; number++) {
        g_autofree char *id =
            number == 1 ? g_strdup(own) : g_strdup_printf("%.28s-%u", own, number);
        gint64 clashes = store_select_number(
            site->store, error,
            "SELECT EXISTS (SELECT 1 FROM main.members WHERE team_id = ?1) OR EXISTS (SELECT 1"
            " FROM main.teams WHERE contest IN (SELECT key FROM main.contests) AND id = ?1)",
            "s", id);
        if (clashes <= 0) {
            return clashes == 0 ? g_steal_pointer(&id) : NULL;
        }
    }
}

/* The season's table shows only names, so no two members have the same. */
static char *choose_name(Site *site, const char *own, GError **error)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *name =
            number == 1 ? g_strdup(own) : g_strdup_printf("%s (%u)", own, number);
        gint64 clashes = store_select_number(
            site->store, error, "SELECT count(*) FROM main.members WHERE name_key = text_key(?)",
            "s", name);
        if (clashes <= 0) {
            return clashes == 0 ? g_steal_pointer(&name) : NULL;
        }
    }
}

/* Borrowed. NULL if they cannot log in, and on failure. */
static const char *provide_hash(const AccountMatching *matching, const Member *account,
                                GError **error)
{
    if (!account->listed_password) {
        return account->password_hash;
    }
    if (!g_hash_table_contains(matching->hashes, account->username)) {
        g_hash_table_insert(matching->hashes, g_strdup(account->username),
                            passwords_hash(account->listed_password, error));
    }
    return g_hash_table_lookup(matching->hashes, account->username);
}

static char *describe_new(const Member *account, const char *username, const char *name,
                          bool has_password)
{
    GString *words = g_string_new(NULL);
    g_string_printf(words, "is the new member %s, ", username);
    if (account->is_host) {
        g_string_append(words, "a host who is disabled and has no password");
    } else if (account->is_disabled) {
        g_string_append(words, "who is disabled");
    } else {
        g_string_append(words, has_password ? "with the same password" : "with no password");
    }
    if (strcmp(name, account->name) != 0) {
        g_string_append_printf(words, ", and who is named \"%s\" since the name is taken", name);
    }
    return g_string_free(words, FALSE);
}

/* The contest's host must not become a host of the whole site, so that account cannot log in. */
static bool add_member(const AccountMatching *matching, const Member *account, const char *username,
                       GError **error)
{
    Site *site = matching->site;
    const char *hash = account->is_host ? NULL : provide_hash(matching, account, error);
    g_autofree char *team_id =
        account->is_host || *error ? NULL : choose_team_id(site, username, error);
    g_autofree char *name = *error ? NULL : choose_name(site, account->name, error);
    if (!name) {
        return false;
    }
    gint64 id = store_insert(site->store, error,
                             "INSERT INTO main.members (username, username_key, name, name_key,"
                             " team_id, is_host, password_hash, is_disabled)"
                             " VALUES (?1, text_key(?1), ?2, text_key(?2), ?3, ?4, ?5, ?6)",
                             "sssdsd", username, name, team_id, account->is_host, hash,
                             account->is_host || account->is_disabled);
    return id != 0 && record_match(matching, account, id, username, true,
                                   describe_new(account, username, name, hash != NULL), error);
}

static bool follow_choice(const AccountMatching *matching, const Member *account,
                          const char *username, bool is_new, GError **error)
{
    g_autoptr(Member) member = member_find(matching->site, username, error);
    if (*error) {
        return false;
    }
    if (is_new && member) {
        return error_input(error, "--new %s=%s: that username is taken", account->username,
                           username);
    }
    if (!is_new && !member) {
        return error_input(error, "--same: the site has no member %s", username);
    }
    return is_new ? add_member(matching, account, username, error)
                  : take_for_member(matching, account, member, "you said so", error);
}

static bool match_by_username(const AccountMatching *matching, const Member *account,
                              GError **error)
{
    g_autoptr(Member) member = member_find(matching->site, account->username, error);
    if (!member) {
        return !*error && add_member(matching, account, account->username, error);
    }
    const char *reason = NULL;
    if (account->is_host && member->is_host) {
        reason = "both are hosts";
    } else if (have_same_password(matching, account, member)) {
        reason = "both have the same password";
    } else if (matching->all_same) {
        reason = "you said so";
    } else {
        g_ptr_array_add(matching->undecided,
                        g_strdup_printf("  %s is \"%s\" in the contest, and \"%s\" in the site",
                                        account->username, account->name, member->name));
        return true;
    }
    return take_for_member(matching, account, member, reason, error);
}

static bool match_row(const AccountMatching *matching, const json_t *row, GError **error)
{
    const char *key = json_string_value(json_object_get(row, "username_key"));
    Member account = {
        .id = json_integer_value(json_object_get(row, "id")),
        .username = (char *)json_string_value(json_object_get(row, "username")),
        .name = (char *)json_string_value(json_object_get(row, "name")),
        .is_host = json_is_true(json_object_get(row, "is_host")),
        .is_disabled = json_is_true(json_object_get(row, "is_disabled")),
        .password_hash = (char *)json_string_value(json_object_get(row, "password_hash")),
        .listed_password = g_hash_table_lookup(matching->listed_passwords, key),
    };
    g_autofree char *same = take_choice(matching->same, key);
    g_autofree char *new = take_choice(matching->new, key);
    if (same || new) {
        return follow_choice(matching, &account, same ?: new, new != NULL, error);
    }
    return match_by_username(matching, &account, error);
}

static bool check_all_decided(const AccountMatching *matching, GError **error)
{
    g_autoptr(GList) unused =
        g_list_concat(g_hash_table_get_keys(matching->same), g_hash_table_get_keys(matching->new));
    if (unused) {
        return error_input(error, "the contest has no account %s", (const char *)unused->data);
    }
    if (matching->undecided->len == 0) {
        return true;
    }
    g_ptr_array_add(matching->undecided, NULL);
    g_autofree char *lines = g_strjoinv("\n", (char **)matching->undecided->pdata);
    return error_input(error,
                       "the site has these usernames too, and they may be other people:\n%s\n"
                       "For the same person give --same ACCOUNT, and for another --new "
                       "ACCOUNT=USERNAME. --all-same says that all the rest are the same",
                       lines);
}

json_t *import_accounts_match(Site *site, const SiteConfig *source, AccountChoices choices,
                              GHashTable *hashes, GError **error)
{
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < source->accounts->len; index++) {
        const AccountConfig *account = source->accounts->pdata[index];
        g_hash_table_insert(listed, text_key(account->username), account->password);
    }
    g_autoptr(GHashTable) same = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) new = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) undecided = g_ptr_array_new_with_free_func(g_free);
    json_auto_t *report = json_array();
    AccountMatching matching = {site, choices.all_same, hashes, listed, same,
                                new,  undecided,        report};
    if (!read_choices(&matching, same, "same", choices.same, error) ||
        !read_choices(&matching, new, "new", choices.new, error) ||
        !store_change(site->store, error,
                      "CREATE TEMP TABLE member_map (old INTEGER PRIMARY KEY, new INTEGER UNIQUE)",
                      "")) {
        return NULL;
    }
    json_auto_t *rows =
        store_select_json(site->store, error, "SELECT * FROM source.members ORDER BY id", "");
    for (size_t index = 0; index < json_array_size(rows); index++) {
        if (!match_row(&matching, json_array_get(rows, index), error)) {
            return NULL;
        }
    }
    return rows && check_all_decided(&matching, error) ? json_incref(report) : NULL;
}
