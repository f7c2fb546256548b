/*
 * The workers as a client knows them from their cards, and the ways in which they differ. Each
 * difference is warned of once. The caller keeps threads apart.
 */
#pragma once

#include "cluster/card.h"

/* A worker that has sent no card for so long is taken for dead. */
#define ROSTER_SILENCE_US (4 * CARD_INTERVAL_MS * G_TIME_SPAN_MILLISECOND)

typedef struct Roster Roster;

/* Told of each difference, in words. */
typedef void RosterWarn(const char *warning);

/* `languages` is the client's own table, which must outlive it. */
Roster *roster_new(const Languages *languages, RosterWarn *warn);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

/* Takes `card`. Cards may come out of order, so a worker that has said it is leaving stays so. */
void roster_note(Roster *roster, Card *card, gint64 now_us);

/* From now on, differences in this language are worth a warning. */
void roster_use_language(Roster *roster, const char *language);

/* Forgets those that have been silent for too long. */
void roster_expire(Roster *roster, gint64 now_us);

/* Starts everyone's silence afresh, for when it is the client that cannot hear. */
void roster_excuse(Roster *roster, gint64 now_us);

/* NULL if it is not there. It lasts until the roster next changes. */
const Card *roster_find(const Roster *roster, const char *id);

/* Neither counts those that are leaving. */
unsigned roster_workers(const Roster *roster);
unsigned roster_slots(const Roster *roster);

/* Whether some worker that is staying has `languages`, and is not among the ids `except`. */
bool roster_has_able(const Roster *roster, char *const *languages, GPtrArray *except);

bool roster_is_able(const Card *card, char *const *languages, GPtrArray *except);
