/* An output validator that accepts anything, and gives it as its message. */
#include <stdio.h>

int main(int count, char **arguments)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/judgemessage.txt", arguments[3]);
    FILE *message = fopen(path, "w");
    for (int byte = getchar(); byte != EOF; byte = getchar()) {
        fputc(byte, message);
    }
    fclose(message);
    return 42;
}
