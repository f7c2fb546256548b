#include "site/members/members.h"

#include "site/contest/team.h"
#include "site/contest/team_assignment.h"
#include "site/members/passwords.h"

enum { MIN_PASSWORD_CHARS = 8, HOST_PASSWORD_CHARS = 14, MAX_MEMBERS = 20000 };

/* `count` is above 0 if someone has `text` already, and -1 if that could not be read. */
static bool check_free(gint64 count, const char *what, const char *text, GError **error)
{
    if (count > 0) {
        return refusal_set(error, REFUSED_CONFLICT, "the %s \"%s\" is taken", what, text);
    }
    return count == 0;
}

static bool check_is_name(const char *name, GError **error)
{
    if (!config_is_name(name)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "a name must be one line of 1 to %d characters", MAX_NAME_CHARS);
    }
    return true;
}

/* A team that was named for a contest keeps others from its name until the results are final. */
#define FORMED_TEAM_HAS_NAME                                           \
    "EXISTS (SELECT 1 FROM teams t JOIN contests c ON c.key = contest" \
    " WHERE t.name_key = text_key(?1) AND finalized_ms = 0 AND t.id != ?3)"

/* `team_id` is of the lasting team that the member is to be in, which may have their name. */
static bool check_name(Site *site, gint64 own, const char *name, const char *team_id,
                       GError **error)
{
    if (!check_is_name(name, error)) {
        return false;
    }
    g_autofree char *named_id = config_team_id_named(name);
    gint64 clashes = store_select_number(
        site->store, error,
        "SELECT NOT EXISTS (SELECT 1 FROM members WHERE id = ?2 AND name_key = text_key(?1)) AND ("
        " EXISTS (SELECT 1 FROM members WHERE name_key = text_key(?1))"
        " OR EXISTS (SELECT 1 FROM members WHERE team_id = ?3 AND ?3 IS NOT ?4)"
        " OR " FORMED_TEAM_HAS_NAME ")",
        "siss", name, own, named_id, team_id);
    return check_free(clashes, "name", name, error);
}

static bool check_team_name(Site *site, gint64 own, const char *name, GError **error)
{
    if (!check_is_name(name, error)) {
        return false;
    }
    g_autofree char *team_id = config_team_id_named(name);
    gint64 clashes = store_select_number(
        site->store, error,
        "SELECT NOT EXISTS (SELECT 1 FROM members WHERE team_id = ?3) AND ("
        " EXISTS (SELECT 1 FROM members WHERE name_key = text_key(?1) AND id != ?2)"
        " OR " FORMED_TEAM_HAS_NAME ")",
        "sis", name, own, team_id);
    return check_free(clashes, "team name", name, error);
}

static bool check_password(const char *password, GError **error)
{
    if (g_utf8_strlen(password, -1) < MIN_PASSWORD_CHARS || strlen(password) > MAX_PASSWORD_BYTES) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "a password must have from %d characters to %d bytes",
                           MIN_PASSWORD_CHARS, MAX_PASSWORD_BYTES);
    }
    return true;
}

gint64 members_count(Site *site, GError **error)
{
    return store_select_number(site->store, error, "SELECT count(*) FROM members", "");
}

gint64 members_count_in_team(Site *site, const char *team_name, GError **error)
{
    if (!team_name) {
        return 0;
    }
    g_autofree char *team_id = config_team_id_named(team_name);
    return store_select_number(site->store, error, "SELECT count(*) FROM members WHERE team_id = ?",
                               "s", team_id);
}

/* A username that gives the id of another's team would let a stranger into that team. */
gint64 members_count_username_clashes(Site *site, const char *username, GError **error)
{
    if (config_is_made_team_id(username)) {
        return 1;
    }
    g_autofree char *team_id = config_team_id_for(username);
    return store_select_number(
        site->store, error,
        "SELECT EXISTS (SELECT 1 FROM members WHERE username_key = text_key(?1) OR team_id = ?2)"
        " OR EXISTS (SELECT 1 FROM teams WHERE contest IN (SELECT key FROM contests) AND id = ?2)",
        "ss", username, team_id);
}

