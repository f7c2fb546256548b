#include "engine/unit_tests/junit_archive.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/words.h"
#include "box/limits.h"
#include "box/work_area.h"

enum { BUILD_SECONDS = 60, MAX_ARCHIVE_BYTES = 128 * 1024 * 1024 };

typedef struct {
    const SuiteBuild *build;
    const Bundle *classes;
    const char *key;
} ArchiveBuild;

/* Returns the file `made` that the JVM leaves, or NULL. */
static GBytes *run_java(const ArchiveBuild *archive, char *const *arguments, const Bundle *files,
                        const char *made)
{
    const Language *language = archive->build->request.language;
    Limits limits = limits_for_tool(BUILD_SECONDS, COMPILE_MEMORY_MIB, COMPILE_LOG_MIB);
    Placeholders values = {language, .limits = &limits};
    g_auto(GStrv) java =
        command_expand((char *[]){language->run[0], "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
                                  "-XX:-UsePerfData", "-Xmx512m", "-Xlog:disable", NULL},
                       &values);
    g_auto(GStrv) command = words_concat(java, arguments);
    g_auto(GStrv) environment = command_environment(&values);
    BoxRun run = {
        .program = archive->classes,
        .program_id = archive->key,
        .command = command,
        .environment = environment,
        .harmless_calls = language->harmless_calls,
        .work_files = files,
        .keep_work = true,
        BOX_RUN_NO_STREAMS,
        .limits = limits,
    };
    g_auto(BoxResult) result = {0};
    if (!box_run(archive->build->box, &run, &result, NULL) || !box_result_exited(&result, 0)) {
        return NULL;
    }
    auto_fd fd = work_area_open(archive->build->box, made);
    return fd < 0 ? NULL : file_read_fd(fd, made, MAX_ARCHIVE_BYTES, NULL);
}

static GBytes *make_archive(const ArchiveBuild *archive, char *const *jars)
{
    g_autofree char *jar_path = g_strjoinv(":", (char **)jars);
    g_autofree char *whole_path = g_strconcat(jar_path, ":{program}", NULL);
    char *const warm_up[] = {"-XX:DumpLoadedClassList=loaded",
                             "-cp",
                             whole_path,
                             "judgeharness.WarmUp",
                             "-cp",
                             jar_path,
                             "-proc:none",
                             NULL};
    g_autoptr(Bundle) files = bundle_new();
    g_autoptr(GBytes) loaded = run_java(archive, warm_up, files, "loaded");
    if (!loaded) {
        return NULL;
    }
    bundle_put(files, "loaded", loaded);
    char *const dump[] = {"-Xshare:dump",
                          "-XX:SharedClassListFile=loaded",
                          "-XX:SharedArchiveFile=archive",
                          "-cp",
                          jar_path,
                          NULL};
    return run_java(archive, dump, files, "archive");
}

static GBytes *load_or_make(const ArchiveBuild *archive, char *const *jars)
{
    g_autoptr(GVariant) cached = cache_get(archive->key, "ay");
    if (cached) {
        return g_variant_get_data_as_bytes(cached);
    }
    GBytes *made = make_archive(archive, jars);
    if (made) {
        cache_put(archive->key, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, made, TRUE));
    }
    return made;
}

GBytes *junit_archive_get(const SuiteBuild *build, const Bundle *classes, char *const *jars,
                          const char *key)
{
    static GMutex lock;
    static GHashTable *archives;
    g_mutex_lock(&lock);
    if (!archives) {
        archives = g_hash_table_new(g_str_hash, g_str_equal);
    }
    if (!g_hash_table_contains(archives, key)) {
        ArchiveBuild archive = {build, classes, key};
        g_hash_table_insert(archives, g_strdup(key), load_or_make(&archive, jars));
    }
    GBytes *found = g_hash_table_lookup(archives, key);
    g_mutex_unlock(&lock);
    return found;
}
