/* The site, a contest and a team as the pages get them: see web/types/server.d.ts. */
#pragma once

#include "site/contest/access.h"

/* NULL for a contest's folder. */
json_t *page_views_site(const Site *site);

json_t *page_views_contest(const Access *access);

/* The viewer's, or JSON's null. */
json_t *page_views_team(const Access *access);
