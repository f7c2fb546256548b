/* Replies to guesses. The test's input holds the greatest number and then the secret one. */
#include <stdio.h>
#include <stdlib.h>

enum { ACCEPTED = 42, REJECTED = 43, MAX_GUESSES = 30 };

static int reject(const char *folder, const char *message)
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

int main(int argc, char **argv)
{
    FILE *input = argc >= 4 ? fopen(argv[1], "r") : NULL;
    int most;
    int secret;
    if (!input || fscanf(input, "%d %d", &most, &secret) != 2)
        return EXIT_FAILURE;
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%d\n", most);
    char word[16];
    for (int made = 0; made < MAX_GUESSES; made++) {
        if (scanf("%15s", word) != 1)
            return reject(argv[3], "it ended before it had guessed the number");
        char *rest = NULL;
        long long guess = strtoll(word, &rest, 10);
        if (*rest || guess < 1 || guess > most)
            return reject(argv[3], "a guess must be a number from 1 to n");
        if (guess == secret) {
            puts("correct");
            return scanf("%15s", word) == 1 ? reject(argv[3], "it went on after the right guess")
                                            : ACCEPTED;
        }
        puts(secret > guess ? "higher" : "lower");
    }
    return reject(argv[3], "30 guesses did not find the number");
}
