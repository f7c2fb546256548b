/* Accounts and their teams. Whatever sets a password lets go of the lock while it is hashed. */
#pragma once

#include "site/contest_state.h"

/* Writes the accounts of accounts.yaml to the store, and then reads all accounts from it. */
bool accounts_load(ContestState *state, GError **error);

/* Each is NULL if there is none. A username may be in any letter case. */
Account *accounts_find(const ContestState *state, const char *username);
Team *accounts_find_team(const ContestState *state, const char *id);

/* A new array of all the teams, in order of name. */
GPtrArray *accounts_list_teams(const ContestState *state);

/* In a change, a text that is NULL stays as it was. */
typedef struct {
    const char *username;
    const char *password;
    const char *name;
    bool is_host;
    bool sets_disabled; /* otherwise a change leaves `is_disabled` as it then is */
    bool is_disabled;
} AccountFields;

/* Each refuses a field that is invalid or taken. A new account that is no host gets a new team. */
Account *accounts_add(ContestState *state, AccountFields fields, GError **error);
bool accounts_change(ContestState *state, Account *account, AccountFields fields, GError **error);

/*
 * The first host that can log in, or else a new one. A new host gets a random password, and with
 * `reset` so does an old one. Only then is `password` set.
 */
Account *accounts_provide_host(ContestState *state, bool reset, char **password, GError **error);
