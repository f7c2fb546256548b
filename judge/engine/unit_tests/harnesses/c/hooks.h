/* What the judge writes into a suite's sources may call. It is read before each of them. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* Stands for code that cannot be built with the author's, and ends the test that reaches it. */
__attribute__((noreturn)) void judge_harness_missing(const char *name, const char *text);

/* Tells Unity's harness of a function of the suite. */
void judge_harness_add_function(void (*function)(void), const char *name, const char *file,
                                int line);

#ifdef __cplusplus
}
#endif

#define JUDGE_HARNESS_RUN_ANYWAY(...) ((void)0)

#define JUDGE_HARNESS_FUNCTION(function, name)                                            \
    __attribute__((constructor)) static void judge_harness_add_##function(void)           \
    {                                                                                     \
        judge_harness_add_function((void (*)(void))(function), name, __FILE__, __LINE__); \
    }                                                                                     \
    extern int judge_harness_unused
