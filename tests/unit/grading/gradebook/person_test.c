#include <criterion/criterion.h>

#include "grading/gradebook/person_directory.h"

TestSuite(person, .timeout = 30);

static PersonDirectory *class_of_six(void)
{
    const Person people[] = {{"0012345", "onepupil"},     {"login", "Élève D'Essai, Jr."},
                             {"3", "Same Name"},          {"4", "Name, Same"},
                             {"5", "Prøve van der Test"}, {"6", "学生 六"}};
    PersonDirectory *directory = person_directory_new();
    for (int at = 0; at < (int)G_N_ELEMENTS(people); at++) {
        person_directory_add(directory, people[at], at);
    }
    return directory;
}

Test(person, names_match_in_any_spelling_and_order)
{
    g_autoptr(PersonDirectory) directory = class_of_six();
    cr_expect_eq(person_directory_find(directory, NULL, "Pupil One"), 0);
    cr_expect_eq(person_directory_find(directory, "", "D’ESSAI, Eleve, Jr"), 1);
    cr_expect_eq(person_directory_find(directory, NULL, "vandertestprove"), 4);
    cr_expect_eq(person_directory_find(directory, NULL, "六学生"), 5);
    cr_expect_eq(person_directory_find(directory, NULL, "Pupil"), PERSON_UNKNOWN);
    cr_expect_eq(person_directory_find(directory, NULL, NULL), PERSON_UNKNOWN);
}

Test(person, ids_survive_a_spreadsheet)
{
    g_autoptr(PersonDirectory) directory = class_of_six();
    cr_expect_eq(person_directory_find(directory, "12345", NULL), 0);
    cr_expect_eq(person_directory_find(directory, "12345.0", NULL), 0);
    cr_expect_eq(person_directory_find(directory, "12.345,00", NULL), 0);
    cr_expect_eq(person_directory_find(directory, "LOGIN", NULL), 1);
    cr_expect_eq(person_directory_find(directory, "3.000", NULL), PERSON_UNKNOWN);
    person_directory_add(directory, (Person){"12345", ""}, 6);
    cr_expect_eq(person_directory_find(directory, "12345", NULL), 6);
    cr_expect_eq(person_directory_find(directory, "012345", NULL), PERSON_AMBIGUOUS);
}

Test(person, only_an_id_tells_namesakes_apart)
{
    g_autoptr(PersonDirectory) directory = class_of_six();
    cr_expect_eq(person_directory_find_either(directory, "Same Name"), PERSON_AMBIGUOUS);
    cr_expect_eq(person_directory_find_either(directory, "4"), 3);
    cr_expect_eq(person_directory_find(directory, "99", "Pupil One"), PERSON_UNKNOWN);
}

Test(person, one_person_may_be_added_twice)
{
    g_autoptr(PersonDirectory) directory = class_of_six();
    person_directory_add(directory, (Person){"p1", "One, Pupil"}, 0);
    cr_expect_eq(person_directory_find_either(directory, "p1"), 0);
    cr_expect_eq(person_directory_find_either(directory, "Pupil One"), 0);
}
