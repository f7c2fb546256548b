/*
 * What Visual Studio, Dev-C++ and Code::Blocks have beyond the standard library. A program's NAME
 * or _NAME becomes judge_windows_NAME only if the compiler has missed it, so a program keeps its
 * own. This must compile as C89 and as C++98, and includes no header that it can do without.
 */
#pragma once
#pragma GCC system_header

#include "formats.h"

#include <stdarg.h>

#define JUDGE_FUNCTION __attribute__((unused)) static __inline__

#define judge_windows_int64 long long
#define judge_windows_countof(array) (sizeof(array) / sizeof((array)[0]))
typedef int judge_windows_errno_t;
typedef size_t judge_windows_rsize_t;

/* The keyboard */

/*
 * A line of one character is one key. A longer line is its keys and then Enter. After the end of
 * the input come Enter and Esc in turn, so that a loop which waits for either ends.
 *
 * A call whose value is not used is a pause, and must take no input: `pure` has the compiler leave
 * it out. The argument, which differs each time, keeps it from merging the others.
 */
__attribute__((weak, pure, nothrow, noinline)) int judge_read_key(unsigned call)
{
    static int in_line, keys_past_end;
    int key = getchar();
    while (key == '\n' && !in_line) {
        key = getchar();
    }
    if (key == EOF) {
        return keys_past_end++ % 2 ? 27 : '\r';
    }
    if (key == '\n') {
        in_line = 0;
        return '\r';
    }
    if (!in_line) {
        int next = getchar();
        in_line = next != '\n';
        ungetc(in_line ? next : EOF, stdin);
    }
    return key;
}

__attribute__((weak, noinline)) unsigned judge_count_call(void)
{
    static unsigned calls;
    return calls++;
}

#define judge_windows_getch() judge_read_key(judge_count_call())
#define judge_windows_getche judge_windows_getch

/* No and yes in turn, which ends both a wait for a key and a loop that throws keys away. */
JUDGE_FUNCTION int judge_windows_kbhit(void)
{
    static int calls;
    return calls++ % 2;
}

/* The console, of which a test sees nothing, and delays, which would only use up its time */

typedef void *judge_windows_HANDLE;
typedef int judge_windows_BOOL;
typedef unsigned short judge_windows_WORD;
typedef unsigned judge_windows_DWORD;
typedef unsigned judge_windows_UINT;
typedef struct {
    short X, Y;
} judge_windows_COORD;

enum {
    judge_windows_FALSE = 0,
    judge_windows_TRUE = 1,
    judge_windows_CP_UTF8 = 65001,
    judge_windows_STD_OUTPUT_HANDLE = -11,
    judge_windows_FOREGROUND_BLUE = 1,
    judge_windows_FOREGROUND_GREEN = 2,
    judge_windows_FOREGROUND_RED = 4,
    judge_windows_FOREGROUND_INTENSITY = 8
};

JUDGE_FUNCTION int judge_ignore(int unused, ...)
{
    return 1;
}

JUDGE_FUNCTION judge_windows_HANDLE judge_windows_GetStdHandle(int which)
{
    return stdout;
}

#define judge_windows_clrscr() judge_ignore(0)
#define judge_windows_gotoxy(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_textcolor(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_Sleep(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_Beep(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_SetConsoleCP(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_SetConsoleOutputCP(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_SetConsoleTitle(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_SetConsoleTitleA(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_SetConsoleTextAttribute(...) judge_ignore(0, __VA_ARGS__)
#define judge_windows_SetConsoleCursorPosition(...) judge_ignore(0, __VA_ARGS__)

/* Reading */

