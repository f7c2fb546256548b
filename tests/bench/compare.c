/*
 * Usage: compare OUTPUT ANSWER [FLAG...]. The judge's comparison alone, with the Kattis flags.
 * Prints its peak memory in KiB if the files match, and fails with the message if not.
 */
#include "engine/check/compare.h"

#include <err.h>
#include <fcntl.h>
#include <stdio.h>

static int open_or_exit(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        err(2, "%s", path);
    }
    return fd;
}

/* getrusage would include the peak of the process that started this one. */
static long peak_kib(void)
{
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    const char *line = status ? strstr(status, "VmHWM:") : NULL;
    if (!line) {
        errx(2, "/proc/self/status gives no peak memory");
    }
    return strtol(line + strlen("VmHWM:"), NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        errx(2, "usage: compare OUTPUT ANSWER [FLAG...]");
    }
    CompareOptions options;
    g_autoptr(GError) error = NULL;
    if (!compare_options_parse(&options, (const char *const *)argv + 3, &error)) {
        errx(2, "%s", error->message);
    }
    g_autofree char *message = NULL;
    if (compare_files(open_or_exit(argv[1]), open_or_exit(argv[2]), &options, &message) !=
        COMPARE_SAME) {
        errx(1, "%s", message);
    }
    printf("%ld\n", peak_kib());
    return 0;
}
