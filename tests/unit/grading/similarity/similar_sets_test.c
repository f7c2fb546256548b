#include "grading/similarity/similar_sets.h"

#include <criterion/criterion.h>

enum { SUBMISSIONS = 20 };

/* For each pair, its set's number, and a star if it is shown. */
static void expect_places(const SimilarPair *pairs, size_t count, const char *expected)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(SimilarPair));
    g_array_append_vals(list, pairs, count);
    g_autoptr(GArray) places = similar_sets_place_pairs(list, SUBMISSIONS);
    g_autoptr(GString) text = g_string_new("");
    for (size_t index = 0; index < places->len; index++) {
        PairPlace place = g_array_index(places, PairPlace, index);
        g_string_append_printf(text, " %zu%s", place.set, place.is_shown ? "*" : "");
    }
    cr_expect_str_eq(g_strchug(text->str), expected);
}

Test(sets, a_later_pair_makes_one_set_of_two_and_a_small_set_is_shown_whole)
{
    const SimilarPair pairs[] = {{0, 1, 1}, {8, 9, 0.9}, {2, 3, 0.8}, {1, 2, 0.5}, {0, 3, 0.3}};
    expect_places(pairs, G_N_ELEMENTS(pairs), "1* 2* 1* 1* 1*");
}

Test(sets, a_large_set_shows_only_the_pairs_that_link_it)
{
    const SimilarPair pairs[] = {{0, 1, 1},   {1, 2, 1},   {2, 3, 0.9}, {0, 2, 0.9},
                                 {4, 5, 0.8}, {3, 4, 0.7}, {0, 5, 0.6}};
    expect_places(pairs, G_N_ELEMENTS(pairs), "1* 1* 1* 1 1* 1* 1");
}

Test(sets, a_distant_pair_puts_nobody_in_a_set_and_only_the_first_are_shown)
{
    const SimilarPair pairs[] = {{0, 1, 1}, {1, 2, 0.29}, {3, 4, 0.2}, {5, 6, 0.1}};
    expect_places(pairs, G_N_ELEMENTS(pairs), "1* 0* 0* 0");
}
