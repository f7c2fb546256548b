/* What a worker says of itself. It is plain JSON, which any version can read. */
#pragma once

#include "engine/engine.h"

#include <jansson.h>

enum { CARD_INTERVAL_MS = 1000 };

typedef struct {
    const char *id; /* new at each start */
    const char *name;
    const char *version;
    int slots;
    double speed;       /* in rounds a second of a fixed computation */
    json_t *toolchains; /* the version of each language that works, by id */
    json_t *commands;   /* the card_digest_commands of each of those */
    json_t *tickets;    /* of the jobs that it holds */
    int is_leaving;
    json_t *owner; /* of all the above */
} Card;

/* Measures this machine, and tries its languages. It has no tickets yet. */
json_t *card_make(Engine *engine, const char *name);

/* NULL if `text` is no card. */
Card *card_read(GBytes *text);
void card_free(Card *card);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Card, card_free)

/* A short digest of how a language is compiled and run. */
char *card_digest_commands(const Language *language);

/* NULL if the worker lacks the language. */
const char *card_toolchain(const Card *card, const char *language);
