#include "problem/description/sampler.h"
#include "tests/support/described.h"

TestSuite(sampler, .timeout = 30);

enum { TESTS = 30, DRAWS = 200 };

/* The problem's tests first, and then single draws of various sizes. */
static GBytes *draw(const Description *description, unsigned seed)
{
    g_autoptr(Values) values = seed < TESTS ? sampler_test(description, seed, TESTS)
                                            : sampler_draw(description, seed, seed % 60);
    return values_print(values);
}

static void expect_all_read_back(const Description *description)
{
    for (unsigned seed = 0; seed < TESTS + DRAWS; seed++) {
        g_autoptr(GBytes) printed = draw(description, seed);
        g_autoptr(GError) error = NULL;
        g_autoptr(Values) parsed = values_parse(description, printed, &error);
        cr_assert(parsed, "seed %u: %s", seed, error->message);
        g_autoptr(GBytes) again = values_print(parsed);
        cr_assert(g_bytes_equal(printed, again), "seed %u", seed);
    }
}

Test(sampler, every_drawn_input_is_valid_and_reads_back_the_same)
{
    g_autoptr(Description) description = described_with_every_kind();
    expect_all_read_back(description);
}

Test(sampler, a_bound_with_many_digits_is_not_rounded_out_of_its_range)
{
    g_autoptr(Description) description =
        described_input("{name: a, type: double, range: [-6.283185307179586, 6.283185307179586]}");
    expect_all_read_back(description);
}

Test(sampler, the_edges_are_the_shortest_inputs_at_each_bound)
{
    g_autoptr(Description) description =
        described_input("{name: a, type: 'int[]', length: [2, 9], range: [-3, 7]}");
    g_autoptr(Values) least = sampler_edge(description, false);
    g_autoptr(Values) most = sampler_edge(description, true);
    expect_values(least, "a = [-3, -3]");
    expect_values(most, "a = [7, 7]");
}

Test(sampler, the_last_test_is_as_large_as_the_description_allows)
{
    g_autoptr(Description) description =
        described_input("{name: a, type: 'bool[][]', length: [1, 40]}");
    g_autoptr(Values) last = sampler_test(description, TESTS - 1, TESTS);
    cr_expect_eq(values_measure(last, 0).cells, 40 * 40);
}

/* If one of these changes, so do the tests of every user's problem that has such a type. */
static const struct {
    const char *entries;
    const char *digest_start;
} RELEASED[] = {
    {"{name: a, type: int, range: [-5, 1000000]}, {name: b, type: bool}", "57c20712b9e04f10"},
    {"{name: a, type: long, range: [-9223372036854775808, 9223372036854775807]}",
     "7eb9ad4d5b87b0f0"},
    {"{name: a, type: double, range: [-1.5, 1e9]}, {name: b, type: 'bool[]', length: 3}",
     "ce073cb397f7742a"},
    {"{name: a, type: string, length: [1, 300], alphabet: '()x-z'}", "340d657073731790"},
    {"{name: a, type: 'int[]', length: [0, 300], range: [-1000, 1000]}", "8321adebb810ff31"},
    {"{name: a, type: 'int[]', length: [0, 40], range: [5, 50], distinct: true}",
     "2c71cd6ab104d04a"},
    {"{name: a, type: 'long[]', length: [1, 9], range: [1, 99], sorted: true, distinct: true}",
     "9df299ea92dec700"},
    {"{name: a, type: 'double[]', length: [2, 90], range: [0.1, 0.7], sorted: true}",
     "59b14e2d45270175"},
    {"{name: a, type: 'string[]', length: [0, 20], word_length: [1, 9]}", "d1aa6fd1cac906e3"},
    {"{name: a, type: 'int[][]', length: [0, 20], range: [0, 9]}, {name: b, type: bool}",
     "dcee8fb106041980"},
    {"{name: a, type: 'string[][]', length: [1, 6], word_length: 1, alphabet: '.#'}",
     "114a57e5b9e01a03"},
};

Test(sampler, a_seed_gives_the_input_that_it_gave_in_earlier_versions)
{
    for (size_t index = 0; index < G_N_ELEMENTS(RELEASED); index++) {
        g_autoptr(Description) description = described_input(RELEASED[index].entries);
        g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
        for (unsigned seed = 0; seed < TESTS + DRAWS; seed++) {
            g_autoptr(GBytes) input = draw(description, seed);
            g_checksum_update(digest, g_bytes_get_data(input, NULL), g_bytes_get_size(input));
        }
        cr_expect(g_str_has_prefix(g_checksum_get_string(digest), RELEASED[index].digest_start),
                  "%s", RELEASED[index].entries);
    }
}
