#include "authoring/verify/verify_cache.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/gather.h"
#include "engine/expectation.h"
#include "language/user_table.h"
#include "problem/constants.h"
#include "report/json.h"
#include "report/json_read.h"

#include <glob.h>
#include <sys/resource.h>
#include <sys/utsname.h>

struct VerifyCache {
    const Languages *languages;
    char *environment; /* a digest of the judge, the machine and its languages */
    bool recalls;
    bool keeps;
};

static void add_content_of(GChecksum *digest, const char *path)
{
    g_autofree char *content = digest_file(path, NULL);
    digest_add_text(digest, content);
}

/* A cache may be shared over a network, or restored on another runner. */
static void add_machine(GChecksum *digest)
{
    struct utsname system = {0};
    struct rlimit stack = {0};
    g_autofree char *processors = NULL;
    uname(&system);
    getrlimit(RLIMIT_STACK, &stack);
    g_file_get_contents("/proc/cpuinfo", &processors, NULL, NULL);
    const char *model = strstr(processors ?: "", "model name") ?: "";
    g_autofree char *model_line = g_strndup(model, strcspn(model, "\n"));
    digest_add_text(digest, model_line);
    digest_add_text(digest, system.nodename);
    digest_add_text(digest, system.release);
    digest_add_number(digest, (double)stack.rlim_max);
    add_content_of(digest, "/etc/machine-id");
}

/* All of them, since which one a submission is in can depend on any, and on what is installed. */
static void add_languages(GChecksum *digest, const Languages *languages)
{
    g_autofree char *own_table = user_table_path();
    add_content_of(digest, own_table);
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        const GStrv commands[] = {language->compile, language->run, language->version};
        for (size_t each = 0; each < G_N_ELEMENTS(commands); each++) {
            const char *tool = commands[each] ? commands[each][0] : NULL;
            g_autofree char *path = tool ? box_config_find_command(tool) : NULL;
            digest_add_stamp_of(digest, path ?: "");
        }
    }
    /* These are written anew whenever a shared library, or any Debian package, changes. */
    digest_add_stamp_of(digest, "/var/lib/dpkg/status");
    digest_add_stamp_of(digest, "/etc/ld.so.cache");
}

/* pip and npm add or replace an entry of one of these folders, which changes its stamp. */
static void add_libraries(GChecksum *digest, const BoxConfig *box_config)
{
    static const char *const FOLDERS[] = {"py*/*-packages", "lib/py*/*-packages", "node_modules",
                                          "lib/node_modules"};
    for (char **root = box_config->roots; *root; root++) {
        digest_add_stamp_of(digest, *root);
        for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
            g_autofree char *pattern = g_build_filename(*root, FOLDERS[index], NULL);
            glob_t found = {0};
            glob(pattern, 0, NULL, &found);
            for (size_t each = 0; each < found.gl_pathc; each++) {
                digest_add_stamp_of(digest, found.gl_pathv[each]);
            }
            globfree(&found);
        }
    }
}

VerifyCache *verify_cache_new(const Engine *engine, bool fresh)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *box = file_beside_judge("judge-box");
    digest_add_stamp_of(digest, "/proc/self/exe");
    digest_add_stamp_of(digest, box);
    add_machine(digest);
    add_languages(digest, engine->languages);
    add_libraries(digest, engine->box_config);
    digest_add_number(digest, engine->box_config->isolation);
    digest_add_number(digest, pool_size(engine->pool));
    VerifyCache *cache = g_new(VerifyCache, 1);
    *cache = (VerifyCache){
        .languages = engine->languages,
        .environment = g_strdup(g_checksum_get_string(digest)),
        .recalls = !fresh && !engine->executor,
        .keeps = !engine->executor,
    };
    return cache;
}

