#include "engine/cluster/worker_list.h"

#include "base/version.h"

#include <math.h>

/* Two like machines measure within a tenth of each other, and a busy one somewhat lower. */
#define NOTABLE_SPEED_RATIO 1.3

typedef struct {
    WorkerStatus *status;
    gint64 heard_us;
} KnownWorker;

struct WorkerList {
    const Languages *own_languages;
    WorkerListWarn *warn;
    GPtrArray *known; /* in the order in which they came */
    GHashTable *languages;
    GHashTable *warnings;
    json_t *toolchains; /* by language, an object whose keys are all that workers have had for it */
};

static void worker_free(void *data)
{
    worker_status_free(((KnownWorker *)data)->status);
    g_free(data);
}

WorkerList *worker_list_new(const Languages *languages, WorkerListWarn *warn)
{
    WorkerList *workers = g_new(WorkerList, 1);
    *workers = (WorkerList){languages,
                            warn,
                            g_ptr_array_new_with_free_func(worker_free),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            json_object()};
    return workers;
}

void worker_list_free(WorkerList *workers)
{
    g_ptr_array_unref(workers->known);
    g_hash_table_unref(workers->languages);
    g_hash_table_unref(workers->warnings);
    json_decref(workers->toolchains);
    g_free(workers);
}

static KnownWorker *worker_at(const WorkerList *workers, size_t index)
{
    return workers->known->pdata[index];
}

static KnownWorker *find(const WorkerList *workers, const char *id)
{
    for (size_t index = 0; index < workers->known->len; index++) {
        if (strcmp(worker_at(workers, index)->status->id, id) == 0) {
            return worker_at(workers, index);
        }
    }
    return NULL;
}

/* `topic` stands for the difference, so that many like machines get one warning. Takes both. */
static void warn_once(WorkerList *workers, char *topic, char *taken_warning)
{
    g_autofree char *warning = taken_warning;
    if (g_hash_table_add(workers->warnings, topic)) {
        workers->warn(warning);
    }
}

static void compare_commands(WorkerList *workers, const WorkerStatus *status, const char *id)
{
    const Language *language = languages_find(workers->own_languages, id, NULL);
    g_autofree char *own = language ? worker_status_digest_commands(language) : NULL;
    const char *theirs = json_string_value(json_object_get(status->commands, id));
    if (own && worker_status_toolchain(status, id) && g_strcmp0(own, theirs) != 0) {
        warn_once(workers, g_strjoin(" ", id, theirs, NULL),
                  g_strdup_printf("worker %s compiles or runs %s with other flags than this "
                                  "machine; give it the same languages.yaml",
                                  status->name, id));
    }
}

static void compare_toolchains(WorkerList *workers, const char *language)
{
    const WorkerStatus *first = NULL;
    for (size_t index = 0; index < workers->known->len; index++) {
        const WorkerStatus *status = worker_at(workers, index)->status;
        const char *own = worker_status_toolchain(status, language) ?: "none";
        compare_commands(workers, status, language);
        first = first ?: status;
        const char *usual = worker_status_toolchain(first, language) ?: "none";
        if (strcmp(own, usual) != 0) {
            warn_once(workers, g_strjoin("\n", language, own, usual, NULL),
                      g_strdup_printf("workers differ in their toolchain for %s: %s has %s, and %s "
                                      "has %s",
                                      language, first->name, usual, status->name, own));
        }
    }
}

static void compare_speeds(WorkerList *workers)
{
    const WorkerStatus *fastest = worker_at(workers, 0)->status;
    const WorkerStatus *slowest = fastest;
    for (size_t index = 1; index < workers->known->len; index++) {
        const WorkerStatus *status = worker_at(workers, index)->status;
        fastest = status->speed > fastest->speed ? status : fastest;
        slowest = status->speed < slowest->speed ? status : slowest;
    }
    double ratio = fastest->speed / slowest->speed;
    if (ratio >= NOTABLE_SPEED_RATIO) {
        warn_once(workers,
                  g_strdup_printf("speed %.0f", floor(log(ratio) / log(NOTABLE_SPEED_RATIO))),
                  g_strdup_printf("workers differ in speed: %s is %.1f times as fast as %s, so a "
                                  "time limit is not the same on both",
                                  fastest->name, ratio, slowest->name));
    }
}

