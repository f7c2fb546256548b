#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static void count(FILE *input, const char *name, FILE *output)
{
    long lines = 0;
    long words = 0;
    long bytes = 0;
    bool in_word = false;
    for (int byte = getc(input); byte != EOF; byte = getc(input)) {
        lines += byte == '\n';
        words += !in_word && !isspace(byte);
        in_word = !isspace(byte);
        bytes++;
    }
    fprintf(output, "%ld %ld %ld %s\n", lines, words, bytes, name);
}

int main(int argc, char **argv)
{
    int first = argc > 1 && strcmp(argv[1], "-o") == 0 ? 3 : 1;
    if (first > argc) {
        fputs("usage: count [-o OUTPUT] [FILE...]\n", stderr);
        return 2;
    }
    FILE *output = first == 3 ? fopen(argv[2], "w") : stdout;
    int status = output ? 0 : 1;
    if (output && first == argc) {
        count(stdin, "", output);
    }
    for (int index = first; output && index < argc; index++) {
        FILE *input = fopen(argv[index], "r");
        if (input) {
            count(input, argv[index], output);
            fclose(input);
        } else {
            perror(argv[index]);
            status = 1;
        }
    }
    return status;
}
