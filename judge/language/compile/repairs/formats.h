/* Microsoft's %I64d is glibc's %lld. glibc would take it for an int, 64 columns wide. */
#pragma once
#pragma GCC system_header

#include <stdio.h>

/* The result lasts until the thread's next call. */
__attribute__((unused)) static __inline__ const char *judge_format(const char *format)
{
    static __thread char *copy;
    char *at;
    if (!__builtin_strstr(format, "I64")) {
        return format;
    }
    __builtin_free(copy);
    copy = __builtin_strdup(format);
    for (at = copy; (at = __builtin_strchr(at, '%')); at += *at != '\0') {
        at += 1 + __builtin_strspn(at + 1, "-+ #*.0123456789");
        if (__builtin_strncmp(at, "I64", 3) == 0) {
            __builtin_memmove(at + 2, at + 3, __builtin_strlen(at + 3) + 1);
            at[0] = at[1] = 'l';
        }
    }
    return copy;
}
