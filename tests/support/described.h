/* Descriptions and inputs from text, for the tests of what uses them. */
#pragma once

#include <criterion/criterion.h>

#include "problem/description/description_yaml.h"
#include "problem/description/values.h"

/* `text` is a judge.yaml. */
static inline Description *described_by(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Node) settings = node_parse("judge.yaml", text, strlen(text), &error);
    cr_assert(settings, "%s", error->message);
    Description *description = NULL;
    cr_assert(description_read(settings, &description, &error), "%s", error->message);
    return description;
}

/* `entries` is what stands between the brackets of `input: [...]`. */
static inline Description *described_input(const char *entries)
{
    g_autofree char *text = g_strdup_printf("input: [%s]", entries);
    return described_by(text);
}

/* One parameter of each kind of type. */
static inline Description *described_with_every_kind(void)
{
    return described_input(
        "{name: a, type: long, range: [-9223372036854775808, 9223372036854775807]},"
        "{name: b, type: 'int[]', length: [0, 40], range: [5, 50], distinct: true},"
        "{name: c, type: 'double[]', length: [2, 9], range: [0.1, 0.7], sorted: true},"
        "{name: d, type: 'bool[][]', length: [1, 6]},"
        "{name: e, type: string, length: [2, 30], alphabet: '()x-z'},"
        "{name: f, type: 'string[][]', length: [0, 3], word_length: [1, 4]}");
}

static inline Values *described_values(const Description *description, const char *text,
                                       GError **error)
{
    g_autoptr(GBytes) input = g_bytes_new_static(text, strlen(text));
    return values_parse(description, input, error);
}

static inline void expect_values(const Values *values, const char *wanted)
{
    cr_assert(values, "wanted: %s", wanted);
    g_autofree char *shown = values_show(values);
    cr_expect_str_eq(shown, wanted, "wanted: %s\ngot: %s", wanted, shown);
}