int members_limit(const Site *site)
{
    return site->only_contest ? MAX_ACCOUNTS : MAX_MEMBERS;
}

/* NULL for none. */
static char *trim_team_name(const char *typed)
{
    g_autofree char *name = g_strstrip(g_strdup(typed ?: ""));
    return *name ? g_steal_pointer(&name) : NULL;
}

static bool check_may_have_team(bool is_host, const char *team_name, GError **error)
{
    if (is_host && team_name) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "a host cannot be in a team");
    }
    return true;
}

bool members_check_new(Site *site, MemberFields fields, GError **error)
{
    if (!config_is_username(fields.username)) {
        return refusal_set(error, REFUSED_BAD_REQUEST, "a username must be " USERNAME_RULE);
    }
    gint64 clashes = members_count_username_clashes(site, fields.username, error);
    g_autofree char *team_name = trim_team_name(fields.team_name);
    g_autofree char *team_id = config_lasting_team_id(fields.username, team_name);
    return check_free(clashes, "username", fields.username, error) &&
           check_name(site, 0, fields.name, team_id, error) &&
           check_may_have_team(fields.is_host, team_name, error) &&
           (!team_name || check_team_name(site, 0, team_name, error)) &&
           (!fields.password || check_password(fields.password, error));
}

static bool check_new_with_room(Site *site, MemberFields fields, GError **error)
{
    gint64 count = members_count(site, error);
    if (count >= members_limit(site)) {
        return refusal_set(error, REFUSED_CONFLICT, "the limit is %d accounts",
                           members_limit(site));
    }
    return count >= 0 && members_check_new(site, fields, error);
}

char *members_hash_password(const char *password, GError **error)
{
    return check_password(password, error) ? passwords_hash(password, error) : NULL;
}

static gint64 insert_row(Site *site, MemberFields fields, const char *hash, GError **error)
{
    if (!check_new_with_room(site, fields, error)) {
        return 0;
    }
    g_autofree char *name = g_strstrip(g_strdup(fields.name));
    g_autofree char *team_name = trim_team_name(fields.team_name);
    g_autofree char *team_id =
        fields.is_host ? NULL : config_lasting_team_id(fields.username, team_name);
    return store_insert(site->store, error,
                        "INSERT INTO members (username, username_key, name, name_key, team_id,"
                        " team_name, is_host, password_hash)"
                        " VALUES (?1, text_key(?1), ?2, text_key(?2), ?3, ?4, ?5, ?6)",
                        "ssssds", fields.username, name, team_id, team_name, fields.is_host, hash);
}

gint64 members_insert(Site *site, MemberFields fields, const char *hash, GError **error)
{
    if (!store_begin(site->store, error)) {
        return 0;
    }
    gint64 id = insert_row(site, fields, hash, error);
    bool is_added = id != 0 && team_assignment_enrol(site, id, error);
    return store_end(site->store, is_added, error) ? id : 0;
}

Member *members_add(Site *site, MemberFields fields, GError **error)
{
    /* This only spares the hashing. The check that counts is made with the insertion. */
    if (!check_new_with_room(site, fields, error)) {
        return NULL;
    }
    g_autofree char *hash = members_hash_password(fields.password, error);
    gint64 id = hash ? members_insert(site, fields, hash, error) : 0;
    return id ? member_read(site, id, error) : NULL;
}

static bool change_role_and_team(Site *site, const Member *member, MemberFields fields,
                                 GError **error)
{
    bool is_host = fields.role == ROLE_STAYS ? member->is_host : fields.role == ROLE_HOST;
    if (is_host == member->is_host && !fields.team_name) {
        return true;
    }
    g_autofree char *team_name = trim_team_name(fields.team_name);
    if (is_host == member->is_host && g_strcmp0(team_name, member->team_name) == 0) {
        return true;
    }
    if (!check_may_have_team(is_host, team_name, error) ||
        (team_name && !check_team_name(site, member->id, team_name, error))) {
        return false;
    }
    g_autofree char *team_id = is_host ? NULL : config_lasting_team_id(member->username, team_name);
    return store_change(site->store, error,
                        "UPDATE members SET is_host = ?, team_id = ?, team_name = ? WHERE id = ?",
                        "dssi", is_host, team_id, team_name, member->id) &&
           team_assignment_follow_edit(site, member->id, error);
}

