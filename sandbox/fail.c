#include "fail.h"

#include "wire.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *format, ...)
{
    int cause = errno;
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (cause != 0) {
        size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, ": %s", strerror(cause));
    }
    WireMessage message = {.header.type = WIRE_FAILED, .text = text, .text_length = strlen(text)};
    if (!wire_send(WIRE_SOCKET, &message) && errno != EPIPE) {
        fprintf(stderr, "judge-box: %s (judge starts this program itself)\n", text);
    }
    exit(EXIT_FAILURE);
}

void must_succeed(bool succeeded, const char *action)
{
    if (!succeeded) {
        fail("cannot %s", action);
    }
}

long must(long result, const char *action)
{
    must_succeed(result >= 0, action);
    return result;
}
