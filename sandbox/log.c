#include "log.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { KEPT_BYTES = LOG_HEAD_BYTES + LOG_TAIL_BYTES };

bool log_read(Log *log, int fd)
{
    ssize_t size = read(fd, log->text + log->length, LOG_CHUNK_BYTES);
    if (size <= 0) {
        return false;
    }
    log->total_bytes += size;
    log->length += size;
    if (log->length > KEPT_BYTES) {
        memmove(log->text + LOG_HEAD_BYTES, log->text + log->length - LOG_TAIL_BYTES,
                LOG_TAIL_BYTES);
        log->length = KEPT_BYTES;
    }
    return true;
}

void log_finish(Log *log)
{
    if (log->total_bytes == log->length) {
        return;
    }
    char notice[64];
    size_t size = snprintf(notice, sizeof notice, "\n[%lu bytes left out]\n",
                           (unsigned long)(log->total_bytes - log->length));
    memmove(log->text + LOG_HEAD_BYTES + size, log->text + LOG_HEAD_BYTES, LOG_TAIL_BYTES);
    memcpy(log->text + LOG_HEAD_BYTES, notice, size);
    log->length += size;
}
