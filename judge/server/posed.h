/* The contest's problems. Those that let go of the lock for a while say so. */
#pragma once

#include "server/hall.h"

void edition_free(Edition *edition);

bool posed_load_all(Hall *hall, GError **error);

/* Reads its folder again, letting go of the lock. If that fails, the old edition stays. */
bool posed_reload(Hall *hall, Posed *posed, GError **error);

/* NULL if there is no such problem. */
Posed *posed_find(const Hall *hall, const char *id);

/* `viewer` is NULL for the public. The second refuses alike what is absent and what is hidden. */
bool posed_are_shown(const Hall *hall, const Account *viewer);
Posed *posed_find_for(const Hall *hall, const Account *viewer, const char *id, GError **error);

const char *posed_name(const Posed *posed);

/* Builds it the first time, letting go of the lock. */
const Reference *edition_reference(Hall *hall, Edition *edition);
