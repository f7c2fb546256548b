#include "engine/verdict_key.h"

#include "base/digest.h"
#include "base/version.h"
#include "engine/executor.h"
#include "engine/submission_language.h"
#include "language/detect.h"
#include "language/toolchain.h"

#include <glob.h>
#include <sys/resource.h>

struct VerdictKeyMaker {
    const Engine *engine;
    GMutex lock;
    GHashTable *toolchains; /* Language -> its digest */
};

/*
 * Where libraries are installed, from each folder that boxes can read. Installing one adds or
 * replaces an entry there, which changes the folder's time.
 */
static const struct {
    Syntax syntax;
    const char *pattern;
} LIBRARY_FOLDERS[] = {
    {SYNTAX_PYTHON, "py*/*-packages"},
    {SYNTAX_PYTHON, "lib/py*/*-packages"},
    {SYNTAX_JAVASCRIPT, "node_modules"},
    {SYNTAX_JAVASCRIPT, "lib/node_modules"},
};
static const char *const HEADER_FOLDERS[] = {"/usr/include", "/usr/include/*-linux-*",
                                             "/usr/local/include"};

VerdictKeyMaker *verdict_key_maker_new(const Engine *engine)
{
    VerdictKeyMaker *maker = g_new(VerdictKeyMaker, 1);
    maker->engine = engine;
    g_mutex_init(&maker->lock);
    maker->toolchains = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    return maker;
}

void verdict_key_maker_free(VerdictKeyMaker *maker)
{
    g_mutex_clear(&maker->lock);
    g_hash_table_unref(maker->toolchains);
    g_free(maker);
}

static void add_matching(GChecksum *digest, const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        struct stat status = {0};
        stat(found.gl_pathv[index], &status);
        digest_add_text(digest, found.gl_pathv[index]);
        digest_add_number(digest, (double)status.st_mtim.tv_sec);
        digest_add_number(digest, (double)status.st_mtim.tv_nsec);
    }
    globfree(&found);
}

static void add_libraries(GChecksum *digest, const BoxConfig *box_config, const Language *language)
{
    for (char **root = language->roots; root && *root; root++) {
        add_matching(digest, *root);
    }
    Syntax syntax = detect_syntax(language);
    for (size_t index = 0; index < G_N_ELEMENTS(LIBRARY_FOLDERS); index++) {
        if (LIBRARY_FOLDERS[index].syntax != syntax) {
            continue;
        }
        for (char **root = box_config->roots; *root; root++) {
            g_autofree char *pattern =
                g_build_filename(*root, LIBRARY_FOLDERS[index].pattern, NULL);
            add_matching(digest, pattern);
        }
    }
    for (size_t index = 0; syntax == SYNTAX_C && index < G_N_ELEMENTS(HEADER_FOLDERS); index++) {
        add_matching(digest, HEADER_FOLDERS[index]);
    }
}

/* No box can lift these limits of the shell that started the judge. */
static void add_hard_limits(GChecksum *digest)
{
    const int resources[] = {RLIMIT_STACK, RLIMIT_AS, RLIMIT_DATA};
    for (size_t index = 0; index < G_N_ELEMENTS(resources); index++) {
        struct rlimit limit = {0};
        getrlimit(resources[index], &limit);
        digest_add_number(digest, (double)limit.rlim_max);
    }
}

static char *digest_toolchain(const Engine *engine, const Language *language)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, language->id);
    if (engine->executor) {
        g_autofree char *remote = engine->executor->describe_toolchain(engine->executor, language);
        digest_add_text(digest, engine->executor->name);
        digest_add_text(digest, remote);
    } else {
        digest_add_text(digest, language->settings_digest);
        toolchain_add_to_digest(language, digest);
        add_libraries(digest, engine->box_config, language);
        add_hard_limits(digest);
    }
    return g_strdup(g_checksum_get_string(digest));
}

void verdict_key_add_toolchain(VerdictKeyMaker *maker, const Language *language, GChecksum *digest)
{
    /* A program with its own build and run scripts is in no language of the table. */
    if (!language || !language->settings_digest) {
        return;
    }
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&maker->lock);
    char *toolchain = g_hash_table_lookup(maker->toolchains, language);
    if (!toolchain) {
        toolchain = digest_toolchain(maker->engine, language);
        g_hash_table_insert(maker->toolchains, (void *)language, toolchain);
    }
    digest_add_text(digest, toolchain);
}

static void add_toolchains(VerdictKeyMaker *maker, const Problem *problem, JobOptions options,
                           GChecksum *digest)
{
    const Languages *languages = maker->engine->languages;
    const Language *language =
        options.language ?: submission_language_detect(problem, languages, options.files, NULL);
    verdict_key_add_toolchain(maker, language, digest);
    /* A package's own solution may be given to PyPy instead: see pypy.h. */
    if (problem->examples_want_pypy && language && strcmp(language->id, "python3") == 0) {
        verdict_key_add_toolchain(maker, languages_find(languages, "pypy3", NULL), digest);
    }
    g_autoptr(GPtrArray) tools = problem_judging_tools(problem);
    for (size_t index = 0; index < tools->len; index++) {
        const Program *program = ((const Tool *)tools->pdata[index])->program;
        verdict_key_add_toolchain(maker, program ? program->language : NULL, digest);
    }
}

char *verdict_key_make(VerdictKeyMaker *maker, const Problem *problem, JobOptions options,
                       const char *entry)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_number(digest, JUDGE_RULES_VERSION);
    digest_add_text(digest, problem->snapshot.hash);
    struct_add_to_digest(JOB_OPTIONS_FIELDS, &options, digest);
    digest_add_text(digest, entry);
    add_toolchains(maker, problem, options, digest);
    return g_strdup(g_checksum_get_string(digest));
}

bool verdict_key_maker_is_current(VerdictKeyMaker *maker)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&maker->lock);
    GHashTableIter each;
    void *language = NULL;
    void *first_seen = NULL;
    g_hash_table_iter_init(&each, maker->toolchains);
    while (g_hash_table_iter_next(&each, &language, &first_seen)) {
        g_autofree char *now = digest_toolchain(maker->engine, language);
        if (strcmp(now, first_seen) != 0) {
            return false;
        }
    }
    return true;
}