/* Takes the pointers that `format` fills, without the size that follows each for text. */
JUDGE_FUNCTION void judge_take_targets(const char *format, va_list arguments, void **targets,
                                       int room)
{
    const char *at = format;
    int count = 0;
    while (at && (at = __builtin_strchr(at, '%'))) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + __builtin_strspn(at + 1, "*0123456789hlLjzt");
        if (is_stored && count == room) {
            fputs("scanf_s was given too many values to read in one call\n", stderr);
            __builtin_abort();
        }
        if (is_stored) {
            targets[count++] = va_arg(arguments, void *);
        }
        if (is_stored && (*at == 's' || *at == 'c' || *at == '[')) {
            (void)va_arg(arguments, unsigned);
        }
        if (*at == '[') {
            at += at[1] == '^' ? 2 : 1;
            at = *at ? __builtin_strchr(at + 1, ']') : NULL;
        } else if (*at) {
            at++;
        }
    }
}

#define JUDGE_FOUR(list, at) list[at], list[at + 1], list[at + 2], list[at + 3]
#define JUDGE_SIXTEEN(list, at)                                               \
    JUDGE_FOUR(list, at), JUDGE_FOUR(list, at + 4), JUDGE_FOUR(list, at + 8), \
        JUDGE_FOUR(list, at + 12)

/* From `text`, or without it from `stream`. */
JUDGE_FUNCTION int judge_scan(FILE *stream, const char *text, const char *given, ...)
{
    const char *format = judge_format(given);
    void *targets[32] = {0};
    va_list arguments;
    va_start(arguments, given);
    judge_take_targets(format, arguments, targets, 32);
    va_end(arguments);
    if (text) {
        return sscanf(text, format, JUDGE_SIXTEEN(targets, 0), JUDGE_SIXTEEN(targets, 16));
    }
    return fscanf(stream, format, JUDGE_SIXTEEN(targets, 0), JUDGE_SIXTEEN(targets, 16));
}

#define judge_windows_scanf_s(...) judge_scan(stdin, NULL, __VA_ARGS__)
#define judge_windows_fscanf_s(stream, ...) judge_scan(stream, NULL, __VA_ARGS__)
#define judge_windows_sscanf_s(text, ...) judge_scan(NULL, text, __VA_ARGS__)

JUDGE_FUNCTION char *judge_windows_gets_s(char *line, size_t size)
{
    size_t length = 0;
    int next = getchar();
    if (next == EOF) {
        return NULL;
    }
    for (; next != EOF && next != '\n'; next = getchar()) {
        if (length + 1 >= size) {
            fputs("gets_s: the line does not fit its buffer\n", stderr);
            __builtin_abort();
        }
        line[length++] = (char)next;
    }
    line[length] = '\0';
    return line;
}

JUDGE_FUNCTION int judge_windows_fopen_s(FILE **stream, const char *name, const char *mode)
{
    *stream = fopen(name, mode);
    return *stream ? 0 : 2;
}

JUDGE_FUNCTION int judge_windows_freopen_s(FILE **stream, const char *name, const char *mode,
                                           FILE *old)
{
    *stream = freopen(name, mode, old);
    return *stream ? 0 : 2;
}

/* Printing */

#define judge_windows_printf_s printf
#define judge_windows_fprintf_s fprintf
#define judge_windows_cprintf printf
#define judge_windows_putch putchar

#define JUDGE_PRINT_INTO(text, size, format)                                   \
    int length;                                                                \
    va_list arguments;                                                         \
    va_start(arguments, format);                                               \
    length = __builtin_vsnprintf(text, size, judge_format(format), arguments); \
    va_end(arguments);                                                         \
    return length

JUDGE_FUNCTION int judge_windows_sprintf_s(char *text, size_t size, const char *format, ...)
{
    JUDGE_PRINT_INTO(text, size, format);
}

/* Text */

#define judge_windows_stricmp __builtin_strcasecmp
#define judge_windows_strcmpi __builtin_strcasecmp
#define judge_windows_strnicmp __builtin_strncasecmp
#define judge_windows_strdup __builtin_strdup
#define judge_windows_strnlen_s __builtin_strnlen
#define judge_windows_TRUNCATE ((size_t)-1)

