/* One member of the site, as read from the store. members.h adds and changes them. */
#pragma once

#include "site/site.h"

typedef struct {
    gint64 id;
    char *username;
    char *name;
    char *team_id;   /* of the team that they join, unless they choose another; NULL for a host */
    char *team_name; /* of that team, if it has one of its own */
    bool is_listed;  /* in the accounts' file */
    bool is_host;
    bool is_disabled;
    char *password_hash;
    const char *listed_password; /* from the accounts' file, in place of a hash */
} Member;

void member_free(Member *member);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Member, member_free)

/* Each is NULL if there is none. A username may be in any letter case. */
Member *member_read(Site *site, gint64 id, GError **error);
Member *member_find(Site *site, const char *username, GError **error);

/*
 * Their password or the hash of it; NULL if nobody can log in as them. Logins are tied to this, so
 * a new password ends them.
 */
const char *member_secret(const Member *member);

/* `viewer` is NULL for the public. */
bool member_is_host(const Member *viewer);

/* For the pages, as a new reference. `team_id` may be NULL. */
json_t *member_view(const Member *member, const char *team_id);
