/*
 * Each part is one packet between the judge and a box. Its name is the number of descriptors to
 * attach and then the header's 32-bit words; in its text, line ends stand for NULs. A part named
 * "raw" is the whole packet.
 */
#include "base/file.h"
#include "box/box_process.h"
#include "box/describe_end.h"
#include "tests/fuzz/fuzz.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_SENT_FDS = WIRE_MAX_FDS + 2, MAX_SENT_BYTES = WIRE_MAX_TEXT + 1024 };

/* Packets do not affect each other, and each costs three sockets. */
enum { MAX_PACKETS = 6 };

static GByteArray *make_packet(const BundleFile *part, size_t *fd_count)
{
    GByteArray *packet = g_byte_array_new();
    char *at = part->name;
    bool is_raw = strcmp(at, "raw") == 0;
    *fd_count = g_ascii_strtoull(at, &at, 10) % (MAX_SENT_FDS + 1);
    while (!is_raw && packet->len < sizeof(WireHeader)) {
        guint32 word = g_ascii_strtoull(at, &at, 0);
        g_byte_array_append(packet, (const guint8 *)&word, sizeof word);
    }
    size_t size = MIN(g_bytes_get_size(part->content), MAX_SENT_BYTES);
    g_byte_array_append(packet, g_bytes_get_data(part->content, NULL), size);
    for (size_t index = sizeof(WireHeader); !is_raw && index < packet->len; index++) {
        packet->data[index] = packet->data[index] == '\n' ? '\0' : packet->data[index];
    }
    return packet;
}

/* A socket on which the packet waits, and whose other end is closed, so that no read can block. */
static int deliver(const BundleFile *part)
{
    int pair[2];
    g_assert_no_errno(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, pair));
    auto_fd sender = pair[1];
    auto_fd attached = file_in_memory(NULL);
    size_t fd_count = 0;
    g_autoptr(GByteArray) packet = make_packet(part, &fd_count);
    union {
        char bytes[CMSG_SPACE(MAX_SENT_FDS * sizeof(int))];
        struct cmsghdr header;
    } control = {0};
    control.header = (struct cmsghdr){CMSG_LEN(fd_count * sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
    for (size_t index = 0; index < fd_count; index++) {
        memcpy(CMSG_DATA(&control.header) + index * sizeof(int), &attached, sizeof(int));
    }
    struct msghdr message = {
        .msg_iov = &(struct iovec){packet->data, packet->len},
        .msg_iovlen = 1,
        .msg_control = control.bytes,
        .msg_controllen = fd_count > 0 ? CMSG_SPACE(fd_count * sizeof(int)) : 0,
    };
    g_assert_no_errno((int)sendmsg(sender, &message, 0));
    return pair[0];
}

static void check_strings(const WireMessage *message)
{
    static char *strings[WIRE_MAX_STRINGS];
    int count = wire_split(message, strings, WIRE_MAX_STRINGS);
    size_t length = 0;
    for (int index = 0; index < count; index++) {
        g_assert(strings[index] == message->text + length);
        length += strlen(strings[index]) + 1;
    }
    g_assert(count < 0 || length == message->text_length);
}

static void check_lists(const WireMessage *message)
{
    static WireLists lists;
    if (wire_split_run(message, &lists)) {
        g_assert(g_strv_length(lists.arguments) == message->header.run.argument_count);
        g_assert(g_strv_length(lists.environment) == message->header.run.variable_count);
        g_assert(g_strv_length(lists.harmless_calls) < WIRE_MAX_STRINGS);
    }
}

static void receive_as_box(const BundleFile *part)
{
    static char text[WIRE_MAX_TEXT + 1];
    auto_fd socket = deliver(part);
    WireMessage message = {.text = text};
    if (!wire_receive(socket, &message)) {
        g_assert(errno == EPIPE || errno == EBADMSG);
        return;
    }
    g_assert(message.header.type < WIRE_TYPE_COUNT && message.fd_count <= WIRE_MAX_FDS);
    g_assert(text[message.text_length] == '\0');
    check_strings(&message);
    check_lists(&message);
    wire_close_fds(&message);
}

static void receive_as_judge(const BundleFile *part, WireType wanted)
{
    static char text[WIRE_MAX_TEXT + 1];
    auto_fd socket = deliver(part);
    BoxProcess link = {.pid = G_MAXINT /* no process has it */, .socket = socket, .text = text};
    g_autoptr(GError) error = NULL;
    WireMessage message;
    bool received = box_process_receive(&link, wanted, 0, &message, &error);
    g_assert(received == !error);
    if (!received) {
        g_assert(!error_is_users(error));
        return;
    }
    if (wanted == WIRE_REPORT) {
        const RunReport *report = &message.header.report;
        g_assert(memchr(report->syscall, '\0', sizeof report->syscall));
        g_autofree char *end = describe_end(report, &(Limits){0});
        fuzz_check_utf8(end);
    }
    wire_close_fds(&message);
}

/* Among those that one packet can bring into use. */
static int count_open_fds(int first)
{
    int count = 0;
    for (int fd = first; fd < first + 3 + MAX_SENT_FDS; fd++) {
        count += fcntl(fd, F_GETFD) >= 0;
    }
    return count;
}

void fuzz_wire(const Parts *parts)
{
    int first_free = file_in_memory(NULL);
    close(first_free);
    int open_before = count_open_fds(first_free);
    for (size_t index = 0; index < MIN(parts->len, MAX_PACKETS); index++) {
        receive_as_box(parts->pdata[index]);
        receive_as_judge(parts->pdata[index], WIRE_READY);
        receive_as_judge(parts->pdata[index], WIRE_REPORT);
    }
    g_assert_cmpint(count_open_fds(first_free), ==, open_before);
}
