#include "grading/downloads/platform_file_name.h"

#include <criterion/criterion.h>

TestSuite(platform_file_name, .timeout = 30);

Test(platform_file_name, canvas_gives_the_id_the_lateness_and_the_students_own_name_for_the_file)
{
    g_auto(PlatformFileName) parsed = {0};
    cr_assert(platform_file_name_read(PLATFORM_CANVAS, "lovelaceada_LATE_101_9000_my_sum.c", false,
                                      &parsed));
    cr_expect_str_eq(parsed.name, "lovelaceada");
    cr_expect_str_eq(parsed.id, "101");
    cr_expect_str_eq(parsed.file, "my_sum.c");
    cr_expect(parsed.is_late);
}

Test(platform_file_name, moodle_names_a_folder_and_takes_feedback_under_that_name)
{
    g_auto(PlatformFileName) parsed = {0};
    cr_assert(platform_file_name_read(PLATFORM_MOODLE, "Ada Lovelace_101_assignsubmission_file",
                                      true, &parsed));
    cr_expect_str_eq(parsed.name, "Ada Lovelace");
    cr_expect_str_eq(parsed.id, "101");
    cr_expect_str_eq(parsed.feedback_prefix, "Ada Lovelace_101_assignsubmission_file_");
}

Test(platform_file_name, blackboard_gives_the_time_of_the_attempt)
{
    g_auto(PlatformFileName) parsed = {0};
    cr_assert(platform_file_name_read(
        PLATFORM_BLACKBOARD, "Lab 1_ada_attempt_2026-03-01-23-59-00_sum.c", false, &parsed));
    cr_expect_str_eq(parsed.stamp, "2026-03-01-23-59-00");
    cr_expect_str_eq(parsed.file, "sum.c");
}

Test(platform_file_name, a_plain_name_is_no_platforms)
{
    for (Platform platform = PLATFORM_NONE + 1; platform < PLATFORM_COUNT; platform++) {
        g_auto(PlatformFileName) parsed = {0};
        cr_expect_not(platform_file_name_read(platform, "ada_lovelace.c", false, &parsed));
    }
}

Test(platform_file_name, only_a_number_that_canvas_could_have_added_is_taken_off)
{
    static const char *const CASES[][2] = {
        {"sum-2.c", "sum.c"},
        {"work-1.tar.gz", "work.tar.gz"},
        {"sum-2026.c", "sum-2026.c"},
        {"part-1-sum.c", "part-1-sum.c"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        g_autofree char *original = platform_file_name_original(CASES[index][0]);
        cr_expect_str_eq(original, CASES[index][1]);
    }
}
