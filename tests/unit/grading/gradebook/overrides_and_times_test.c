#include "grading/gradebook/overrides.h"
#include "grading/gradebook/submission_times.h"
#include "tests/support/saved_file.h"

#include <math.h>

TestSuite(overrides_and_times, .timeout = 30);

static const char *const problems[] = {"jump-game", "eggs", NULL};

static PersonDirectory *class_of_three(void)
{
    PersonDirectory *directory = person_directory_new();
    person_directory_add(directory, (Person){"101", "onepupil"}, 0);
    person_directory_add(directory, (Person){"102", "Same Name"}, 1);
    person_directory_add(directory, (Person){"103", "Same Name"}, 2);
    return directory;
}

static GArray *read_overrides(const char *content, GError **error)
{
    g_autoptr(PersonDirectory) directory = class_of_three();
    auto_saved path = saved_file(content);
    return overrides_read(path, directory, problems, error);
}

static GArray *read_times(const char *content, GError **error)
{
    g_autoptr(PersonDirectory) directory = class_of_three();
    g_autoptr(GTimeZone) zone = g_time_zone_new_offset(3600);
    auto_saved path = saved_file(content);
    return submission_times_read(path, directory, zone, error);
}

static void expect_refused(GArray *(*reader)(const char *, GError **), const char *content,
                           const char *words)
{
    g_autoptr(GError) error = NULL;
    cr_expect_null(reader(content, &error));
    expect_input_error(error, words);
}

static void expect_overrides(const char *content, int first_line)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) overrides = read_overrides(content, &error);
    cr_assert(overrides, "%s", error->message);
    cr_assert_eq(overrides->len, 2);
    Override first = g_array_index(overrides, Override, 0);
    Override second = g_array_index(overrides, Override, 1);
    cr_expect(first.person == 0 && first.problem == 0 && first.score == 7.5 && !first.comment);
    cr_expect_eq(first.line, first_line);
    cr_expect(second.person == 2 && second.problem == -1 && isnan(second.score));
    cr_expect_str_eq(second.comment, "- late, but good");
}

Test(overrides_and_times, overrides_are_the_same_however_they_were_saved)
{
    expect_overrides(
        OVERRIDES_HEADER ",Pupil One,jump-game,7.5,\n103,Same Name,,,\"- late, but good\"\n", 2);
    expect_overrides(
        "\ufeffMy marks\r\n ID ;Student;Problem;Score;Comment\r\n;;;;\r\n101.0;;Jump Game;7,5\r\n"
        "102;;;;\r\n;103;;;'- late, but good\r\n",
        4);
}

Test(overrides_and_times, an_absent_or_new_file_has_no_overrides)
{
    g_autoptr(PersonDirectory) directory = class_of_three();
    g_autoptr(GArray) absent = overrides_read("absent/overrides.csv", directory, problems, NULL);
    g_autoptr(GArray) blank = read_overrides("\n", NULL);
    g_autoptr(GArray) fresh = read_overrides(OVERRIDES_HEADER, NULL);
    cr_expect_eq(absent->len + blank->len + fresh->len, 0);
}

Test(overrides_and_times, a_doubtful_override_is_refused_with_its_line)
{
    const char *cases[][2] = {
        {"9,,,5,", ".csv:2: \"9\" is not a student"},
        {",Same Name,,5,", "\"Same Name\" is more than one student"},
        {",,,5,", "names nobody"},
        {"102,Pupil One,,5,", "the id is not that of \"Pupil One\""},
        {"101,,egs,5,", "no problem is called \"egs\"; write one of jump-game, eggs"},
        {"101,,,lots,", "must be a number such as 7.5, not \"lots\""},
        {"101,,,1e999,", "must be a number"},
        {"101,,,+7,5", "+7,5 could be one score"},
        {"101,,,7,5", "7,5 could be one score"},
        {"101,,,\"1,250\",", "could be thousands or a fraction"},
        {"101,,,5,\n101,,,6,", ".csv:3: line 2 already gives"},
    };
    for (size_t at = 0; at < G_N_ELEMENTS(cases); at++) {
        g_autofree char *content = g_strconcat(OVERRIDES_HEADER, cases[at][0], NULL);
        expect_refused(read_overrides, content, cases[at][1]);
    }
    expect_refused(read_overrides, "id,problme,score\n101,eggs,5\n", "did you mean \"problem\"?");
}

static void expect_first_pupil_on_first_of_march(const char *content)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) times = read_times(content, &error);
    cr_assert(times, "%s", error->message);
    cr_assert_eq(times->len, 1);
    cr_expect_eq(g_array_index(times, SubmissionTime, 0).person, 0);
    cr_expect_eq(g_array_index(times, SubmissionTime, 0).time, 1772405940);
}

Test(overrides_and_times, times_pass_over_strangers_and_those_without_one)
{
    expect_first_pupil_on_first_of_march("id,submitted\n101,2026-03-01 23:59\n9,whenever\n102,\n");
    expect_first_pupil_on_first_of_march(
        "First name,Last name,Date,Time\nPupil,One,1 Mar 2026,11:59 PM\n");
    expect_first_pupil_on_first_of_march(
        "Identifier,Last modified (submission)\nParticipant 102,-\n"
        "Participant 101,\"Sunday, 1 March 2026, 11:59 PM\"\n");
}

Test(overrides_and_times, the_whole_column_settles_day_and_month)
{
    expect_first_pupil_on_first_of_march("id;time\n101;01.03.2026 23:59\n9;27.02.2026 10:00\n");
    expect_first_pupil_on_first_of_march("id,time\n101,3/1/26 23:59\n9,2/27/26 10:00\n");
    expect_refused(read_times, "id,time\n101,3/1/26 23:59\n",
                   ".csv:2: \"3/1/26 23:59\" could have");
    expect_refused(read_times, "id,time\n101,13/1/26 9:00\n102,1/13/26 9:00\n",
                   "another order than \"13/1/26 9:00\" on line 2");
}

Test(overrides_and_times, times_need_a_clock_and_one_student)
{
    expect_refused(read_times, "id,date\n101,2026-03-01\n", "has no time of day");
    expect_refused(read_times, "name,time\nSame Name,2026-03-01 9:00\n", "more than one student");
    expect_refused(read_times, "id,name\n101,Pupil\n", "a column \"submitted\"");
}
