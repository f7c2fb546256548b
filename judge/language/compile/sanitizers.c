#include "language/compile/sanitizers.h"

enum { TIMES_TIME = 4, TIMES_STACK = 2, TIMES_MEMORY = 4, RUNTIME_KIB = 384 * 1024 };

/* Any optimisation would move lines, and remove the very accesses that are wrong. */
char *const SANITIZE_FLAGS[] = {
    "-g1",
    "-O0",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fdebug-prefix-map={work}=.",
    "-U_FORTIFY_SOURCE",
    "-D_GLIBCXX_ASSERTIONS",
    NULL,
};

char *const SANITIZE_LEAKS[] = {"LSAN_OPTIONS=detect_leaks=1:max_leaks=4", NULL};

bool sanitizers_support(const Language *language)
{
    return language_is_c_or_cpp(language);
}

/* The stack must end before the memory does, or endless recursion is stopped without a report. */
Limits sanitizers_limits(Limits limits)
{
    limits.cpu_us *= TIMES_TIME;
    limits.wall_us *= TIMES_TIME;
    limits.stack_kib = limits.memory_kib * TIMES_STACK;
    limits.memory_kib = limits.memory_kib * TIMES_MEMORY + RUNTIME_KIB;
    return limits;
}

double sanitizers_time_factor(void)
{
    return TIMES_TIME;
}
