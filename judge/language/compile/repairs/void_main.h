/*
 * Calls a `void main` from one that returns 0. A main of another type contradicts these
 * declarations, so its status is never lost.
 */
#pragma GCC system_header

#ifdef __cplusplus
__attribute__((weak)) void judge_windows_main();
__attribute__((weak)) void judge_windows_main(int, char **);
__attribute__((weak)) void judge_windows_main(int, const char **);

__attribute__((weak)) int main(int count, char **words)
{
    void (*plain)() = judge_windows_main;
    void (*with_words)(int, char **) = judge_windows_main;
    if (plain) {
        plain();
    } else if (with_words) {
        with_words(count, words);
    } else {
        judge_windows_main(count, (const char **)words);
    }
    return 0;
}
#else
void judge_windows_main();

__attribute__((weak)) int main(int count, char **words)
{
    judge_windows_main(count, words);
    return 0;
}
#endif

#define main judge_windows_main
