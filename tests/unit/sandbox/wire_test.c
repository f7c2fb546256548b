#include <criterion/criterion.h>

#include "sandbox/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static int ends[2];
static char text[WIRE_MAX_TEXT + 1];
static WireMessage received = {.text = text};

static void connect_ends(void)
{
    cr_assert_eq(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends), 0);
}

TestSuite(wire, .init = connect_ends, .timeout = 30);

static void expect_failure(int error)
{
    bool succeeded = wire_receive(ends[1], &received);
    int cause = errno;
    cr_expect_not(succeeded);
    cr_expect_eq(cause, error);
    cr_expect_eq(received.fd_count, 0);
}

Test(wire, carries_header_text_and_descriptors)
{
    WireMessage sent = {
        .header = {.type = WIRE_PUT, .area = AREA_WORK},
        .text = "name and more",
        .text_length = 4,
        .fds = {ends[0], ends[0], ends[0]},
        .fd_count = 3,
    };
    memset(text, '?', 16);
    cr_assert(wire_send(ends[0], &sent));
    cr_assert(wire_receive(ends[1], &received));
    cr_expect_eq(received.header.type, WIRE_PUT);
    cr_expect_eq(received.header.area, AREA_WORK);
    cr_expect_str_eq(received.text, "name");
    cr_assert_eq(received.fd_count, 3);
    int last = received.fds[2];
    cr_expect_eq(fcntl(last, F_GETFD), FD_CLOEXEC);
    wire_close_fds(&received);
    cr_expect_eq(fcntl(last, F_GETFD), -1);
}

Test(wire, carries_the_longest_text_and_no_longer)
{
    WireMessage sent = {.text = text, .text_length = WIRE_MAX_TEXT + 1};
    cr_expect_not(wire_send(ends[0], &sent));
    sent.text_length--;
    cr_assert(wire_send(ends[0], &sent));
    cr_assert(wire_receive(ends[1], &received));
    cr_expect_eq(received.text_length, WIRE_MAX_TEXT);
}

Test(wire, refuses_a_packet_that_is_too_short_or_too_long)
{
    static const char oversized[sizeof(WireHeader) + WIRE_MAX_TEXT + 1];
    cr_assert_gt(write(ends[0], oversized, sizeof(WireHeader) - 1), 0);
    expect_failure(EBADMSG);
    cr_assert_gt(write(ends[0], oversized, sizeof oversized), 0);
    expect_failure(EBADMSG);
}

Test(wire, refuses_an_unknown_type_and_drops_its_descriptors)
{
    WireMessage sent = {.header.type = WIRE_TYPE_COUNT, .fds = {ends[0]}, .fd_count = 1};
    cr_assert(wire_send(ends[0], &sent));
    expect_failure(EBADMSG);
    close(ends[0]);
    expect_failure(EPIPE);
}

Test(wire, delivers_the_last_words_of_a_peer_that_left_a_message_unread)
{
    cr_assert(wire_send(ends[1], &(WireMessage){.header.type = WIRE_RUN}));
    cr_assert(wire_send(ends[0], &(WireMessage){.header.type = WIRE_FAILED}));
    close(ends[0]);
    cr_assert(wire_receive(ends[1], &received));
    cr_expect_eq(received.header.type, WIRE_FAILED);
    expect_failure(EPIPE);
    cr_expect_not(wire_send(ends[1], &received));
}

Test(wire, splits_only_terminated_strings_that_fit)
{
    char *strings[3];
    WireMessage message = {.text = "one\0\0three", .text_length = 11};
    cr_assert_eq(wire_split(&message, strings, 3), 3);
    cr_expect_str_eq(strings[1], "");
    cr_expect_str_eq(strings[2], "three");
    cr_expect_eq(wire_split(&message, strings, 2), -1);
    message.text_length = 10;
    cr_expect_eq(wire_split(&message, strings, 3), -1);
}
