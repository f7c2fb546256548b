#include "problem/snapshot/manifest_description.h"
#include "tests/support/described.h"
#include "tests/support/saved_file.h"

TestSuite(description, .timeout = 30);

static void expect_refused(const char *entry, const char *words)
{
    g_autofree char *text = g_strdup_printf("input: [{name: a, %s}]", entry);
    g_autoptr(Node) settings = node_parse("judge.yaml", text, strlen(text), NULL);
    g_autoptr(Description) description = NULL;
    g_autoptr(GError) error = NULL;
    cr_assert_not(description_read(settings, &description, &error), "%s", entry);
    expect_input_error(error, words);
}

static char *digest_of(const char *text)
{
    g_autoptr(Description) description = described_by(text);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    manifest_description_add_to_digest(description, digest);
    return g_strdup(g_checksum_get_string(digest));
}

Test(description, settings_without_an_input_have_none)
{
    cr_expect_null(described_by("time_limit: 1"));
}

Test(description, length_is_a_lone_strings_own_and_otherwise_the_containers)
{
    g_autoptr(Description) description =
        described_input("{name: a, type: string, length: [2, 3]},"
                        "{name: b, type: 'string[]', length: 7, word_length: [4, 5]}");
    cr_expect_eq(description_parameter(description, 0)->word_length.most, 3);
    cr_expect_eq(description_parameter(description, 1)->word_length.most, 5);
    cr_expect_eq(description_parameter(description, 1)->length.least, 7);
    cr_expect_eq(description_parameter(description, 1)->length.most, 7);
}

Test(description, an_alphabet_has_its_ranges_expanded_and_each_character_once)
{
    g_autoptr(Description) description =
        described_input("{name: a, type: string, length: 1, alphabet: 'a-cb0-1-'}");
    cr_expect_str_eq(description_parameter(description, 0)->alphabet, "abc01-");
    expect_refused("type: string, length: 1, alphabet: z-a", "ASCII characters and ranges");
    expect_refused("type: string, length: 1, alphabet: 'aé'", "ASCII characters and ranges");
}

Test(description, a_key_must_apply_to_the_type)
{
    expect_refused("type: int, length: 1", "length does not apply");
    expect_refused("type: 'bool[]', range: 1", "range does not apply");
    expect_refused("type: string, word_length: 1", "word_length does not apply");
    expect_refused("type: 'int[]', word_length: 1", "word_length does not apply");
    expect_refused("type: 'int[]', alphabet: a", "alphabet does not apply");
    expect_refused("type: 'int[][]', sorted: true", "sorted does not apply");
    expect_refused("type: 'string[]', sorted: true", "sorted does not apply");
    expect_refused("type: 'double[]', distinct: true", "distinct does not apply");
}

Test(description, bounds_must_fit_the_type)
{
    expect_refused("type: int, range: [0, 2147483648]", "to 2147483647");
    expect_refused("type: long, range: [0, 1.5]", "two whole numbers");
    expect_refused("type: long, range: [0, 0x10]", "two whole numbers");
    expect_refused("type: double, range: [0, nan]", "two numbers");
    expect_refused("type: string, length: [-1, 3]", "from 0 to");
    expect_refused("type: 'bool[][]', length: 10001", "from 0 to 10000");
    expect_refused("type: 'string[]', length: 1e6, word_length: 101", "larger than the limit");
}

Test(description, each_part_counts_in_the_digest)
{
    static const char *const TEXTS[] = {
        "input: [{name: a, type: 'int[]', length: 3, range: [0, 9]}]",
        "input: [{name: b, type: 'int[]', length: 3, range: [0, 9]}]",
        "input: [{name: a, type: 'long[]', length: 3, range: [0, 9]}]",
        "input: [{name: a, type: 'int[][]', length: 3, range: [0, 9]}]",
        "input: [{name: a, type: 'int[]', length: 4, range: [0, 9]}]",
        "input: [{name: a, type: 'int[]', length: 3, range: [1, 9]}]",
        "input: [{name: a, type: 'int[]', length: 3, range: [0, 9], sorted: true}]",
        "input: [{name: a, type: 'int[]', length: 3, range: [0, 9], distinct: true}]",
        "input: [{name: a, type: string, length: 3}]",
        "input: [{name: a, type: string, length: 4}]",
        "input: [{name: a, type: string, length: 3, alphabet: ab}]",
        "{input: [{name: a, type: bool}], output: int, function: f}",
        "{input: [{name: a, type: bool}], output: int, function: g}",
        "{input: [{name: a, type: bool}], output: long, function: f}",
    };
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(TEXTS); index++) {
        cr_expect(g_hash_table_add(seen, digest_of(TEXTS[index])), "%s", TEXTS[index]);
    }
}
