#include "wire.h"

#include "trusted.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union {
    char bytes[CMSG_SPACE(WIRE_MAX_FDS * sizeof(int))];
    struct cmsghdr aligned;
} WireControl;

static long transfer(long call, int socket, struct msghdr *packet, int flags)
{
    long size = 0;
    /* ECONNRESET is reported once, ahead of what the peer sent before it closed. */
    do {
        size = trusted_call(call, socket, (long)packet, flags, 0);
    } while (size < 0 && (errno == EINTR || errno == ECONNRESET));
    return size;
}

bool wire_send(int socket, const WireMessage *message)
{
    if (message->text_length > WIRE_MAX_TEXT) {
        errno = E2BIG;
        return false;
    }
    struct iovec parts[] = {
        {(void *)&message->header, sizeof message->header},
        {message->text, message->text_length},
    };
    struct msghdr packet = {.msg_iov = parts, .msg_iovlen = 2};
    WireControl control = {0};
    if (message->fd_count > 0) {
        size_t size = message->fd_count * sizeof(int);
        packet.msg_control = control.bytes;
        packet.msg_controllen = CMSG_SPACE(size);
        control.aligned.cmsg_level = SOL_SOCKET;
        control.aligned.cmsg_type = SCM_RIGHTS;
        control.aligned.cmsg_len = CMSG_LEN(size);
        memcpy(CMSG_DATA(&control.aligned), message->fds, size);
    }
    return transfer(SYS_sendmsg, socket, &packet, MSG_NOSIGNAL) >= 0;
}

static void take_fds(const struct msghdr *packet, WireMessage *message)
{
    const struct cmsghdr *control = CMSG_FIRSTHDR(packet);
    if (control && control->cmsg_type == SCM_RIGHTS) {
        message->fd_count = (control->cmsg_len - CMSG_LEN(0)) / sizeof(int);
        memcpy(message->fds, CMSG_DATA(control), message->fd_count * sizeof(int));
    }
}

static bool is_call_name(const char *name)
{
    size_t length = 0;
    while (length < WIRE_CALL_NAME_BYTES - 1 && isprint((unsigned char)name[length])) {
        length++;
    }
    return name[length] == '\0';
}

static bool is_valid_header(const WireHeader *header)
{
    if (header->type != WIRE_REPORT) {
        return header->type < WIRE_TYPE_COUNT;
    }
    const RunReport *report = &header->report;
    if (report->stop > STOP_NOT_STARTED) {
        return false;
    }
    return is_call_name(report->syscall) && is_call_name(report->refused_call);
}

bool wire_receive(int socket, WireMessage *message)
{
    struct iovec parts[] = {
        {&message->header, sizeof message->header},
        {message->text, WIRE_MAX_TEXT},
    };
    WireControl control = {0};
    struct msghdr packet = {
        .msg_iov = parts,
        .msg_iovlen = 2,
        .msg_control = control.bytes,
        .msg_controllen = CMSG_LEN(WIRE_MAX_FDS * sizeof(int)),
    };
    message->fd_count = 0;
    long size = transfer(SYS_recvmsg, socket, &packet, MSG_CMSG_CLOEXEC);
    if (size < 0) {
        return false;
    }
    if (size == 0) {
        errno = EPIPE;
        return false;
    }
    take_fds(&packet, message);
    bool is_too_short = (size_t)size < sizeof message->header;
    bool is_too_long = packet.msg_flags & (MSG_TRUNC | MSG_CTRUNC);
    if (is_too_short || is_too_long || !is_valid_header(&message->header)) {
        wire_close_fds(message);
        errno = EBADMSG;
        return false;
    }
    message->text_length = size - sizeof message->header;
    message->text[message->text_length] = '\0';
    return true;
}

void wire_close_fds(WireMessage *message)
{
    while (message->fd_count > 0) {
        close(message->fds[--message->fd_count]);
    }
}

int wire_split(const WireMessage *message, char **strings, size_t capacity)
{
    size_t count = 0;
    char *end = message->text + message->text_length;
    for (char *next = message->text; next < end; next++) {
        if (count == capacity) {
            return -1;
        }
        strings[count++] = next;
        next = memchr(next, '\0', end - next);
        if (!next) {
            return -1;
        }
    }
    return (int)count;
}

/* Copies `count` strings to `list` and ends it with NULL. Returns the room after that. */
static char **copy_list(char **list, char *const *strings, size_t count)
{
    memcpy(list, strings, count * sizeof *strings);
    list[count] = NULL;
    return list + count + 1;
}

bool wire_split_run(const WireMessage *message, WireLists *lists)
{
    char *strings[WIRE_MAX_STRINGS];
    size_t arguments = message->header.run.argument_count;
    size_t variables = message->header.run.variable_count;
    int count = wire_split(message, strings, WIRE_MAX_STRINGS);
    if (count < 1 || arguments < 1 || (uint64_t)arguments + variables > (uint64_t)count) {
        return false;
    }
    lists->arguments = lists->room;
    lists->environment = copy_list(lists->arguments, strings, arguments);
    lists->harmless_calls = copy_list(lists->environment, strings + arguments, variables);
    copy_list(lists->harmless_calls, strings + arguments + variables,
              count - arguments - variables);
    return true;
}