static bool update_row(Site *site, gint64 id, MemberFields fields, const char *hash, GError **error)
{
    g_autoptr(Member) member = member_read(site, id, error);
    if (!member || (fields.name && !check_name(site, id, fields.name, member->team_id, error)) ||
        !change_role_and_team(site, member, fields, error)) {
        return false;
    }
    g_autofree char *name = fields.name ? g_strstrip(g_strdup(fields.name)) : NULL;
    site_announce(site, (Change){.kind = CHANGE_ALL});
    return store_change(site->store, error,
                        "UPDATE members SET name = coalesce(?1, name),"
                        " name_key = text_key(coalesce(?1, name)),"
                        " password_hash = coalesce(?2, password_hash),"
                        " is_disabled = iif(?3, is_disabled, ?4) WHERE id = ?5",
                        "ssddi", name, hash, fields.state == MEMBER_STAYS,
                        fields.state == MEMBER_DISABLE, id) &&
           team_follow_members(site, id, error);
}

Member *members_read_to_change(Site *site, gint64 id, MemberFields fields, GError **error)
{
    g_autoptr(Member) member = member_read(site, id, error);
    if (!member) {
        refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such account");
        return NULL;
    }
    bool changes_entry = fields.name || fields.team_name || fields.role != ROLE_STAYS;
    if ((member->is_listed && changes_entry) || (member->listed_password && fields.password)) {
        refusal_set(error, REFUSED_CONFLICT,
                    "%s is in %s; change it there, and start the server again", member->username,
                    site->config->accounts_file);
        return NULL;
    }
    return g_steal_pointer(&member);
}

Member *members_change(Site *site, gint64 id, MemberFields fields, GError **error)
{
    g_autoptr(Member) member = members_read_to_change(site, id, fields, error);
    if (!member) {
        return NULL;
    }
    g_autofree char *hash = fields.password ? members_hash_password(fields.password, error) : NULL;
    if ((fields.password && !hash) || !store_begin(site->store, error)) {
        return NULL;
    }
    if (!store_end(site->store, update_row(site, id, fields, hash, error), error)) {
        return NULL;
    }
    return member_read(site, id, error);
}

static Member *find_host(Site *site, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_select(site->store, error, "SELECT id FROM members WHERE is_host ORDER BY id", "");
    while (store_next(rows, error)) {
        g_autoptr(Member) host = member_read(site, store_integer(rows, 0), error);
        if (!host || member_secret(host)) {
            return g_steal_pointer(&host);
        }
    }
    return NULL;
}

/* As "host", or if that is taken "host2", and so on. */
static Member *add_host(Site *site, const char *password, GError **error)
{
    enum { MAX_TRIES = 100 };
    char name[sizeof "host4294967295"] = "host";
    MemberFields fields = {.username = name, .password = password, .name = name, .is_host = true};
    for (unsigned number = 2; number < MAX_TRIES && !members_check_new(site, fields, NULL);
         number++) {
        g_snprintf(name, sizeof name, "host%u", number);
    }
    return members_add(site, fields, error);
}

Member *members_provide_host(Site *site, bool reset, char **password, GError **error)
{
    g_autoptr(Member) host = find_host(site, error);
    if (*error || (host && !reset)) {
        return g_steal_pointer(&host);
    }
    *password = passwords_random(HOST_PASSWORD_CHARS);
    if (!host) {
        return add_host(site, *password, error);
    }
    return members_change(site, host->id, (MemberFields){.password = *password}, error);
}
