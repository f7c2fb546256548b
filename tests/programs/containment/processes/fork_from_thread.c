/* Starts a child from a second thread. */
#include "attempt.h"

#include <pthread.h>

static void *start_child(void *unused)
{
    if (fork() == 0) {
        _exit(0);
    }
    return unused;
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, start_child, NULL);
    pthread_join(thread, NULL);
    return report(wait(NULL) > 0);
}
