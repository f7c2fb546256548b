/* Read before each source of C or C++. The linker sends the program's seeding here. */
#pragma GCC system_header
#ifndef __ASSEMBLER__
#ifdef __cplusplus
extern "C" {
#endif

void __real_srand(unsigned);
void __real_srandom(unsigned);
void __real_srand48(long);

__attribute__((weak)) void __wrap_srand(unsigned ignored) { __real_srand({seed}); }
__attribute__((weak)) void __wrap_srandom(unsigned ignored) { __real_srandom({seed}); }
__attribute__((weak)) void __wrap_srand48(long ignored) { __real_srand48({seed}); }

__attribute__((constructor(101))) static void judge_fix_seed(void)
{
    __real_srand({seed});
    __real_srand48({seed});
}

#ifdef __cplusplus
}
#endif
#endif
