/* The flags that choose problems by difficulty and topic. */
#pragma once

#include "cli/invocation.h"
#include "problem/catalogue.h"

extern const Flag DIFFICULTY_FLAG;
extern const Flag TOPIC_FLAG;

/* The filter borrows `*topics`, which the caller frees. */
bool catalogue_options_read(const Invocation *invocation, CatalogueFilter *filter, GStrv *topics,
                            GError **error);
