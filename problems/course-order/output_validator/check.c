/* Accepts any order of all the courses that keeps every rule. */
#include "validator.h"

enum { MAX_COURSES = 100000 };

int main(int argc, char **argv)
{
    static int place_of[MAX_COURSES + 1];
    FILE *input = argc >= 4 ? fopen(argv[1], "r") : NULL;
    int courses;
    int rules;
    if (!input || fscanf(input, "%d %d", &courses, &rules) != 2)
        return EXIT_FAILURE;
    if (read_number(courses) != courses)
        return reject(argv[3], "the first line must hold the number of courses");
    for (int place = 1; place <= courses; place++) {
        int course = read_number(courses);
        if (course <= 0 || place_of[course] > 0)
            return reject(argv[3], "the order must have each course once");
        place_of[course] = place;
    }
    if (read_number(courses) != EOF)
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
