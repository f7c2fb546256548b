#include "fuzz.h"

#include "base/file.h"

#include <fcntl.h>
#include <stdlib.h>

static const struct {
    const char *name;
    FuzzTarget *target;
} TARGETS[] = {
    {"classroom", fuzz_classroom},
    {"cluster", fuzz_cluster},
    {"compare", fuzz_compare},
    {"feed", fuzz_feed},
    {"plan", fuzz_plan},
    {"problem", fuzz_problem},
    {"request", fuzz_request},
    {"source", fuzz_source},
    {"statement", fuzz_statement},
    {"wire", fuzz_wire},
    {"coderunner", fuzz_coderunner},
    {"converted", fuzz_converted},
};

static char *scratch;
static Languages *languages;

static void remove_scratch(void)
{
    file_remove_tree(scratch);
}

void fuzz_begin(void)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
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
