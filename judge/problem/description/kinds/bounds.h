/* Reading a parameter's bounds in judge.yaml: `[least, most]`, or one number for both. */
#pragma once

#include "base/yaml/node.h"
#include "problem/description/parameter.h"

enum { BOUNDS_MAX_LENGTH = 10 * 1000 * 1000 };

/* `entry` must have `key`, with both ends within `widest`. Fails with the file and the line. */
bool bounds_read_integers(const Node *entry, const char *key, Interval widest, Interval *bounds,
                          GError **error);
bool bounds_read_reals(const Node *entry, const char *key, Interval widest, Interval *bounds,
                       GError **error);

/* As bounds_read_integers, where the ends that `links` has are read already: see links.h. */
bool bounds_read_linked(const Node *entry, const char *key, Interval widest, IntervalLinks links,
                        Interval *bounds, GError **error);
