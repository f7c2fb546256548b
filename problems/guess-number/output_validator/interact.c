/* Replies to guesses. The test's input holds the greatest number and then the secret one. */
#include "validator.h"

enum { MAX_GUESSES = 30 };

int main(int argc, char **argv)
{
    FILE *input = argc >= 4 ? fopen(argv[1], "r") : NULL;
    int most;
    int secret;
    if (!input || fscanf(input, "%d %d", &most, &secret) != 2)
        return EXIT_FAILURE;
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%d\n", most);
    for (int made = 0; made < MAX_GUESSES; made++) {
        int guess = read_number(most);
        if (guess == EOF)
            return reject(argv[3], "it ended before it had guessed the number");
        if (guess == 0)
            return reject(argv[3], "a guess must be a number from 1 to n");
        if (guess == secret) {
            puts("correct");
            return read_number(most) == EOF ? ACCEPTED
                                            : reject(argv[3], "it went on after the right guess");
        }
        puts(secret > guess ? "higher" : "lower");
    }
    return reject(argv[3], "30 guesses did not find the number");
}
