/* Problems by difficulty and topic, and picking a set of them for a contest. */
#pragma once

#include "base/yaml/setting.h"

extern const Range CATALOGUE_DIFFICULTY;

typedef struct {
    char *id;
    char *name;
    unsigned difficulty; /* 0 if none is stated */
    GStrv topics;        /* in lower case */
} CatalogueEntry;

/* Of CatalogueEntry. */
GPtrArray *catalogue_new(void);

/* Adds the problem in `folder`. It reads only the settings, and what is amiss there is not stated.
 */
const CatalogueEntry *catalogue_add(GPtrArray *catalogue, const char *id, const char *folder);

typedef struct {
    unsigned least_difficulty; /* both are 0 for any, and for none */
    unsigned most_difficulty;
    char *const *topics; /* it must have one of them; NULL for any */
    GHashTable *used;    /* a set of ids to leave out; may be NULL */
} CatalogueFilter;

/* From such as "3" or "1-3". Fails with JUDGE_ERROR_INPUT, as do the next two. */
bool catalogue_parse_difficulty(const char *text, CatalogueFilter *filter, GError **error);

/* Those that pass, borrowed, from the easiest. Fails if no entry at all has one of the topics. */
GPtrArray *catalogue_filter(const GPtrArray *catalogue, CatalogueFilter filter, GError **error);

/*
 * So many of them that have a difficulty, from the easiest: spread evenly over the difficulties,
 * with as few topics in common as that allows. The same catalogue gives the same set.
 */
GPtrArray *catalogue_pick(const GPtrArray *catalogue, CatalogueFilter filter, unsigned count,
                          GError **error);
