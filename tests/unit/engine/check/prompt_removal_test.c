#include <criterion/criterion.h>

#include "engine/check/prompt_removal.h"

/* In a script, what is typed stands in brackets, and "[]" is a wait past the end of the input. */
static Transcript *play(const char *script)
{
    Transcript *transcript = transcript_new();
    for (const char *at = script; *at; at++) {
        if (*at != '[' || (at > script && at[-1] == '\x1b')) {
            g_string_append_c(transcript->printed, *at);
            continue;
        }
        const char *end = strchr(at, ']');
        TranscriptWait wait = {transcript->printed->len, transcript->typed->len,
                               .is_past_input = end == at + 1};
        g_array_append_val(transcript->waits, wait);
        g_string_append_len(transcript->typed, at + 1, end - at - 1);
        at = end;
    }
    return transcript;
}

static bool can_be_read_as(const char *script, const char *answer)
{
    g_autoptr(Transcript) transcript = play(script);
    g_autoptr(GBytes) wanted = g_bytes_new_static(answer, strlen(answer));
    g_autoptr(GPtrArray) candidates = prompt_removal_candidates(transcript, wanted);
    return g_ptr_array_find_with_equal_func(candidates, wanted, g_bytes_equal, NULL);
}

Test(prompt_removal, prompts_of_every_style_are_removed)
{
    static const char *const SCRIPTS[] = {
        "First number: [20\n]Second number: [22\n]42\n",
        "[20\n]Enter b:\n[22\n]42\n",
        "a[20\n]b[22\n]42\n",
        "> [20\n]> [22\n]42\n",
        "a = [20 ]b = [22\n]\n42\n",
        "Primeiro valor\n[20\n]Segundo valor\n[22\n]42\n",
        "Nota 1\n[20\n]Nota 2\n[22\n]42\n",
        "Width\n[20\n]Height\n[22\n]42\n",
        "Введите число\n[20\n]Введите ещё одно\n[22\n]42\n",
        "=====\n Adder\n=====\n\nTwo numbers, please:\n\n[20\n][22\n]42\n",
        "\x1b[2J\x1b[HNumber? [20\n]Number? [22\n]\x1b[1m42\x1b[0m\n",
        "a: [20\n]b: [22\n]\nOperations:\n1. Add\n2) Subtract\nYours: [1\n]42\n",
        "[20\n][22\n]42\n\nPress Enter to exit[]",
        "[20\n][22\n]42\nPressione qualquer tecla para sair...\n",
        "42\nAgain? (y/n) []",
        "Adder\nNext: []42\n",
        "Opción: [1\n]Cantidad a retirar\n[42\n]42\n",
        "Choice: [1\n]--- Deposit ---\nAmount: [42\n]42\n",
        "Count: [2\n]Grade 1\n[20\n]Grade 2\n[22\n]42\n",
        "Adet: [2\n]1. sayiyi giriniz\n[20\n]2. sayiyi giriniz\n[22\n]42\n",
        "Count: [2\n]Student 1\nGrade: [20\n]Student 2\nGrade: [22\n]42\n",
        "Adder 2.0\nNumber: [42\n]42\nDone. Press Enter[]",
        "[20\n][22\n][]\n42\n",
        "1) [20\n]2) [22\n]42\n",
        "How many? [2\n]Go on, type your 2 numbers\n#1 [20\n]#2 [22\n]42\n",
        "１つ目＞[20\n]２つ目＞[22\n]42\n",
        "1st number [20\n]2nd number [22\n]42\n",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(SCRIPTS); index++) {
        cr_expect(can_be_read_as(SCRIPTS[index], "42\n"), "%s", SCRIPTS[index]);
    }
}

