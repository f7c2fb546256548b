/*
 * Teams that are formed for one contest of a site, by its members or by a host. A team shares its
 * code and its result, so its members are fixed once it has submitted or asked a question: after
 * that only a host adds anyone, and whoever has done either never leaves.
 */
#pragma once

#include "site/contest/access.h"

/* The viewer's own. Each reads the contest and their team again, in its transaction. */
bool formed_team_make(Access *access, const char *name, GError **error);
bool formed_team_join(Access *access, const char *code, GError **error);
bool formed_team_leave(Access *access, GError **error);

/*
 * For a host: gives the team `id`, or with NULL a new one, this name and these members. With no
 * members it is dissolved.
 */
bool formed_team_set(Access *access, const char *id, const char *name, const json_t *usernames,
                     GError **error);

/*
 * [{id, name, kind, join_code, is_active, members: [{name, username, is_disabled}]}]: for a host
 * the official teams, and otherwise the viewer's own, without usernames.
 */
json_t *formed_team_list(const Access *access, GError **error);
