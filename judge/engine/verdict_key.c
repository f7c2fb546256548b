#include "engine/verdict_key.h"

#include "base/digest.h"
#include "base/version.h"
#include "engine/executor.h"
#include "engine/job_options.h"
#include "language/user_table.h"

#include <glob.h>
#include <sys/resource.h>

/* Not by its inode, which differs between machines that were installed alike. */
static void add_installed(GChecksum *digest, const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) < 0) {
        return;
    }
    digest_add_text(digest, path);
    digest_add_number(digest, (double)status.st_size);
    digest_add_number(digest, (double)status.st_mtim.tv_sec);
    digest_add_number(digest, (double)status.st_mtim.tv_nsec);
}

/* All of them, since what is installed decides which one a submission is taken to be in. */
static void add_languages(GChecksum *digest, const Languages *languages)
{
    g_autofree char *table_path = user_table_path();
    g_autofree char *table = digest_file(table_path, NULL);
    digest_add_text(digest, table);
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        const GStrv commands[] = {language->compile, language->run, language->version};
        for (size_t each = 0; each < G_N_ELEMENTS(commands); each++) {
            const char *tool = commands[each] ? commands[each][0] : NULL;
            g_autofree char *path = tool ? box_config_find_command(tool) : NULL;
            digest_add_list(digest, commands[each]);
            add_installed(digest, path);
        }
    }
}

static void add_matching(GChecksum *digest, const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        add_installed(digest, found.gl_pathv[index]);
    }
    globfree(&found);
}

/* Installing a library adds or replaces an entry of one of these folders, which changes its time.
 */
static void add_libraries(GChecksum *digest, const Engine *engine)
{
    static const char *const FOLDERS[] = {"py*/*-packages", "lib/py*/*-packages", "node_modules",
                                          "lib/node_modules"};
    for (char **root = engine->box_config->roots; *root; root++) {
        for (size_t index = 0; index < G_N_ELEMENTS(FOLDERS); index++) {
            g_autofree char *pattern = g_build_filename(*root, FOLDERS[index], NULL);
            add_matching(digest, pattern);
        }
    }
    add_matching(digest, "/usr/include");
    add_matching(digest, "/usr/include/*-linux-*");
    add_matching(digest, "/usr/local/include");
    for (size_t index = 0; index < engine->languages->len; index++) {
        const Language *language = engine->languages->pdata[index];
        for (char **root = language->roots; root && *root; root++) {
            add_matching(digest, *root);
        }
    }
}

char *verdict_key_toolchains(const Engine *engine)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_number(digest, JUDGE_RULES_VERSION);
    digest_add_text(digest, engine->executor ? engine->executor->name : NULL);
    add_languages(digest, engine->languages);
    add_libraries(digest, engine);
    /* No box can lift these limits of the shell that started the judge. */
    const int resources[] = {RLIMIT_STACK, RLIMIT_AS, RLIMIT_DATA};
    for (size_t index = 0; index < G_N_ELEMENTS(resources); index++) {
        struct rlimit limit = {0};
        getrlimit(resources[index], &limit);
        digest_add_number(digest, (double)limit.rlim_max);
    }
    return g_strdup(g_checksum_get_string(digest));
}

char *verdict_key(const char *toolchains, const Problem *problem, JobOptions options,
                  const char *entry)
{
    g_autoptr(BlobSet) blobs = blob_set_new();
    g_auto(Encoder) encoder = {.blobs = blobs};
    g_autoptr(GBytes) job = json_to_bytes(struct_encode(&encoder, JOB_OPTIONS_FIELDS, &options));
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, toolchains);
    digest_add_text(digest, problem->snapshot.hash);
    digest_add_bytes(digest, job);
    digest_add_text(digest, options.language ? options.language->id : NULL);
    digest_add_text(digest, entry);
    return g_strdup(g_checksum_get_string(digest));
}
