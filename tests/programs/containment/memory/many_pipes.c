/* Holds many pipes, whose buffers are not measured, by moving each to a high number. */
#include "attempt.h"

int main(void)
{
    int held = 0;
    int ends[2];
    while (held < 200 && pipe(ends) == 0 && fcntl(ends[0], F_DUPFD, 100) >= 0) {
        close(ends[0]);
        close(ends[1]);
        held++;
    }
    return report(held > 64);
}
