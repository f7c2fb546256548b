/* What the bundled output validators share. */
#pragma once

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum { ACCEPTED = 42, REJECTED = 43 };

static inline int reject(const char *folder, const char *message)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/teammessage.txt", folder);
    FILE *file = fopen(path, "w");
    if (!file)
        return EXIT_FAILURE;
    fputs(message, file);
    fclose(file);
    return REJECTED;
}

/* The submission's next word as a number from 1 to `most`; 0 if it is none, and EOF at the end. */
static inline int read_number(int most)
{
    char first;
    if (scanf(" %c", &first) != 1)
        return EOF;
    long long number = 0;
    for (int next = (unsigned char)first; next != EOF && !isspace(next); next = getchar()) {
        number = 10 * number + (next - '0');
        if (!isdigit(next) || number > most)
            return 0;
    }
    return (int)number;
}
