/* One account and its team, and what it is allowed. accounts.h has the contest's list of them. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* A host has a team of its own, with no id, so that the queue shares the workers with it fairly. */
typedef struct {
    char *id;
    size_t index;
    struct Account *first_account; /* gives the team its name */
    unsigned enabled_accounts;

    /* Kept by judging_queue.c. */
    unsigned running;
    guint64 last_turn;
    bool has_unstored_run; /* a trial run or an explanation is under way */
} Team;

typedef struct Account {
    gint64 id;
    char *username;
    char *name;
    Team *team;
    bool is_host;
    bool is_disabled;
    char *password_hash;
    const char *listed_password; /* from accounts.yaml, in place of a hash */
    char *known_digest;          /* of the password, once it has been checked against the hash */
} Account;

/* Frees a host's team with it. Any other team may be shared, and is freed by itself. */
void account_free(Account *account);
void account_team_free(Team *team);

/*
 * Its password or the hash of it; NULL if nobody can log in as it. Logins are tied to this, so a
 * new password ends them.
 */
const char *account_secret(const Account *account);

/* `viewer` is NULL for the public. */
bool account_is_host(const Account *viewer);

/* Whether `viewer` is a member of `team`, or a host. */
bool account_has_access_to(const Account *viewer, const Team *team);

/* For the pages, as a new reference. */
json_t *account_view(const Account *account);
