/*
 * At a Windows console, fflush(stdin) drops what is left of the line that was
 * typed. Only blanks are dropped here, since a test may put on one line what a person types on two.
 */
#pragma GCC system_header

#include <stdio.h>

/* Read later, it would undefine the macro. */
#ifdef __cplusplus
#include <cstdio>
#endif

/* Returns the stream for the real call to work on: for stdin, one that it leaves as it is. */
__attribute__((unused)) static __inline__ FILE *judge_end_line(FILE *stream)
{
    int next;
    if (stream != stdin) {
        return stream;
    }
    if (stdin->_IO_read_ptr > stdin->_IO_read_base && stdin->_IO_read_ptr[-1] != '\n') {
        do {
            next = getchar();
        } while (next == ' ' || next == '\t');
        ungetc(next == '\n' ? EOF : next, stdin);
    }
    return stderr;
}

#define fflush(stream) fflush(judge_end_line(stream))
