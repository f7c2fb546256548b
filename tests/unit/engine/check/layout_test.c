#include <criterion/criterion.h>

#include "base/file.h"
#include "engine/check/compare.h"

static int file_of(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return file_sealed(bytes, NULL);
}

static void expect_difference(const char *output, const char *answer, const char *wanted)
{
    CompareOptions options = {
        .absolute_tolerance = 0.01, .relative_tolerance = -1, .line_sensitive = true};
    auto_fd output_fd = file_of(output);
    auto_fd answer_fd = file_of(answer);
    g_autofree char *message = NULL;
    CompareResult result = compare_files(output_fd, answer_fd, &options, &message);
    cr_expect_eq(result, *wanted ? COMPARE_DIFFERENT : COMPARE_SAME, "%.80s", output);
    cr_expect_str_eq(message ?: "", wanted);
}

Test(layout, lines_count)
{
    expect_difference("# ## ###", "#\n##\n###\n",
                      "line 1: it goes on where a new line should begin");
    expect_difference("a\n1\n2\n", "a\n1 2\n", "line 2: it ends where it should go on");
    expect_difference("a\n\nb\n", "a\nb\n", "line 2: it is empty, and should not be");
    expect_difference("\na\n", "a\n", "line 1: it is empty, and should not be");
    expect_difference("a\nb\n", "a\n\nb\n", "line 2: expected an empty line");
}

Test(layout, what_trails_does_not)
{
    expect_difference("a \t\r\n \r\nb  \n\n\n", "a\n\nb", "");
    expect_difference("a\nb", "a  \nb \n\n", "");
}

Test(layout, without_any_in_the_answer_a_run_of_spaces_is_one)
{
    expect_difference("1   2\t3\n", "1 2 3\n", "");
    expect_difference("  1\n  2\n", "1\n2\n", "");
    expect_difference("  #\n ##\n###\n", "#\n##\n###\n",
                      "line 1: it is indented by 2, and should be by 0");
    expect_difference(" *\n", "*\n", "line 1: it is indented by 1, and should be by 0");
    expect_difference(" 1\n22\n", "1\n22\n", "line 2: it is indented by 0, and should be by 1");
}

Test(layout, with_any_in_the_answer_all_of_it_counts)
{
    expect_difference("#\n##\n", " #\n##\n", "line 1: it is indented by 0, and should be by 1");
    expect_difference("a  b\nc d\n", "a b\nc  d\n",
                      "line 1: what starts in column 4 should start in column 3");
    expect_difference("a b\n", "a\tb\n",
                      "line 1: what starts in column 3 should start in column 9");
}

Test(layout, is_what_the_eye_sees)
{
    expect_difference("é       b\n", "é\tb\n", "");
    expect_difference("1.500  x\n", "1.5  x\n", "");
    expect_difference("1.500 x\n", "1.5   x\n", "");
}

Test(layout, is_followed_past_the_end_of_a_buffer)
{
    g_autofree char *lead = g_strnfill(40000, 'x');
    g_autofree char *output = g_strconcat(lead, "\na b\n", NULL);
    g_autofree char *answer = g_strconcat(lead, "\na\nb\n", NULL);
    expect_difference(output, answer, "line 2: it goes on where a new line should begin");
}
