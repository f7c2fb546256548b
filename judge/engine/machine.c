#include "engine/machine.h"

#include "sandbox/process.h"

#include <sched.h>

#define CGROUPS "/sys/fs/cgroup"

/* A file's first number or, with a `divisor`, its first two. 0 if it has none, as for "max". */
static guint64 read_number(const char *folder, const char *name, guint64 *divisor)
{
    g_autofree char *path = g_build_filename(CGROUPS, folder, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL) || !g_ascii_isdigit(text[0])) {
        return 0;
    }
    char *rest = NULL;
    guint64 number = g_ascii_strtoull(text, &rest, 10);
    if (divisor) {
        *divisor = g_ascii_strtoull(rest, NULL, 10);
    }
    return number;
}

/* This process's folder in the version 2 hierarchy, and those above it. */
static GStrv own_cgroups(void)
{
    g_autofree char *text = NULL;
    g_autoptr(GStrvBuilder) folders = g_strv_builder_new();
    g_file_get_contents("/proc/self/cgroup", &text, NULL, NULL);
    char *own = text ? strstr(text, "0::/") : NULL;
    if (own) {
        own += strlen("0::");
        own[strcspn(own, "\n")] = '\0';
        for (char *slash = own + strlen(own); slash; slash = strrchr(own, '/')) {
            *slash = '\0';
            g_strv_builder_add(folders, own);
        }
    }
    return g_strv_builder_end(folders);
}

unsigned machine_cores(void)
{
    cpu_set_t allowed;
    bool has_affinity = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    guint64 cores = has_affinity ? (guint)CPU_COUNT(&allowed) : g_get_num_processors();
    g_auto(GStrv) folders = own_cgroups();
    for (char **folder = folders; *folder; folder++) {
        guint64 period = 0;
        guint64 quota = read_number(*folder, "cpu.max", &period);
        if (quota > 0 && period > 0) {
            cores = MIN(cores, MAX(quota / period, 1));
        }
    }
    return cores;
}

guint64 machine_free_kib(void)
{
    g_autofree char *text = NULL;
    guint64 free_kib = G_MAXUINT64;
    if (g_file_get_contents("/proc/meminfo", &text, NULL, NULL)) {
        free_kib = process_field(text, "MemAvailable:");
    }
    g_auto(GStrv) folders = own_cgroups();
    for (char **folder = folders; *folder; folder++) {
        guint64 limit = read_number(*folder, "memory.max", NULL);
        if (limit > 0) {
            free_kib = MIN(free_kib, limit / 1024);
        }
    }
    return free_kib;
}
