/* Accepts any order of all the courses that keeps every rule. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACCEPTED = 42, REJECTED = 43, MAX_COURSES = 100000 };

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

/* The output's next word as a number from 1 to `most`, or else 0. */
static int read_number(int most)
{
    char word[16];
    if (scanf("%15s", word) != 1 || word[strspn(word, "0123456789")])
        return 0;
    long long number = strtoll(word, NULL, 10);
    return number <= most ? (int)number : 0;
}

int main(int argc, char **argv)
{
    static int place_of[MAX_COURSES + 1];
    FILE *input = argc >= 4 ? fopen(argv[1], "r") : NULL;
    int courses;
    int rules;
    if (!input || fscanf(input, "%d %d %*d", &courses, &rules) != 2)
        return EXIT_FAILURE;
    if (read_number(courses) != courses)
        return reject(argv[3], "the first line must hold the number of courses");
    for (int place = 1; place <= courses; place++) {
        int course = read_number(courses);
        if (course == 0 || place_of[course] > 0)
            return reject(argv[3], "the order must have each course once");
        place_of[course] = place;
    }
    char extra;
    if (scanf(" %c", &extra) == 1)
        return reject(argv[3], "there is more output after the order");
    for (int i = 0; i < rules; i++) {
        int earlier;
        int later;
        if (fscanf(input, "%d %d", &earlier, &later) != 2)
            return EXIT_FAILURE;
        if (place_of[earlier] > place_of[later])
            return reject(argv[3], "the order breaks a rule");
    }
    return ACCEPTED;
}