static void compare_newcomer(WorkerList *workers, const WorkerStatus *status)
{
    if (strcmp(status->version, JUDGE_VERSION) != 0) {
        warn_once(workers, g_strconcat("version ", status->version, NULL),
                  g_strdup_printf("worker %s runs judge %s, and this is " JUDGE_VERSION,
                                  status->name, status->version));
    }
    compare_speeds(workers);
    g_autoptr(GList) languages = g_hash_table_get_keys(workers->languages);
    for (const GList *language = languages; language; language = language->next) {
        compare_toolchains(workers, language->data);
    }
}

static void add_toolchains(WorkerList *workers, const WorkerStatus *status)
{
    const char *language = NULL;
    json_t *version = NULL;
    json_object_foreach (status->toolchains, language, version) {
        const char *commands = json_string_value(json_object_get(status->commands, language));
        g_autofree char *toolchain =
            g_strjoin(" ", status->version, json_string_value(version), commands, NULL);
        if (!json_object_get(workers->toolchains, language)) {
            json_object_set_new(workers->toolchains, language, json_object());
        }
        json_object_set_new(json_object_get(workers->toolchains, language), toolchain, json_true());
    }
}

void worker_list_note(WorkerList *workers, WorkerStatus *status, gint64 now_us)
{
    KnownWorker *known = find(workers, status->id);
    KnownWorker worker = {status, now_us};
    if (known) {
        status->is_leaving = status->is_leaving || known->status->is_leaving;
        worker_status_free(known->status);
        *known = worker;
    } else {
        g_ptr_array_add(workers->known, g_memdup2(&worker, sizeof worker));
        add_toolchains(workers, status);
        compare_newcomer(workers, status);
    }
}

void worker_list_use_language(WorkerList *workers, const char *language)
{
    if (g_hash_table_add(workers->languages, g_strdup(language))) {
        compare_toolchains(workers, language);
    }
}

void worker_list_expire(WorkerList *workers, gint64 now_us)
{
    for (guint left = workers->known->len; left > 0; left--) {
        if (now_us - worker_at(workers, left - 1)->heard_us > WORKER_LIST_SILENCE_US) {
            g_ptr_array_remove_index(workers->known, left - 1);
        }
    }
}

void worker_list_reset_silence(WorkerList *workers, gint64 now_us)
{
    for (size_t index = 0; index < workers->known->len; index++) {
        worker_at(workers, index)->heard_us = now_us;
    }
}

const WorkerStatus *worker_list_find(const WorkerList *workers, const char *id)
{
    const KnownWorker *worker = find(workers, id);
    return worker ? worker->status : NULL;
}

char *worker_list_describe_toolchain(const WorkerList *workers, const char *language)
{
    char *dumped = json_dumps(json_object_get(workers->toolchains, language), JSON_SORT_KEYS);
    char *described = g_strdup(dumped ?: "none");
    free(dumped);
    return described;
}

unsigned worker_list_workers(const WorkerList *workers)
{
    unsigned count = 0;
    for (size_t index = 0; index < workers->known->len; index++) {
        count += !worker_at(workers, index)->status->is_leaving;
    }
    return count;
}

unsigned worker_list_slots(const WorkerList *workers)
{
    unsigned slots = 0;
    for (size_t index = 0; index < workers->known->len; index++) {
        const WorkerStatus *status = worker_at(workers, index)->status;
        slots += status->is_leaving ? 0 : status->slots;
    }
    return slots;
}

bool worker_list_is_able(const WorkerStatus *status, char *const *languages, GPtrArray *except)
{
    while (*languages && worker_status_toolchain(status, *languages)) {
        languages++;
    }
    return !*languages && !status->is_leaving &&
           !g_ptr_array_find_with_equal_func(except, status->id, g_str_equal, NULL);
}

bool worker_list_has_able(const WorkerList *workers, char *const *languages, GPtrArray *except)
{
    for (size_t index = 0; index < workers->known->len; index++) {
        if (worker_list_is_able(worker_at(workers, index)->status, languages, except)) {
            return true;
        }
    }
    return false;
}
