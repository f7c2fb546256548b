/* The program area and the work area: making, filling, bounding and resetting them. */
#pragma once

#include "box_state.h"

#include <sys/types.h>

/* Without namespaces the areas are real folders under `parent`, removed when the box exits. */
void area_make_on_host(BoxState *box, const char *parent);

/* Copies all of `source` to a new file at `path` in the area. */
void area_put(const BoxState *box, BoxArea area, const char *path, int source);

/* Empties the area. A work area that was not touched is only checked, which is faster. */
void area_clear(const BoxState *box, BoxArea area);

/*
 * Whether the process group has stored more than it may. In namespaces the file system enforces
 * the bound itself, and this is always false.
 */
bool area_is_overfull(const BoxState *box, pid_t group);
