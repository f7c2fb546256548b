/* What importing a sheet of members would do. It stores nothing: members_add does, row by row. */
#pragma once

#include "site/contest/config/member_sheet.h"
#include "site/site.h"

/*
 * For the pages. Each row is "new", with a username and a password that are made if need be, or
 * "known" or "refused". Changes the rows of `sheet` to match.
 */
json_t *import_plan_make(Site *site, MemberSheet *sheet, GError **error);
