#include "site/contest/formed_team.h"

enum { CHANGES_PER_MINUTE = 10 };

typedef bool OwnTeamChange(Access *access, const char *text, GError **error);

static bool check_contest(const Access *access, bool needs_time_left, GError **error)
{
    if (access->contest->origin == ORIGIN_LIBRARY) {
        return refusal_set(error, REFUSED_CONFLICT, "the library has no teams");
    }
    if (access->contest->clock.finalized_ms) {
        return refusal_set(error, REFUSED_CONFLICT, "the results are final, and so are the teams");
    }
    if (needs_time_left && access_phase(access) == PHASE_OVER) {
        return refusal_set(error, REFUSED_CONFLICT, "the contest is over");
    }
    return true;
}

/* A member who is not in the team may yet come under their own name, or their lasting team's. */
static bool check_name(const Access *access, gint64 key, const char *name, GError **error)
{
    if (!config_is_name(name)) {
        return refusal_set(error, REFUSED_BAD_REQUEST,
                           "a name must be one line of 1 to %d characters", MAX_NAME_CHARS);
    }
    g_autofree char *lasting_id = config_team_id_named(name);
    gint64 clashes = store_select_number(
        access->site->store, error,
        "SELECT text_key(name) != text_key(?3) AND ("
        " EXISTS (SELECT 1 FROM teams WHERE contest = ?1 AND key != ?2"
        "  AND text_key(name) = text_key(?3))"
        " OR EXISTS (SELECT 1 FROM members WHERE (name_key = text_key(?3) OR team_id = ?4)"
        "  AND id NOT IN (SELECT member FROM team_members WHERE team = ?2)))"
        " FROM teams WHERE key = ?2",
        "iiss", access->contest->key, key, name, lasting_id);
    if (clashes > 0) {
        return refusal_set(error, REFUSED_CONFLICT, "the name \"%s\" is taken", name);
    }
    return clashes == 0;
}

static bool set_name(const Access *access, gint64 key, const char *typed, GError **error)
{
    g_autofree char *name = g_strstrip(g_strdup(typed));
    team_announce(access->site, access->contest->key, key);
    return check_name(access, key, name, error) &&
           store_change(access->site->store, error,
                        "UPDATE teams SET name = ?1, name_key = text_key(?1), named_after = 0"
                        " WHERE key = ?2",
                        "si", name, key);
}

/* It has no name yet, since that is checked against its members. 0 on failure. */
static gint64 add_team(const Access *access, GError **error)
{
    g_autofree char *id = team_make_id();
    g_autofree char *code = team_make_join_code();
    return store_insert(access->site->store, error,
                        "INSERT INTO teams (contest, id, name, kind, join_code)"
                        " VALUES (?, ?, '', 'official', ?)",
                        "iss", access->contest->key, id, code);
}

/* Does nothing if they have no team. */
static bool leave_idle_team(const Access *access, const Member *member, GError **error)
{
    Site *site = access->site;
    g_autoptr(Team) team = team_read_own(site, access->contest->key, member->id, error);
    if (!team) {
        return !*error;
    }
    if (team_has_taken_part(team)) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "%s cannot leave the team \"%s\", which has already taken part",
                           member->name, team->name);
    }
    return team_remove_member(site, access->contest->key, team->key, member->id, error);
}

static bool add_member(const Access *access, gint64 key, const Member *member, GError **error)
{
    Site *site = access->site;
    gint64 count = store_select_number(
        site->store, error, "SELECT count(*) FROM team_members WHERE team = ?", "i", key);
    unsigned limit = access->contest->rules.team_size;
    if (count >= limit) {
        return refusal_set(error, REFUSED_CONFLICT,
                           "the team is full: this contest allows %u in a team", limit);
    }
    team_announce(site, access->contest->key, key);
    return count >= 0 && leave_idle_team(access, member, error) &&
           store_change(site->store, error,
                        "INSERT INTO team_members (member, contest, team) VALUES (?, ?, ?)", "iii",
                        member->id, access->contest->key, key);
}

static bool make_own(Access *access, const char *name, GError **error)
{
    if (access->contest->rules.team_size == 1) {
        return refusal_set(error, REFUSED_CONFLICT, "no teams are formed for this contest");
    }
    gint64 key = add_team(access, error);
    return key != 0 && add_member(access, key, access->viewer, error) &&
           set_name(access, key, name, error);
}

