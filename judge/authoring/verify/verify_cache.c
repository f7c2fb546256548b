#include "authoring/verify/verify_cache.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/gather.h"
#include "engine/expectation.h"
#include "engine/verdict_codec.h"
#include "engine/verdict_key.h"
#include "problem/constants.h"

#include <sys/utsname.h>

struct VerifyCache {
    const Languages *languages;
    VerdictKeyMaker *key_maker;
    char *environment; /* a digest of this build of the judge, and of the machine */
    bool recalls;
    bool keeps;
};

/* A cache may be shared over a network, or restored on another runner. */
static void add_machine(GChecksum *digest)
{
    struct utsname system = {0};
    g_autofree char *processors = NULL;
    uname(&system);
    g_file_get_contents("/proc/cpuinfo", &processors, NULL, NULL);
    const char *model = strstr(processors ?: "", "model name") ?: "";
    g_autofree char *model_line = g_strndup(model, strcspn(model, "\n"));
    digest_add_text(digest, model_line);
    digest_add_text(digest, system.nodename);
    digest_add_text(digest, system.release);
    g_autofree char *machine_id = digest_file("/etc/machine-id", NULL);
    digest_add_text(digest, machine_id);
    /* These are written anew whenever a shared library, or any Debian package, changes. */
    digest_add_stamp_of(digest, "/var/lib/dpkg/status");
    digest_add_stamp_of(digest, "/etc/ld.so.cache");
}

VerifyCache *verify_cache_new(const Engine *engine, bool fresh)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *box = file_beside_judge("judge-box");
    digest_add_stamp_of(digest, "/proc/self/exe");
    digest_add_stamp_of(digest, box);
    add_machine(digest);
    digest_add_number(digest, engine->box_config->isolation);
    digest_add_number(digest, pool_size(engine->pool));
    VerifyCache *cache = g_new(VerifyCache, 1);
    *cache = (VerifyCache){
        .languages = engine->languages,
        .key_maker = verdict_key_maker_new(engine),
        .environment = g_strdup(g_checksum_get_string(digest)),
        .recalls = !fresh && !engine->executor,
        .keeps = !engine->executor,
    };
    return cache;
}

void verify_cache_free(VerifyCache *cache)
{
    verdict_key_maker_free(cache->key_maker);
    g_free(cache->environment);
    g_free(cache);
}

GChecksum *verify_cache_start_key(const VerifyCache *cache, const Problem *problem,
                                  const char *purpose)
{
    GChecksum *digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, purpose);
    digest_add_text(digest, cache->environment);
    digest_add_number(digest, problem->limits.validator_seconds);
    digest_add_number(digest, problem->limits.validator_memory_mib);
    digest_add_number(digest, problem->limits.validator_output_mib);
    return digest;
}

void verify_cache_add_tool(const VerifyCache *cache, const Tool *tool, GChecksum *key)
{
    digest_add_text(key, tool->digest);
    digest_add_number(key, tool->protocol);
    if (cache->keeps && tool->program) {
        verdict_key_add_toolchain(cache->key_maker, tool->program->language, key);
    }
}

static bool was_kept_as_passed(const char *key)
{
    g_autoptr(GVariant) known = cache_get(key, "b");
    return known && g_variant_get_boolean(known);
}

bool verify_cache_has_passed(const VerifyCache *cache, const char *key)
{
    return key && cache->recalls && was_kept_as_passed(key);
}

void verify_cache_keep_check(const VerifyCache *cache, const char *key, bool passed)
{
    if (key && cache->keeps && passed != was_kept_as_passed(key)) {
        cache_put(key, g_variant_new_boolean(passed));
    }
}

char *verify_cache_verdict_key(const VerifyCache *cache, const Problem *problem,
                               const Example *example, JobOptions options)
{
    g_autoptr(Bundle) files = gather(example->path, GATHER_TRUSTED, NULL);
    if (!files) {
        return NULL;
    }
    g_autoptr(Bundle) filled = constants_fill_bundle(problem->constants, files);
    options.files = filled;
    if (example->language) {
        options.language = languages_find(cache->languages, example->language, NULL);
        if (!options.language) {
            return NULL;
        }
    }
    g_autofree char *key = verdict_key_make(cache->key_maker, problem, options, example->entry);
    g_autofree char *shown = problem_show(problem, example->path);
    g_autofree char *place = g_canonicalize_filename(shown, NULL);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, key);
    digest_add_text(digest, cache->environment);
    /* A copy is run in its own right, so no timing is called remembered in the run that took it. */
    digest_add_text(digest, place);
    return g_strdup(g_checksum_get_string(digest));
}

Verdict *verify_cache_recall_verdict(const VerifyCache *cache, const char *key,
                                     const Problem *problem, const Example *example)
{
    g_autoptr(GVariant) known = key && cache->recalls ? cache_get(key, "s") : NULL;
    json_auto_t *record = known ? json_loads(g_variant_get_string(known, NULL), 0, NULL) : NULL;
    if (!record) {
        return NULL;
    }
    g_autofree char *name = problem_show(problem, example->path);
    g_autoptr(Verdict) verdict = verdict_decode(record, problem, name, cache->languages, NULL);
    if (!verdict) {
        return NULL;
    }
    g_autofree char *mismatch = expectation_check(example, verdict);
    if (mismatch || expectation_needs_more(example, verdict)) {
        return NULL;
    }
    verdict->is_remembered = true;
    return g_steal_pointer(&verdict);
}

void verify_cache_keep_verdict(const VerifyCache *cache, const char *key, const Verdict *verdict)
{
    if (!key || !cache->keeps) {
        return;
    }
    json_auto_t *record = verdict ? verdict_encode(verdict) : NULL;
    char *text = record ? json_dumps(record, JSON_COMPACT) : NULL;
    cache_put(key, g_variant_new_string(text ?: ""));
    free(text);
}
