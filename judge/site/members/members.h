/* Adding and changing members. Each call refuses a field that is invalid or taken. */
#pragma once

#include "site/members/member.h"

typedef enum { MEMBER_STAYS, MEMBER_ENABLE, MEMBER_DISABLE } MemberSwitch;

typedef enum { ROLE_STAYS, ROLE_MEMBER, ROLE_HOST } RoleChange;

/* Almost 50 bits. */
enum { MADE_PASSWORD_CHARS = 10 };

/* In a change, a text that is NULL stays as it was. */
typedef struct {
    const char *username;
    const char *password;
    const char *name;
    bool is_host;
    MemberSwitch state;
    RoleChange role;       /* in a change, in place of `is_host` */
    const char *team_name; /* of their lasting team; empty for none */
} MemberFields;

/* Each count is -1 on failure. `team_name` may be NULL, for which there are none. */
gint64 members_count(Site *site, GError **error);
gint64 members_count_in_team(Site *site, const char *team_name, GError **error);
gint64 members_count_username_clashes(Site *site, const char *username, GError **error);
int members_limit(const Site *site);

/* Refuses what members_add would, except for want of room. */
bool members_check_new(Site *site, MemberFields fields, GError **error);

/* In a contest's folder, a new member who is no host is a new team. */
Member *members_add(Site *site, MemberFields fields, GError **error);

/* Its two halves. The first is slow, and so must come before any transaction. */
char *members_hash_password(const char *password, GError **error);
gint64 members_insert(Site *site, MemberFields fields, const char *hash, GError **error);

/* Refuses if there is none, or if the accounts' file decides any of `fields`. */
Member *members_read_to_change(Site *site, gint64 id, MemberFields fields, GError **error);

/* Returns the member as changed. */
Member *members_change(Site *site, gint64 id, MemberFields fields, GError **error);

/*
 * The first host that can log in, or else a new one. A new host gets a random password, and with
 * `reset` so does an old one. Only then is `password` set.
 */
Member *members_provide_host(Site *site, bool reset, char **password, GError **error);