static bool join_by_code(Access *access, const char *typed, GError **error)
{
    g_autofree char *code = g_strstrip(g_ascii_strdown(typed, -1));
    gint64 key = store_select_number(
        access->site->store, error,
        "SELECT key FROM teams WHERE contest = ? AND join_code = ? AND NOT is_hidden", "is",
        access->contest->key, code);
    if (key <= 0) {
        return refusal_set_unless_failed(
            error, REFUSED_NOT_FOUND,
            "no team of this contest has that code; a code changes when someone leaves the team");
    }
    if (key == access_team_key(access)) {
        return true;
    }
    gint64 is_active =
        store_select_number(access->site->store, error,
                            "SELECT " TEAM_IS_ACTIVE_SQL " FROM teams t WHERE key = ?", "i", key);
    if (is_active != 0) {
        return refusal_set_unless_failed(
            error, REFUSED_CONFLICT,
            "that team has already submitted or asked a question, so only a host can add you");
    }
    return add_member(access, key, access->viewer, error);
}

static bool leave_own(Access *access, const char *unused G_GNUC_UNUSED, GError **error)
{
    return leave_idle_team(access, access->viewer, error);
}

static bool check_is_member(const Access *access, GError **error)
{
    if (access_is_host(access)) {
        return refusal_set(error, REFUSED_FORBIDDEN, "a host is in no team");
    }
    return true;
}

/* The limit also keeps anyone from guessing codes. */
static bool change_own(Access *access, OwnTeamChange *change, const char *text, GError **error)
{
    Site *site = access->site;
    if (!rate_limit_take(site->rate_limits, "changes of team", access->viewer->username,
                         CHANGES_PER_MINUTE, error) ||
        !store_begin(site->store, error)) {
        return false;
    }
    bool is_changed = access_refresh(access, error) && check_is_member(access, error) &&
                      check_contest(access, true, error) && change(access, text, error);
    return store_end(site->store, is_changed, error);
}

bool formed_team_make(Access *access, const char *name, GError **error)
{
    return change_own(access, make_own, name, error);
}

bool formed_team_join(Access *access, const char *code, GError **error)
{
    return change_own(access, join_by_code, code, error);
}

bool formed_team_leave(Access *access, GError **error)
{
    return change_own(access, leave_own, NULL, error);
}

/* Of Member. */
static GPtrArray *find_members(Site *site, const json_t *usernames, GError **error)
{
    if (!json_is_array(usernames) || json_array_size(usernames) > MAX_TEAM_SIZE) {
        refusal_set(error, REFUSED_BAD_REQUEST, "usernames must be a list of at most %d",
                    MAX_TEAM_SIZE);
        return NULL;
    }
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func((GDestroyNotify)member_free);
    for (size_t index = 0; index < json_array_size(usernames); index++) {
        const char *username = json_string_value(json_array_get(usernames, index)) ?: "";
        Member *member = member_find(site, username, error);
        if (!member) {
            if (!*error) {
                refusal_set(error, REFUSED_BAD_REQUEST, "nobody has the username \"%.100s\"",
                            username);
            }
            return NULL;
        }
        g_ptr_array_add(members, member);
    }
    return g_steal_pointer(&members);
}

static bool is_among(const GPtrArray *members, gint64 id)
{
    for (size_t index = 0; index < members->len; index++) {
        if (((const Member *)members->pdata[index])->id == id) {
            return true;
        }
    }
    return false;
}

/* Of gint64: the ids of the team's members who are not `kept`. */
static GArray *list_leavers(const Access *access, gint64 key, const GPtrArray *kept, GError **error)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error,
        "SELECT m.id, name, EXISTS (SELECT 1 FROM submissions WHERE team = ?1 AND member = m.id)"
        " OR EXISTS (SELECT 1 FROM clarifications WHERE team = ?1 AND member = m.id)"
        " FROM team_members t JOIN members m ON m.id = t.member WHERE t.team = ?1",
        "i", key);
    while (store_next(rows, error)) {
        gint64 id = store_integer(rows, 0);
        if (is_among(kept, id)) {
            continue;
        }
        if (store_integer(rows, 2)) {
            refusal_set(error, REFUSED_CONFLICT,
                        "%s has submitted or asked a question for this team, and so stays in it",
                        store_text(rows, 1));
            return NULL;
        }
        g_array_append_val(ids, id);
    }
    return *error ? NULL : g_steal_pointer(&ids);
}

