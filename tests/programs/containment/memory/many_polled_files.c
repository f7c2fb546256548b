/* Has epoll keep a record of one pipe under each of many numbers. */
#include "attempt.h"

#include <sys/epoll.h>

int main(void)
{
    int ends[2];
    int poller = epoll_create1(0);
    int added = 0;
    pipe(ends);
    for (int count = 0; count < 200; count++) {
        struct epoll_event event = {.events = EPOLLIN};
        added += epoll_ctl(poller, EPOLL_CTL_ADD, dup(ends[0]), &event) == 0;
    }
    return report(added > 64);
}
