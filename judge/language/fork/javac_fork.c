#include "language/fork/javac_fork.h"

#include "base/file.h"

#include <stdlib.h>

FILE_EMBED(JAVAC_SERVER, "judge/language/fork/JavacServer.java");

#define SERVER_FILE FORK_PLAN_FOLDER "/JavacServer.java"
#define FORK_POINT "{program}/" FORK_PLAN_FOLDER "/fork-point"

/* The java of the same JDK, or NULL. */
static char *find_java(const char *javac)
{
    g_autofree char *real = realpath(javac, NULL);
    if (!real || !g_str_has_suffix(real, "/bin/javac")) {
        return NULL;
    }
    return g_strndup(real, strlen(real) - strlen("c"));
}

ForkPlan *javac_fork_plan(char *const *command, const char *toolchain_id)
{
    g_autofree char *java = find_java(command[0]);
    if (!java) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) server = g_strv_builder_new();
    g_autoptr(GString) arguments = g_string_new(NULL);
    g_strv_builder_add(server, java);
    for (char *const *word = command + 1; *word; word++) {
        /* javac's launcher expands a star in a class path, and reads options from an @file. */
        if (strchr(*word, '*') || **word == '@' || **word == '\0') {
            return NULL;
        }
        if (g_str_has_prefix(*word, "-J")) {
            g_strv_builder_add(server, *word + strlen("-J"));
        } else {
            g_string_append_len(arguments, *word, (gssize)strlen(*word) + 1);
        }
    }
    /* Run from its source, which is the first thing that it compiles. */
    g_strv_builder_add_many(server, "-cp", "{program}/" FORK_PLAN_FOLDER, "{program}/" SERVER_FILE,
                            FORK_POINT, "{program}", "{work}", NULL);
    ForkPlan *plan = fork_plan_new(FORK_POINT, toolchain_id);
    g_autoptr(GBytes) source = g_bytes_new_static(JAVAC_SERVER, strlen(JAVAC_SERVER));
    fork_plan_add_file(plan, SERVER_FILE, source);
    plan->command = g_strv_builder_end(server);
    plan->input = g_string_free_to_bytes(g_steal_pointer(&arguments));
    return plan;
}
