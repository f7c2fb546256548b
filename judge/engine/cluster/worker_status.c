#include "engine/cluster/worker_status.h"

#include "base/cpu_clock.h"
#include "base/digest.h"
#include "base/json.h"
#include "base/struct_codec.h"
#include "base/version.h"
#include "language/toolchain.h"

#include <math.h>

enum { TABLE_CELLS = 64 * 1024, STEPS = 1000 * 1000, ROUNDS = 12 };

/* Arithmetic, and memory that fits a cache. The best round is the one least disturbed. */
static double measure_speed(void)
{
    g_autofree guint32 *cells = g_new0(guint32, TABLE_CELLS);
    volatile guint32 *table = cells;
    guint32 state = 1;
    double best_seconds = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_clock_seconds();
        for (guint32 step = 0; step < STEPS; step++) {
            state = state * 1664525 + 1013904223 + table[state >> 16];
            table[step % TABLE_CELLS] = state;
        }
        best_seconds = fmin(best_seconds, cpu_clock_seconds() - start);
    }
    return 1 / fmax(best_seconds, 1e-6);
}

typedef struct {
    const Languages *languages;
    char **versions;
} ToolchainVersions;

static bool identify(WorkerBoxes *boxes, size_t index, void *context, GError **error G_GNUC_UNUSED)
{
    const ToolchainVersions *found = context;
    g_auto(Toolchain) toolchain = {0};
    if (toolchain_identify(found->languages->pdata[index], boxes->by_role[ROLE_COMPILE], &toolchain,
                           NULL)) {
        found->versions[index] = g_steal_pointer(&toolchain.version);
    }
    return true;
}

static json_t *list_toolchains(Engine *engine)
{
    const Languages *languages = engine->languages;
    g_autofree char **versions = g_new0(char *, languages->len);
    pool_for_each(engine->pool, languages->len, identify, &(ToolchainVersions){languages, versions},
                  NULL);
    json_t *toolchains = json_object();
    for (size_t index = 0; index < languages->len; index++) {
        g_autofree char *version = versions[index];
        if (version) {
            json_object_set_new(toolchains, ((const Language *)languages->pdata[index])->id,
                                json_from_text(version));
        }
    }
    return toolchains;
}

char *worker_status_digest_commands(const Language *language)
{
    enum { DIGITS = 16 };
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_list(digest, language->compile);
    digest_add_list(digest, language->run);
    digest_add_list(digest, language->environment);
    return g_strndup(g_checksum_get_string(digest), DIGITS);
}

static json_t *list_commands(const Languages *languages)
{
    json_t *commands = json_object();
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        g_autofree char *digest = worker_status_digest_commands(language);
        json_object_set_new(commands, language->id, json_string(digest));
    }
    return commands;
}

json_t *worker_status_make(Engine *engine, const char *name)
{
    g_autofree char *id = g_uuid_string_random();
    double speed = measure_speed();
    return json_pack("{ss so ss si sf so so s[]}", "id", id, "name", json_from_text(name),
                     "version", JUDGE_VERSION, "slots", (int)pool_size(engine->pool), "speed",
                     speed, "toolchains", list_toolchains(engine), "commands",
                     list_commands(engine->languages), "tickets");
}

WorkerStatus *worker_status_read(GBytes *text)
{
    g_autoptr(WorkerStatus) status = g_new0(WorkerStatus, 1);
    status->owner = json_from_bytes(text);
    bool is_read = json_unpack(status->owner, "{ss ss ss si sF so so so s?b}", "id", &status->id,
                               "name", &status->name, "version", &status->version, "slots",
                               &status->slots, "speed", &status->speed, "toolchains",
                               &status->toolchains, "commands", &status->commands, "tickets",
                               &status->jobs, "leaving", &status->is_leaving) == 0;
    return is_read && status->slots > 0 && status->speed > 0 ? g_steal_pointer(&status) : NULL;
}

void worker_status_free(WorkerStatus *status)
{
    json_decref(status->owner);
    g_free(status);
}

const char *worker_status_toolchain(const WorkerStatus *status, const char *language)
{
    return json_string_value(json_object_get(status->toolchains, language));
}
