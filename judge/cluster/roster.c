#include "cluster/roster.h"

#include "base/version.h"

#include <math.h>

/* Two like machines measure within a tenth of each other, and a busy one somewhat lower. */
#define NOTABLE_SPEED_RATIO 1.3

typedef struct {
    Card *card;
    gint64 heard_us;
} Attendee;

struct Roster {
    const Languages *own_languages;
    RosterWarn *warn;
    GPtrArray *attendees; /* in the order in which they came */
    GHashTable *languages;
    GHashTable *warnings;
};

static void attendee_free(void *data)
{
    card_free(((Attendee *)data)->card);
    g_free(data);
}

Roster *roster_new(const Languages *languages, RosterWarn *warn)
{
    Roster *roster = g_new(Roster, 1);
    *roster = (Roster){languages, warn, g_ptr_array_new_with_free_func(attendee_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return roster;
}

void roster_free(Roster *roster)
{
    g_ptr_array_unref(roster->attendees);
    g_hash_table_unref(roster->languages);
    g_hash_table_unref(roster->warnings);
    g_free(roster);
}

static Attendee *attendee_at(const Roster *roster, size_t index)
{
    return roster->attendees->pdata[index];
}

static Attendee *find(const Roster *roster, const char *id)
{
    for (size_t index = 0; index < roster->attendees->len; index++) {
        if (strcmp(attendee_at(roster, index)->card->id, id) == 0) {
            return attendee_at(roster, index);
        }
    }
    return NULL;
}

/* `topic` stands for the difference, so that a lab of like machines gets one warning. Takes both.
 */
static void warn_once(Roster *roster, char *topic, char *taken_warning)
{
    g_autofree char *warning = taken_warning;
    if (g_hash_table_add(roster->warnings, topic)) {
        roster->warn(warning);
    }
}

static void compare_commands(Roster *roster, const Card *card, const char *id)
{
    const Language *language = languages_find(roster->own_languages, id, NULL);
    g_autofree char *own = language ? card_digest_commands(language) : NULL;
    const char *theirs = json_string_value(json_object_get(card->commands, id));
    if (own && card_toolchain(card, id) && g_strcmp0(own, theirs) != 0) {
        warn_once(roster, g_strjoin(" ", id, theirs, NULL),
                  g_strdup_printf("worker %s compiles or runs %s with other flags than this "
                                  "machine; give it the same languages.yaml",
                                  card->name, id));
    }
}

static void compare_toolchains(Roster *roster, const char *language)
{
    const Card *first = NULL;
    for (size_t index = 0; index < roster->attendees->len; index++) {
        const Card *card = attendee_at(roster, index)->card;
        const char *own = card_toolchain(card, language) ?: "none";
        compare_commands(roster, card, language);
        first = first ?: card;
        const char *usual = card_toolchain(first, language) ?: "none";
        if (strcmp(own, usual) != 0) {
            warn_once(roster, g_strjoin("\n", language, own, usual, NULL),
                      g_strdup_printf("workers differ in their toolchain for %s: %s has %s, and %s "
                                      "has %s",
                                      language, first->name, usual, card->name, own));
        }
    }
}

static void compare_speeds(Roster *roster)
{
    const Card *fastest = attendee_at(roster, 0)->card;
    const Card *slowest = fastest;
    for (size_t index = 1; index < roster->attendees->len; index++) {
        const Card *card = attendee_at(roster, index)->card;
        fastest = card->speed > fastest->speed ? card : fastest;
        slowest = card->speed < slowest->speed ? card : slowest;
    }
    double ratio = fastest->speed / slowest->speed;
    if (ratio >= NOTABLE_SPEED_RATIO) {
        warn_once(roster,
                  g_strdup_printf("speed %.0f", floor(log(ratio) / log(NOTABLE_SPEED_RATIO))),
                  g_strdup_printf("workers differ in speed: %s is %.1f times as fast as %s, so a "
                                  "time limit is not the same on both",
                                  fastest->name, ratio, slowest->name));
    }
}

static void compare_newcomer(Roster *roster, const Card *card)
{
    if (strcmp(card->version, JUDGE_VERSION) != 0) {
        warn_once(roster, g_strconcat("version ", card->version, NULL),
                  g_strdup_printf("worker %s runs judge %s, and this is " JUDGE_VERSION, card->name,
                                  card->version));
    }
    compare_speeds(roster);
    g_autoptr(GList) languages = g_hash_table_get_keys(roster->languages);
    for (const GList *language = languages; language; language = language->next) {
        compare_toolchains(roster, language->data);
    }
}

void roster_note(Roster *roster, Card *card, gint64 now_us)
{
    Attendee *known = find(roster, card->id);
    Attendee attendee = {card, now_us};
    if (known) {
        card->is_leaving = card->is_leaving || known->card->is_leaving;
        card_free(known->card);
        *known = attendee;
    } else {
        g_ptr_array_add(roster->attendees, g_memdup2(&attendee, sizeof attendee));
        compare_newcomer(roster, card);
    }
}

void roster_use_language(Roster *roster, const char *language)
{
    if (g_hash_table_add(roster->languages, g_strdup(language))) {
        compare_toolchains(roster, language);
    }
}

void roster_expire(Roster *roster, gint64 now_us)
{
    for (guint left = roster->attendees->len; left > 0; left--) {
        if (now_us - attendee_at(roster, left - 1)->heard_us > ROSTER_SILENCE_US) {
            g_ptr_array_remove_index(roster->attendees, left - 1);
        }
    }
}

void roster_excuse(Roster *roster, gint64 now_us)
{
    for (size_t index = 0; index < roster->attendees->len; index++) {
        attendee_at(roster, index)->heard_us = now_us;
    }
}

const Card *roster_find(const Roster *roster, const char *id)
{
    const Attendee *attendee = find(roster, id);
    return attendee ? attendee->card : NULL;
}

unsigned roster_workers(const Roster *roster)
{
    unsigned workers = 0;
    for (size_t index = 0; index < roster->attendees->len; index++) {
        workers += !attendee_at(roster, index)->card->is_leaving;
    }
    return workers;
}

unsigned roster_slots(const Roster *roster)
{
    unsigned slots = 0;
    for (size_t index = 0; index < roster->attendees->len; index++) {
        const Card *card = attendee_at(roster, index)->card;
        slots += card->is_leaving ? 0 : card->slots;
    }
    return slots;
}

bool roster_is_able(const Card *card, char *const *languages, GPtrArray *except)
{
    while (*languages && card_toolchain(card, *languages)) {
        languages++;
    }
    return !*languages && !card->is_leaving &&
           !g_ptr_array_find_with_equal_func(except, card->id, g_str_equal, NULL);
}

bool roster_has_able(const Roster *roster, char *const *languages, GPtrArray *except)
{
    for (size_t index = 0; index < roster->attendees->len; index++) {
        if (roster_is_able(attendee_at(roster, index)->card, languages, except)) {
            return true;
        }
    }
    return false;
}
