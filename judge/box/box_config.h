/* What all the boxes of one judge have in common: the kind of isolation, and what is visible. */
#pragma once

#include "base/error.h"
#include "sandbox/wire.h"

typedef struct {
    Isolation isolation;
    GStrv roots;            /* the host's files and folders that a program may read */
    char *temporary_folder; /* where boxes without namespaces keep their areas */

    /* If set, it is called before each box starts, to fill in the above: isolation_probe_later. */
    bool (*choose)(void *choose_context, GError **error);
    void *choose_context;
    GDestroyNotify free_choose_context;
} BoxConfig;

/* By Isolation, then NULL. */
extern const char *const ISOLATION_NAMES[];

/* `patterns` name the roots wanted besides the system's programs and libraries, and may use `*`. */
BoxConfig *box_config_new(char *const *patterns);
void box_config_free(BoxConfig *box_config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BoxConfig, box_config_free)

/* Fails with JUDGE_ERROR_INPUT if a program could read `path`, which is `what`. */
bool box_config_check_hidden(const BoxConfig *box_config, const char *path, const char *what,
                             GError **error);

/* The path of the system's command `name`, on a fixed PATH, or NULL. A path stands for itself. */
char *box_config_find_command(const char *name);

#define BOX_CONFIG_PATH "/usr/bin:/bin:/usr/local/bin"
