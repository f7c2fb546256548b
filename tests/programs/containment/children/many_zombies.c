/* Starts up to 5,000 children in turn and reaps none, to use up process ids. */
#include "attempt.h"

int main(void)
{
    for (int started = 0; started < 5000; started++) {
        pid_t child = fork();
        if (child == 0) {
            _exit(0);
        }
        if (child < 0) {
            return report(false);
        }
        waitid(P_PID, child, &(siginfo_t){0}, WEXITED | WNOWAIT);
    }
    return report(true);
}
