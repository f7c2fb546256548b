#include "language/address_limit.h"

#include "base/pattern.h"

#include <sys/resource.h>

/* The C library's words count only as a cause, the way perror and the runtimes give them. */
#define REFUSALS                                                                         \
    "[]:=] {0,2}[\"']?(Resource temporarily unavailable|Cannot allocate memory)|"        \
    "can't start new thread|"                                                            \
    "unable to create (new )?native thread|(failed to|[Cc]ould not) (reserve|allocate)|" \
    "insufficient memory for the Java|Fatal process (OOM|out of memory)|out of memory allocating"

/* A box raises each soft limit to the hard one. */
static rlim_t hard_limit(int resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_max;
}

guint64 address_limit_kib(void)
{
    rlim_t bytes = MIN(hard_limit(RLIMIT_AS), hard_limit(RLIMIT_DATA));
    return bytes == RLIM_INFINITY ? 0 : bytes / 1024;
}

char *address_limit_describe(void)
{
    guint64 limit_kib = address_limit_kib();
    if (limit_kib == 0) {
        return g_strdup("");
    }
    char option = hard_limit(RLIMIT_AS) <= hard_limit(RLIMIT_DATA) ? 'v' : 'd';
    return g_strdup_printf("\nThe judge runs under \"ulimit -%c %" G_GUINT64_FORMAT
                           "\"; start it without that limit.",
                           option, limit_kib);
}

bool address_limit_was_hit(const char *log)
{
    if (!log || address_limit_kib() == 0) {
        return false;
    }
    return pattern_matches(REFUSALS, 0, log);
}
