#include "engine/cluster/worker_list.h"

#include "base/version.h"

#include <math.h>

/* Two like machines measure within a tenth of each other, and a busy one somewhat lower. */
#define NOTABLE_SPEED_RATIO 1.3

typedef struct {
    WorkerStatus *card;
    gint64 heard_us;
} Attendee;

struct WorkerList {
    const Languages *own_languages;
    WorkerListWarn *warn;
    GPtrArray *attendees; /* in the order in which they came */
    GHashTable *languages;
    GHashTable *warnings;
};

static void attendee_free(void *data)
{
    worker_status_free(((Attendee *)data)->card);
    g_free(data);
}

WorkerList *worker_list_new(const Languages *languages, WorkerListWarn *warn)
{
    WorkerList *roster = g_new(WorkerList, 1);
    *roster = (WorkerList){languages, warn, g_ptr_array_new_with_free_func(attendee_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return roster;
}

void worker_list_free(WorkerList *roster)
{
    g_ptr_array_unref(roster->attendees);
    g_hash_table_unref(roster->languages);
    g_hash_table_unref(roster->warnings);
    g_free(roster);
}

static Attendee *attendee_at(const WorkerList *roster, size_t index)
{
    return roster->attendees->pdata[index];
}

static Attendee *find(const WorkerList *roster, const char *id)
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
static void warn_once(WorkerList *roster, char *topic, char *taken_warning)
{
    g_autofree char *warning = taken_warning;
    if (g_hash_table_add(roster->warnings, topic)) {
        roster->warn(warning);
    }
}

static void compare_commands(WorkerList *roster, const WorkerStatus *card, const char *id)
{
    const Language *language = languages_find(roster->own_languages, id, NULL);
    g_autofree char *own = language ? worker_status_digest_commands(language) : NULL;
    const char *theirs = json_string_value(json_object_get(card->commands, id));
    if (own && worker_status_toolchain(card, id) && g_strcmp0(own, theirs) != 0) {
        warn_once(roster, g_strjoin(" ", id, theirs, NULL),
                  g_strdup_printf("worker %s compiles or runs %s with other flags than this "
                                  "machine; give it the same languages.yaml",
                                  card->name, id));
    }
}

static void compare_toolchains(WorkerList *roster, const char *language)
{
    const WorkerStatus *first = NULL;
    for (size_t index = 0; index < roster->attendees->len; index++) {
        const WorkerStatus *card = attendee_at(roster, index)->card;
        const char *own = worker_status_toolchain(card, language) ?: "none";
        compare_commands(roster, card, language);
        first = first ?: card;
        const char *usual = worker_status_toolchain(first, language) ?: "none";
        if (strcmp(own, usual) != 0) {
            warn_once(roster, g_strjoin("\n", language, own, usual, NULL),
                      g_strdup_printf("workers differ in their toolchain for %s: %s has %s, and %s "
                                      "has %s",
                                      language, first->name, usual, card->name, own));
        }
    }
}

static void compare_speeds(WorkerList *roster)
{
    const WorkerStatus *fastest = attendee_at(roster, 0)->card;
    const WorkerStatus *slowest = fastest;
    for (size_t index = 1; index < roster->attendees->len; index++) {
        const WorkerStatus *card = attendee_at(roster, index)->card;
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

static void compare_newcomer(WorkerList *roster, const WorkerStatus *card)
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

void worker_list_note(WorkerList *roster, WorkerStatus *card, gint64 now_us)
{
    Attendee *known = find(roster, card->id);
    Attendee attendee = {card, now_us};
    if (known) {
        card->is_leaving = card->is_leaving || known->card->is_leaving;
        worker_status_free(known->card);
        *known = attendee;
    } else {
        g_ptr_array_add(roster->attendees, g_memdup2(&attendee, sizeof attendee));
        compare_newcomer(roster, card);
    }
}

void worker_list_use_language(WorkerList *roster, const char *language)
{
    if (g_hash_table_add(roster->languages, g_strdup(language))) {
        compare_toolchains(roster, language);
    }
}

void worker_list_expire(WorkerList *roster, gint64 now_us)
{
    for (guint left = roster->attendees->len; left > 0; left--) {
        if (now_us - attendee_at(roster, left - 1)->heard_us > WORKER_LIST_SILENCE_US) {
            g_ptr_array_remove_index(roster->attendees, left - 1);
        }
    }
}

void worker_list_excuse(WorkerList *roster, gint64 now_us)
{
    for (size_t index = 0; index < roster->attendees->len; index++) {
        attendee_at(roster, index)->heard_us = now_us;
    }
}

const WorkerStatus *worker_list_find(const WorkerList *roster, const char *id)
{
    const Attendee *attendee = find(roster, id);
    return attendee ? attendee->card : NULL;
}

unsigned worker_list_workers(const WorkerList *roster)
{
    unsigned workers = 0;
    for (size_t index = 0; index < roster->attendees->len; index++) {
        workers += !attendee_at(roster, index)->card->is_leaving;
    }
    return workers;
}

unsigned worker_list_slots(const WorkerList *roster)
{
    unsigned slots = 0;
    for (size_t index = 0; index < roster->attendees->len; index++) {
        const WorkerStatus *card = attendee_at(roster, index)->card;
        slots += card->is_leaving ? 0 : card->slots;
    }
    return slots;
}

bool worker_list_is_able(const WorkerStatus *card, char *const *languages, GPtrArray *except)
{
    while (*languages && worker_status_toolchain(card, *languages)) {
        languages++;
    }
    return !*languages && !card->is_leaving &&
           !g_ptr_array_find_with_equal_func(except, card->id, g_str_equal, NULL);
}

bool worker_list_has_able(const WorkerList *roster, char *const *languages, GPtrArray *except)
{
    for (size_t index = 0; index < roster->attendees->len; index++) {
        if (worker_list_is_able(attendee_at(roster, index)->card, languages, except)) {
            return true;
        }
    }
    return false;
}