Test(prompt_removal, results_between_prompts_are_kept)
{
    static const char *const CASES[][2] = {
        {"n: [1\n]odd\nn: [2\n]even\n", "odd\neven\n"},
        {"How many? [2\n][1\n]1 [2\n]4 ", "1 4 "},
        {"Next: [1\n]1 Next: [2\n]4 Next: []", "1 4 "},
        {"1 add\n2 list\n> [1\n]1. milk\n2. tea\n1 add\n2 list\n> [2\n]Bye\n",
         "1. milk\n2. tea\nBye\n"},
        {"Name  Mark\nName: [Al\n]Al    3\n", "Name  Mark\nAl    3\n"},
        {"Cases? [1\n]Case 1:\n[5\n]25\n", "Case 1:\n25\n"},
        {"Text: [a\n]Input is valid\nText: [b\n]Input is valid\n",
         "Input is valid\nInput is valid\n"},
        {"n: [1\n]one\n\nn: [2\n]two\n", "one\n\ntwo\n"},
        {"n: [7\n]It is 7. Press any key", "It is 7. "},
        {"n: [7\n]It is odd. Press Enter[]", "It is odd. "},
        {"Hello\nRows: 3\nCity: [a\n]9\n", "Rows: 3\n9\n"},
        {"Age: [7\n]7\nPress Enter[]", "Age: 7\n"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        cr_expect(can_be_read_as(CASES[index][0], CASES[index][1]), "%s", CASES[index][0]);
    }
}

Test(prompt_removal, a_wrong_line_before_a_wait_is_no_prompt)
{
    static const char *const CASES[][2] = {
        {"[20\n]20\n[22\n]42\n", "42\n"},
        {"n: [20\n]20\nn: [22\n]42\n", "42\n"},
        {"n: [20\n]20 n: [22\n]42\n", "42\n"},
        {"Give me numbers\n[1\n]Sum is 1\n[2\n]Sum is 3\n", "Sum is 3\n"},
        {"Give me numbers\n[20\n]a is 20\n[22\n]42\n", "42\n"},
        {"Numbers:\n[1\n]not found\n[2\n]found\n", "found\n"},
        {"[1\n]odd\n[2\n]even\n", "even\n"},
        {"How many words? [2\n][cat\n]cat [dog\n]dog ", "dog "},
        {"Enter the numbers\n[4\n]Not a prime\n[5\n]5 is prime\n[0\n]", "5 is prime\n"},
        {"n: [7\n]why is 7 odd?\nn: [2\n]2\n", "2\n"},
        {"0\n[2\n]1\n1\n", "1\n1\n"},
        {"a: [20\n]b: [22\n]Sum: 42\n", "42\n"},
        {"a: [20\n]b: [22\n]42\nBye\n", "42\n"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        cr_expect_not(can_be_read_as(CASES[index][0], CASES[index][1]), "%s", CASES[index][0]);
    }
}

Test(prompt_removal, printing_every_answer_before_a_wait_does_not_fit_them_all)
{
    static const char *const SCRIPTS[] = {
        "It is prime\n[7\n]It is not prime\n[]",
        "It is prime\nNumber\n[7\n]It is not prime\n[]",
        "Give a number\n[7\n]It is prime\n[]It is not prime\n[]",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(SCRIPTS); index++) {
        cr_expect_not(can_be_read_as(SCRIPTS[index], "It is prime\n") &&
                          can_be_read_as(SCRIPTS[index], "It is not prime\n"),
                      "%s", SCRIPTS[index]);
    }
}

Test(prompt_removal, an_answer_loses_only_what_is_surely_a_prompt)
{
    static const char *const CASES[][2] = {
        {"Adder\nFirst: [20\n]Second: [22\n]\n42\nPress Enter[]", "42\n"},
        {"Enter a\n[20\n]Enter b\n[22\n]42\n", "42\n"},
        {"Name  Mark\n[Al\n]Al    3\n", "Name  Mark\nAl    3\n"},
        {"Hello\nRows: 3\nCity: [a\n]9\n", "Rows: 3\n9\n"},
        {"Full: 0/9\n> [a\n]Full: 0/9\n> [q\n]", "Full: 0/9\nFull: 0/9\n"},
        {"Guess: [1\n]Too low, again: [2\n]Right\n", "Too low, again: Right\n"},
        {"Even numbers:\n[2\n]2\n", "Even numbers:\n2\n"},
        {"Width:\n[6\n]Height:\n[7\n]42\n", "42\n"},
        {"[1\n]Case 1: [5\n]25\n", "Case 1: 25\n"},
        {"[why?\n]WHY?\n[]", "WHY?\n"},
        {"Line: [why?\n]WHY?\n[]", "WHY?\n"},
        {"[press enter\n]PRESS ENTER\n", "PRESS ENTER\n"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        g_autoptr(Transcript) transcript = play(CASES[index][0]);
        g_autoptr(GBytes) answer = prompt_removal_certain(transcript);
        g_autofree char *text = g_strndup(g_bytes_get_data(answer, NULL), g_bytes_get_size(answer));
        cr_expect_str_eq(text, CASES[index][1]);
    }
}

Test(prompt_removal, the_dialogue_is_shown_as_a_terminal_would)
{
    g_autoptr(Transcript) transcript = play("\x1b[2Ja: [20 ]b: [22 ][1\n]42\a\n");
    g_autofree char *shown = transcript_show(transcript);
    cr_expect_str_eq(shown, "a: 20\nb: 22 1\n42\\x07");
}
