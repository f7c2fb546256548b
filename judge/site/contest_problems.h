/* The contest's problems. Those that let go of the lock for a while say so. */
#pragma once

#include "site/contest_state.h"

void edition_free(Edition *edition);

bool posed_load_all(ContestState *hall, GError **error);

/* Reads its folder again, letting go of the lock. If that fails, the old edition stays. */
bool posed_reload(ContestState *hall, Posed *posed, GError **error);

/* NULL if there is no such problem. */
Posed *posed_find(const ContestState *hall, const char *id);

/* `viewer` is NULL for the public. The second refuses alike what is absent and what is hidden. */
bool posed_are_shown(const ContestState *hall, const Account *viewer);
Posed *posed_find_for(const ContestState *hall, const Account *viewer, const char *id,
                      GError **error);

const char *posed_name(const Posed *posed);

/* Builds it the first time, letting go of the lock. */
const Reference *edition_reference(ContestState *hall, Edition *edition);
