/* glibc still has gets, which its headers no longer declare. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" char *gets(char *);
#else
char *gets(char *);
#endif
