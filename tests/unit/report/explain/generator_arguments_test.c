#include "report/explain/generator_arguments.h"

#include <criterion/criterion.h>

TestSuite(generator_arguments, .timeout = 30);

static char *ARGUMENTS[] = {"--n=5000", "7", "0.25", "v2", "987654", NULL};
static const Recipe RECIPE = {.arguments = ARGUMENTS, .seed = "987654"};

Test(generator_arguments, the_seed_is_not_the_largest_number)
{
    cr_expect_eq(generator_arguments_largest(&RECIPE), 5000);
}

Test(generator_arguments, only_whole_numbers_above_the_cap_are_cut_down)
{
    g_auto(GStrv) capped = generator_arguments_capped(&RECIPE, 10);
    g_autofree char *joined = g_strjoinv(" ", capped);
    cr_expect_str_eq(joined, "--n=10 7 0.25 v2 987654");
}

Test(generator_arguments, a_random_variant_has_a_new_seed_and_small_numbers)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    for (int round = 0; round < 50; round++) {
        g_auto(GStrv) varied = generator_arguments_random(&RECIPE, random, 4);
        cr_assert(g_ascii_string_to_unsigned(varied[0] + strlen("--n="), 10, 1, 4, NULL, NULL));
        cr_assert(g_ascii_string_to_unsigned(varied[1], 10, 1, 4, NULL, NULL));
        cr_assert_str_neq(varied[4], RECIPE.seed);
    }
}
