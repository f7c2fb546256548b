/* Putting a member in the right teams when their account is added or changed. In a transaction. */
#pragma once

#include "site/site.h"

/* In a contest's folder, everyone but the hosts is in a team from the start. A site needs none. */
bool team_assignment_enrol(Site *site, gint64 member_id, GError **error);

/*
 * Once a host has changed a member's role or lasting team. Refuses if that would move a result, or
 * show the tests to someone whose team is competing.
 */
bool team_assignment_follow_edit(Site *site, gint64 member_id, GError **error);
