#include "problem/description/sampler.h"
#include "report/explain/shrink.h"

#include <criterion/criterion.h>

TestSuite(shrink, .timeout = 30);

static const char EVERY_KIND[] =
    "input:\n"
    "  - {name: a, type: long, range: [-9223372036854775808, 9223372036854775807]}\n"
    "  - {name: b, type: 'int[]', length: [0, 40], range: [5, 50], distinct: true}\n"
    "  - {name: c, type: 'double[]', length: [2, 9], range: [0.1, 0.7], sorted: true}\n"
    "  - {name: d, type: 'bool[][]', length: [1, 6]}\n"
    "  - {name: e, type: string, length: [2, 30], alphabet: '()x-z'}\n"
    "  - {name: f, type: 'string[][]', length: [0, 3], word_length: [1, 4]}\n";

static Description *describe(const char *text)
{
    g_autoptr(Node) settings = node_parse("judge.yaml", text, strlen(text), NULL);
    Description *description = NULL;
    cr_assert(description_read(settings, &description, NULL));
    return description;
}

static Values *parse(const Description *description, const char *text)
{
    g_autoptr(GBytes) input = g_bytes_new_static(text, strlen(text));
    return values_parse(description, input, NULL);
}

static void expect_shown(Values *taken, const char *wanted)
{
    g_autoptr(Values) values = taken;
    g_autofree char *shown = values_show(values);
    cr_expect_str_eq(shown, wanted);
}

static ShrinkAnswer keep_any(const Values *candidate, void *description)
{
    g_autoptr(GBytes) printed = values_print(candidate);
    g_autoptr(Values) parsed = values_parse(description, printed, NULL);
    cr_assert(parsed);
    return SHRINK_KEPT;
}

Test(shrink, every_drawn_input_is_valid_and_reads_back_the_same)
{
    Description *description = describe(EVERY_KIND);
    for (guint32 seed = 0; seed < 1000; seed++) {
        g_autoptr(Values) drawn = seed < 40 ? sampler_test(description, seed, 40)
                                            : sampler_draw(description, seed, seed % 60);
        g_autoptr(GBytes) printed = values_print(drawn);
        g_autoptr(GError) error = NULL;
        g_autoptr(Values) parsed = values_parse(description, printed, &error);
        cr_assert(parsed, "seed %u: %s", seed, error->message);
        g_autoptr(GBytes) again = values_print(parsed);
        cr_assert(g_bytes_equal(printed, again));
    }
    description_free(description);
}

Test(shrink, it_stays_valid_all_the_way_down)
{
    Description *description = describe(EVERY_KIND);
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(Values) drawn = sampler_draw(description, seed, 50);
        expect_shown(shrink(drawn, keep_any, description),
                     "a = 0, b = [], c = [0.1, 0.1], d = [[false]], e = \"((\", f = []");
    }
    description_free(description);
}

static ShrinkAnswer has_steep_descent(const Values *candidate, void *context G_GNUC_UNUSED)
{
    const Value *value = values_at(candidate, 0);
    for (size_t index = 1; index < value->columns; index++) {
        if (value->cells[index - 1].number > value->cells[index].number + 100) {
            return SHRINK_KEPT;
        }
    }
    return SHRINK_LOST;
}

Test(shrink, it_finds_the_least_input_with_a_property)
{
    Description *description =
        describe("input: [{name: a, type: 'int[]', length: [1, 99], range: [0, 9999]}]");
    Values *start = parse(description, "7  3 50 777 4000 9000 8123 9001");
    expect_shown(shrink(start, has_steep_descent, NULL), "a = [101, 0]");
    g_array_unref(start);
    description_free(description);
}

Test(shrink, order_and_repeats_are_checked)
{
    Description *description = describe("input: [{name: a, type: 'int[]', length: [1, 3], "
                                        "range: [0, 9], sorted: true, distinct: true}]");
    expect_shown(parse(description, "3 1 2 9"), "a = [1, 2, 9]");
    cr_expect_null(parse(description, "3 1 9 2"));
    cr_expect_null(parse(description, "3 1 2 2"));
    cr_expect_null(parse(description, "1 1.0"));
    cr_expect_null(parse(description, "1 -"));
    description_free(description);
}