void verify_cache_free(VerifyCache *cache)
{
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

/* What can decide the verdict of one of its own submissions, and is not in its hash. */
static void add_rest_of_problem(GChecksum *digest, const Problem *problem)
{
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    for (size_t index = 0; index < tools->len; index++) {
        digest_add_number(digest, ((const Tool *)tools->pdata[index])->protocol);
    }
    digest_add_number(digest, problem->limits.too_slow_margin);
    digest_add_number(digest, problem->limits.compile_seconds);
    digest_add_number(digest, problem->limits.compile_memory_mib);
    digest_add_number(digest, problem->examples_want_pypy);
    digest_add_text(digest, problem->format->name);
}

char *verify_cache_verdict_key(const VerifyCache *cache, const Problem *problem, const char *hash,
                               const Example *example, JobOptions options)
{
    g_autoptr(Bundle) files = gather(example->path, GATHER_OWN, NULL);
    if (!files) {
        return NULL;
    }
    g_autoptr(Bundle) filled = constants_fill_bundle(problem->constants, files);
    g_autofree char *shown = problem_show(problem, example->path);
    g_autofree char *place = g_canonicalize_filename(shown, NULL);
    g_autoptr(GChecksum) digest = verify_cache_start_key(cache, problem, "example's verdict");
    digest_add_text(digest, hash);
    add_rest_of_problem(digest, problem);
    /* A copy is run in its own right, so no timing is called remembered in the run that took it. */
    digest_add_text(digest, place);
    bundle_add_to_digest(filled, digest);
    digest_add_text(digest, example->language);
    digest_add_text(digest, example->entry);
    digest_add_number(digest, options.all);
    digest_add_number(digest, options.seconds);
    digest_add_number(digest, options.measure_margin);
    return g_strdup(g_checksum_get_string(digest));
}

static const TestVerdict *test_at(const Verdict *verdict, size_t index)
{
    return &g_array_index(verdict->tests, TestVerdict, index);
}

static Verdict *read_record(const VerifyCache *cache, json_t *record, const Problem *problem)
{
    /* The key vouches for the problem. The line's hash is from after a limit was derived. */
    json_object_set_new(record, "problem_hash", json_string(problem->hash));
    Verdict *verdict = json_to_verdict(record, problem, cache->languages);
    json_t *stops = json_object_get(record, "stops");
    for (size_t index = 0; verdict && index < verdict->tests->len; index++) {
        g_array_index(verdict->outcomes, Outcome, test_at(verdict, index)->test->index).stop =
            (Stop)json_integer_value(json_array_get(stops, index));
    }
    return verdict;
}

Verdict *verify_cache_recall_verdict(const VerifyCache *cache, const char *key,
                                     const Problem *problem, const Example *example)
{
    g_autoptr(GVariant) known = key && cache->recalls ? cache_get(key, "s") : NULL;
    json_auto_t *record = known ? json_loads(g_variant_get_string(known, NULL), 0, NULL) : NULL;
    g_autoptr(Verdict) verdict = record ? read_record(cache, record, problem) : NULL;
    if (!verdict) {
        return NULL;
    }
    g_autofree char *mismatch = expectation_check(example, verdict);
    if (mismatch || expectation_needs_more(example, verdict)) {
        return NULL;
    }
    g_free(verdict->submission);
    verdict->submission = problem_show(problem, example->path);
    verdict->is_remembered = true;
    return g_steal_pointer(&verdict);
}

/* The public line does not say whether a slow run was stopped, which the margins depend on. */
static char *write_record(const Verdict *verdict)
{
    json_auto_t *record = json_from_verdict(verdict);
    json_t *stops = json_array();
    for (size_t index = 0; index < verdict->tests->len; index++) {
        json_array_append_new(stops, json_integer(test_at(verdict, index)->outcome->stop));
    }
    json_object_set_new(record, "stops", stops);
    return json_dumps(record, JSON_COMPACT);
}

void verify_cache_keep_verdict(const VerifyCache *cache, const char *key, const Verdict *verdict)
{
    if (key && cache->keeps) {
        char *text = verdict ? write_record(verdict) : NULL;
        cache_put(key, g_variant_new_string(text ?: ""));
        free(text);
    }
}
