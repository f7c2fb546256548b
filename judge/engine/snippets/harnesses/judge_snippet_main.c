/*
 * Runs one snippet, in C or C++: see snippet_run.h. The linker starts the program here, so an
 * author's main is a function like any other.
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

void judge_run_snippet(int number, int argc, char **argv);
int __wrap_main(int argc, char **argv);

static char key[64];
static int number;
static int is_over;

__attribute__((constructor(101))) static void read_request(void)
{
    FILE *request = fopen("judge_snippet", "r");
    if (!request || fscanf(request, "%63s %d", key, &number) != 2) {
        abort();
    }
    fclose(request);
    remove("judge_snippet");
}

/* It comes last, since the middle of a long standard error is not kept. */
__attribute__((destructor(101))) static void report_end(void)
{
    if (is_over) {
        fprintf(stderr, "\n%s end\n", key);
        fflush(stderr);
    }
}

int __wrap_main(int argc, char **argv)
{
    judge_run_snippet(number, argc, argv);
    is_over = 1;
    return 0;
}

#ifdef __cplusplus
}
#endif
