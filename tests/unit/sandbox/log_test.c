#include <criterion/criterion.h>

#include "sandbox/log.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { KEPT_BYTES = LOG_HEAD_BYTES + LOG_TAIL_BYTES };

static char stream[KEPT_BYTES + 100000];
static Log kept;

TestSuite(log, .timeout = 30);

static void read_stream(size_t size)
{
    for (size_t index = 0; index < size; index++) {
        stream[index] = (char)(index % 127);
    }
    int fd = memfd_create("stream", 0);
    cr_assert_eq(pwrite(fd, stream, size, 0), (ssize_t)size);
    while (log_read(&kept, fd)) {
    }
    log_finish(&kept);
    close(fd);
}

Test(log, keeps_all_that_fits)
{
    read_stream(KEPT_BYTES);
    cr_expect_eq(kept.length, KEPT_BYTES);
    cr_expect_arr_eq(kept.text, stream, KEPT_BYTES);
}

Test(log, keeps_both_ends_of_more_and_says_how_much_is_missing)
{
    const char *notice = "\n[100000 bytes left out]\n";
    read_stream(sizeof stream);
    cr_expect_eq(kept.total_bytes, sizeof stream);
    cr_assert_eq(kept.length, KEPT_BYTES + strlen(notice));
    cr_expect_arr_eq(kept.text, stream, LOG_HEAD_BYTES);
    cr_expect_arr_eq(kept.text + LOG_HEAD_BYTES, notice, strlen(notice));
    cr_expect_arr_eq(kept.text + kept.length - LOG_TAIL_BYTES,
                     stream + sizeof stream - LOG_TAIL_BYTES, LOG_TAIL_BYTES);
}
