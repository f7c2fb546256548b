/* A problem as a client offers it: made when it is first needed, and freed with the problem. */
#pragma once

#include "engine/cluster/cargo.h"
#include "problem/problem.h"

typedef struct {
    Cargo *cargo;
    const char *manifest; /* its lot */
    GStrv languages;      /* of the problem's own programs */
} Shipment;

/* Of the prepared problem under its present time limit. Any thread may call it. */
const Shipment *shipment_of(const Problem *problem, GError **error);
