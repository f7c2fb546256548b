#include "problem/description/sampler.h"
#include "problem/description/shrinker.h"
#include "tests/support/described.h"

TestSuite(shrinker, .timeout = 30);

static void expect_shrunk(const char *entries, const char *input, ShrinkTest *test, void *context,
                          const char *wanted)
{
    g_autoptr(Description) description = described_input(entries);
    g_autoptr(Values) values = described_values(description, input, NULL);
    shrinker_run(values, test, context);
    expect_values(values, wanted);
}

static ShrinkAnswer keep_any_that_parses(const Values *candidate, void *context G_GNUC_UNUSED)
{
    g_autoptr(GBytes) printed = values_print(candidate);
    g_autoptr(Values) parsed = values_parse(candidate->description, printed, NULL);
    cr_assert(parsed);
    return SHRINK_KEPT;
}

Test(shrinker, every_candidate_is_valid_and_the_last_is_the_simplest)
{
    g_autoptr(Description) description = described_with_every_kind();
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(Values) values = sampler_draw(description, seed, 50);
        shrinker_run(values, keep_any_that_parses, NULL);
        expect_values(values, "a = 0, b = [], c = [0.1, 0.1], d = [[false]], e = \"((\", f = []");
    }
}

static ShrinkAnswer has_steep_descent(const Values *candidate, void *context G_GNUC_UNUSED)
{
    const InputValue *array = &candidate->at[0];
    for (size_t index = 1; index < array->columns; index++) {
        if (array->items[index - 1].number > array->items[index].number + 100) {
            return SHRINK_KEPT;
        }
    }
    return SHRINK_LOST;
}

Test(shrinker, it_finds_the_least_array_with_a_property)
{
    expect_shrunk("{name: a, type: 'int[]', length: [1, 99], range: [0, 9999]}",
                  "7  3 50 777 4000 9000 8123 9001", has_steep_descent, NULL, "a = [101, 0]");
}

static ShrinkAnswer shows_text(const Values *candidate, void *text)
{
    g_autofree char *shown = values_show(candidate);
    return strstr(shown, text) ? SHRINK_KEPT : SHRINK_LOST;
}

Test(shrinker, it_removes_rows_columns_and_characters)
{
    expect_shrunk("{name: g, type: 'string[][]', length: [1, 9], word_length: [1, 9]}",
                  "3 3  ab cd ef  gh ixyj kl  mn op qr", shows_text, "xy", "g = [[\"xy\"]]");
}

static ShrinkAnswer count_and_stop(const Values *candidate G_GNUC_UNUSED, void *calls)
{
    ++*(int *)calls;
    return SHRINK_STOP;
}

Test(shrinker, a_stop_ends_the_questions_and_undoes_the_candidate)
{
    int calls = 0;
    expect_shrunk("{name: a, type: 'int[]', length: [1, 9], range: [0, 9]}", "3 7 8 9",
                  count_and_stop, &calls, "a = [7, 8, 9]");
    cr_expect_eq(calls, 1);
}