/* As in Visual Studio, text that does not fit ends the program, unless `count` is _TRUNCATE. */
JUDGE_FUNCTION int judge_windows_strncpy_s(char *target, size_t size, const char *text,
                                           size_t count)
{
    size_t length = __builtin_strnlen(text, count == judge_windows_TRUNCATE ? size - 1 : count);
    if (length >= size) {
        fputs("the text does not fit its buffer\n", stderr);
        __builtin_abort();
    }
    __builtin_memmove(target, text, length);
    target[length] = '\0';
    return 0;
}

JUDGE_FUNCTION int judge_windows_strcpy_s(char *target, size_t size, const char *text)
{
    return judge_windows_strncpy_s(target, size, text, size);
}

JUDGE_FUNCTION int judge_windows_strcat_s(char *target, size_t size, const char *text)
{
    size_t used = __builtin_strnlen(target, size);
    return judge_windows_strcpy_s(target + used, size - used, text);
}

JUDGE_FUNCTION char *judge_windows_strtok_s(char *text, const char *separators, char **rest)
{
    char *word = text ? text : *rest;
    word += __builtin_strspn(word, separators);
    *rest = word + __builtin_strcspn(word, separators);
    if (**rest) {
        *(*rest)++ = '\0';
    }
    return *word ? word : NULL;
}

JUDGE_FUNCTION char *judge_windows_strrev(char *text)
{
    size_t length = __builtin_strlen(text), index;
    for (index = 0; index < length / 2; index++) {
        char first = text[index];
        text[index] = text[length - 1 - index];
        text[length - 1 - index] = first;
    }
    return text;
}

JUDGE_FUNCTION char *judge_windows_strupr(char *text)
{
    char *at;
    for (at = text; *at; at++) {
        *at = (char)__builtin_toupper((unsigned char)*at);
    }
    return text;
}

JUDGE_FUNCTION char *judge_windows_strlwr(char *text)
{
    char *at;
    for (at = text; *at; at++) {
        *at = (char)__builtin_tolower((unsigned char)*at);
    }
    return text;
}

/* Only base 10 has a sign. Other bases show a negative number's 32 bits. */
JUDGE_FUNCTION char *judge_windows_itoa(int value, char *text, int base)
{
    int has_sign = value < 0 && base == 10;
    unsigned rest = has_sign ? 0u - (unsigned)value : (unsigned)value;
    char *at = text;
    do {
        *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
        rest /= (unsigned)base;
    } while (rest > 0);
    if (has_sign) {
        *at++ = '-';
    }
    *at = '\0';
    return judge_windows_strrev(text);
}

/* On Windows a long has 32 bits. */
#define judge_windows_ltoa judge_windows_itoa

JUDGE_FUNCTION int judge_windows_itoa_s(int value, char *text, size_t size, int base)
{
    char digits[34];
    return judge_windows_strcpy_s(text, size, judge_windows_itoa(value, digits, base));
}

/* In C++, the size of an array may be left out. */
#ifdef __cplusplus
template <size_t size> char *judge_windows_gets_s(char (&line)[size])
{
    return judge_windows_gets_s(line, size);
}

template <size_t size> int judge_windows_sprintf_s(char (&text)[size], const char *format, ...)
{
    JUDGE_PRINT_INTO(text, size, format);
}

template <size_t size>
int judge_windows_strncpy_s(char (&target)[size], const char *text, size_t count)
{
    return judge_windows_strncpy_s(target, size, text, count);
}

template <size_t size> int judge_windows_strcpy_s(char (&target)[size], const char *text)
{
    return judge_windows_strcpy_s(target, size, text);
}

template <size_t size> int judge_windows_strcat_s(char (&target)[size], const char *text)
{
    return judge_windows_strcat_s(target, size, text);
}

template <size_t size> int judge_windows_itoa_s(int value, char (&text)[size], int base)
{
    return judge_windows_itoa_s(value, text, size, base);
}
#endif
