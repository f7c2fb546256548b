/*
 * A prepared problem, as far as judging needs it. The model itself travels, and not the package:
 * so a worker generates nothing, reads no format, and never gets the solver or the solutions.
 */
#pragma once

#include "engine/cluster/fields.h"
#include "problem/problem.h"

/* Adds the manifest and all its files to `cargo`, which owns the returned lot. */
const char *manifest_pack(const Problem *problem, Cargo *cargo, GError **error);

/* Its programs are yet to be built. */
Problem *manifest_unpack(const char *lot, const Supplier *supplier, GError **error);
