#include "fuzz.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/yaml/node.h"

#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>

static const struct {
    const char *name;
    FuzzTarget *target;
} TARGETS[] = {
    {"archive", fuzz_archive},
    {"classroom", fuzz_classroom},
    {"cluster", fuzz_cluster},
    {"coderunner", fuzz_coderunner},
    {"compare", fuzz_compare},
    {"converted", fuzz_converted},
    {"course", fuzz_course},
    {"feed", fuzz_feed},
    {"plan", fuzz_plan},
    {"problem", fuzz_problem},
    {"request", fuzz_request},
    {"site", fuzz_site},
    {"source", fuzz_source},
    {"statement", fuzz_statement},
    {"submission", fuzz_submission},
    {"wire", fuzz_wire},
};

static char *scratch;
static Languages *languages;

static void remove_scratch(void)
{
    file_remove_tree(scratch);
}

/* GLib would end with SIGTRAP, after which libFuzzer does not save the input. */
static void abort_if_fatal(const char *domain, GLogLevelFlags level, const char *message,
                           void *data)
{
    g_log_default_handler(domain, level, message, data);
    if (level & G_LOG_FLAG_FATAL) {
        abort();
    }
}

void fuzz_begin(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_log_set_default_handler(abort_if_fatal, NULL);
    scratch = g_dir_make_tmp("judge-fuzz-XXXXXX", NULL);
    g_assert(scratch);
    atexit(remove_scratch);
    g_setenv("XDG_CACHE_HOME", scratch, TRUE);
    g_setenv("XDG_CONFIG_HOME", scratch, TRUE);
    g_unsetenv("JUDGE_LANGUAGES");
    languages = languages_load(NULL);
    g_assert(languages);
}

FuzzTarget *fuzz_find_target(const char *name)
{
    for (size_t index = 0; index < G_N_ELEMENTS(TARGETS); index++) {
        if (strcmp(TARGETS[index].name, name) == 0) {
            return TARGETS[index].target;
        }
    }
    g_printerr("there is no fuzz target \"%s\"; see tests/fuzz/targets\n", name);
    exit(EXIT_FAILURE);
}

void fuzz_run(FuzzTarget *target, const char *input, size_t size)
{
    g_autoptr(Parts) parts = parts_read(input, size);
    target(parts);
}

const Languages *fuzz_languages(void)
{
    return languages;
}

char *fuzz_fresh_folder(const char *name)
{
    char *folder = g_build_filename(scratch, name, NULL);
    file_remove_tree(folder);
    g_assert_no_errno(mkdir(folder, 0700));
    return folder;
}

void fuzz_empty_cache(void)
{
    g_autofree char *folder = cache_path("");
    file_remove_tree(folder);
    g_assert_true(cache_make_folder());
}

char *fuzz_write(const char *folder, const char *name, GBytes *content)
{
    char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    auto_fd fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd >= 0) {
        g_assert_true(
            file_write_all(fd, g_bytes_get_data(content, NULL), g_bytes_get_size(content)));
    }
    return path;
}

void fuzz_write_parts(const char *folder, const char *parts)
{
    g_autoptr(Parts) files = parts_read(parts, strlen(parts));
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = files->pdata[index];
        g_free(fuzz_write(folder, file->name, file->content));
    }
}

static bool names_outer_path(const Node *node)
{
    if (node->text) {
        return node->text[0] == '/' || strstr(node->text, "..");
    }
    for (size_t index = 0; index < node_length(node); index++) {
        if (names_outer_path(node_item(node, index))) {
            return true;
        }
    }
    return false;
}

bool fuzz_may_lead_out(const BundleFile *file)
{
    if (!part_name_leads_downwards(file->name) || strstr(file->name, " -> ")) {
        return true;
    }
    g_autoptr(Node) document = node_parse_map(file->name, file->content, NULL);
    return document && names_outer_path(document);
}

void fuzz_show(const char *step, const char *text)
{
    if (g_getenv("FUZZ_SHOW")) {
        g_printerr("  %s: %s\n", step, text);
    }
}

void fuzz_check_outcome(bool succeeded, const GError *error)
{
    if (succeeded) {
        g_assert_no_error(error);
    } else {
        g_assert(error && *error->message);
    }
}

void fuzz_check_users_outcome(bool succeeded, const GError *error)
{
    fuzz_check_outcome(succeeded, error);
    if (!succeeded && !error_is_users(error)) {
        g_error("bad input counts as the judge's own failure: %s", error->message);
    }
}

void fuzz_check_utf8(const char *text)
{
    g_assert(!text || g_utf8_validate(text, -1, NULL));
}
