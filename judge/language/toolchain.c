#include "language/toolchain.h"

#include "base/cache.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/pattern.h"
#include "box/describe_end.h"
#include "box/limits.h"
#include "language/address_limit.h"
#include "language/command.h"

void toolchain_clear(Toolchain *toolchain)
{
    g_clear_pointer(&toolchain->version, g_free);
    g_clear_pointer(&toolchain->identity, g_free);
}

char *toolchain_remedy(const Language *language)
{
    if (language->install) {
        return g_strdup(language->install);
    }
    if (language->package) {
        return g_strconcat("sudo apt-get install ", language->package, NULL);
    }
    return g_strdup("install it in " BOX_CONFIG_PATH ", or give its full path");
}

/* With a `digest`, adds to it what an upgrade of any of the tools would change. */
static const char *find_missing_tool(const Language *language, GChecksum *digest)
{
    const GStrv commands[] = {language->compile, language->run, language->version};
    for (size_t index = 0; index < G_N_ELEMENTS(commands); index++) {
        const char *tool = commands[index] ? commands[index][0] : NULL;
        if (!tool || tool[0] == '{') {
            continue;
        }
        g_autofree char *path = box_config_find_command(tool);
        struct stat status;
        if (!path || stat(path, &status) < 0) {
            return tool;
        }
        if (digest) {
            digest_add_text(digest, path);
            digest_add_number(digest, status.st_ino);
            digest_add_number(digest, status.st_size);
            digest_add_number(digest, status.st_mtime);
        }
    }
    return NULL;
}

const char *toolchain_missing_tool(const Language *language)
{
    return find_missing_tool(language, NULL);
}

void toolchain_add_to_digest(const Language *language, GChecksum *digest)
{
    find_missing_tool(language, digest);
}

static char *ask_version(const Language *language, Box *box, GError **error)
{
    if (!language->version || !language->version[0]) {
        return g_strdup(language->name);
    }
    BoxRun run = {BOX_RUN_NO_STREAMS, .limits = limits_for_tool(30, 2048, 1)};
    Placeholders values = {.language = language, .limits = &run.limits};
    g_auto(GStrv) command = command_expand(language->version, &values);
    g_auto(GStrv) environment = command_environment(&values);
    run.command = command;
    run.environment = environment;
    run.harmless_calls = language->harmless_calls;
    g_auto(BoxResult) result = {0};
    if (!box_run(box, &run, &result, error)) {
        return NULL;
    }
    if (!box_result_exited(&result, 0)) {
        g_autofree char *end = describe_end(&result.report, &run.limits);
        g_autofree char *limit = address_limit_describe();
        error_system(error,
                     "%s does not work in the sandbox: %s %s. If it needs files outside /usr/bin "
                     "and /usr/lib, name them under \"roots\" in languages.yaml%s\n%s",
                     language->name, command[0], end, limit, result.log);
        return NULL;
    }
    g_autoptr(Pattern) pattern = pattern_compile("\\d+(\\.\\d+)+", 0, NULL);
    g_autoptr(PatternMatch) match = pattern_find(pattern, result.log, -1);
    g_autofree char *number = match ? pattern_match_group(match, 0) : NULL;
    g_autofree char *tool = g_path_get_basename(command[0]);
    return g_strjoin(" ", tool, number, NULL);
}

bool toolchain_identify(const Language *language, Box *box, Toolchain *toolchain, GError **error)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, "toolchain");
    digest_add_list(digest, language->version);
    digest_add_list(digest, language->roots);
    digest_add_text(digest, language->name);
    const char *missing = find_missing_tool(language, digest);
    if (missing) {
        g_autofree char *remedy = toolchain_remedy(language);
        return error_input(error, "%s is not installed: there is no %s; fix: %s", language->name,
                           missing, remedy);
    }
    toolchain->identity = g_strdup(g_checksum_get_string(digest));
    g_autoptr(GVariant) known = cache_get(toolchain->identity, "s");
    if (known) {
        toolchain->version = g_variant_dup_string(known, NULL);
        return true;
    }
    toolchain->version = ask_version(language, box, error);
    if (!toolchain->version) {
        return false;
    }
    cache_put(toolchain->identity, g_variant_new_string(toolchain->version));
    return true;
}