static bool add_unless_there(const Access *access, gint64 key, const Member *member, GError **error)
{
    g_autoptr(Team) team = team_read_own(access->site, access->contest->key, member->id, error);
    if (*error || (team && team->key == key)) {
        return !*error;
    }
    if (member->is_host || member->is_disabled) {
        return refusal_set(error, REFUSED_CONFLICT, "%s is %s, and cannot join a team",
                           member->username, member->is_host ? "a host" : "disabled");
    }
    return add_member(access, key, member, error);
}

static bool set_members(const Access *access, gint64 key, const GPtrArray *members, GError **error)
{
    Site *site = access->site;
    g_autoptr(GArray) leavers = list_leavers(access, key, members, error);
    for (size_t index = 0; leavers && index < leavers->len && !*error; index++) {
        team_remove_member(site, access->contest->key, key, g_array_index(leavers, gint64, index),
                           error);
    }
    for (size_t index = 0; index < members->len && !*error; index++) {
        add_unless_there(access, key, members->pdata[index], error);
    }
    return !*error;
}

static gint64 find_team(const Access *access, const char *id, GError **error)
{
    gint64 key = store_select_number(
        access->site->store, error,
        "SELECT key FROM teams WHERE contest = ? AND id = ? AND kind = 'official'", "is",
        access->contest->key, id);
    if (key <= 0) {
        refusal_set_unless_failed(error, REFUSED_NOT_FOUND, "there is no such team");
        return 0;
    }
    return key;
}

static bool set_team(Access *access, const char *id, const char *name, const json_t *usernames,
                     GError **error)
{
    if (!access_refresh(access, error) || !check_contest(access, id == NULL, error)) {
        return false;
    }
    gint64 key = id ? find_team(access, id, error) : add_team(access, error);
    g_autoptr(GPtrArray) members = key ? find_members(access->site, usernames, error) : NULL;
    if (!members || !set_members(access, key, members, error)) {
        return false;
    }
    if (members->len == 0) {
        return id || refusal_set(error, REFUSED_BAD_REQUEST, "a team needs a member");
    }
    const Member *first = members->pdata[0];
    return set_name(access, key, name, error) &&
           team_follow_members(access->site, first->id, error);
}

bool formed_team_set(Access *access, const char *id, const char *name, const json_t *usernames,
                     GError **error)
{
    Store *store = access->site->store;
    return store_begin(store, error) &&
           store_end(store, set_team(access, id, name, usernames, error), error);
}

json_t *formed_team_list(const Access *access, GError **error)
{
    g_autoptr(StoreRows) rows = store_select(
        access->site->store, error,
        "SELECT t.id, t.name, kind, join_code, " TEAM_IS_ACTIVE_SQL ", m.name, username,"
        " is_disabled FROM teams t JOIN team_members ON team = key JOIN members m ON m.id = member"
        " WHERE t.contest = ?1 AND iif(?2, kind = 'official', key = ?3) ORDER BY key, m.name_key",
        "idi", access->contest->key, access_is_host(access), access_team_key(access));
    json_auto_t *teams = json_array();
    json_t *team = NULL;
    while (store_next(rows, error)) {
        if (g_strcmp0(json_string_value(json_object_get(team, "id")), store_text(rows, 0)) != 0) {
            team =
                json_pack("{ss ss ss ss? sb s[]}", "id", store_text(rows, 0), "name",
                          store_text(rows, 1), "kind", store_text(rows, 2), "join_code",
                          store_text(rows, 3), "is_active", (int)store_integer(rows, 4), "members");
            json_array_append_new(teams, team);
        }
        /* A username may be an email address. */
        const char *username = access_is_host(access) ? store_text(rows, 6) : NULL;
        json_array_append_new(json_object_get(team, "members"),
                              json_pack("{ss ss* sb}", "name", store_text(rows, 5), "username",
                                        username, "is_disabled", (int)store_integer(rows, 7)));
    }
    return *error ? NULL : json_incref(teams);
}
