#include <criterion/criterion.h>

#include "base/bundle.h"

TestSuite(bundle, .timeout = 30);

/* From names and contents in turn. */
static Bundle *bundle_of(const char *const *texts)
{
    Bundle *bundle = bundle_new();
    for (; *texts; texts += 2) {
        g_autoptr(GBytes) content = g_bytes_new(texts[1], strlen(texts[1]));
        bundle_put(bundle, texts[0], content);
    }
    return bundle;
}

static char *digest_of(const Bundle *bundle)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    bundle_add_to_digest(bundle, digest);
    return g_strdup(g_checksum_get_string(digest));
}

static bool same_digest(const Bundle *first, const Bundle *second)
{
    g_autofree char *first_digest = digest_of(first);
    g_autofree char *second_digest = digest_of(second);
    return strcmp(first_digest, second_digest) == 0;
}

Test(bundle, files_are_in_name_order_and_the_last_of_a_name_wins)
{
    g_autoptr(Bundle) bundle = bundle_of((const char *[]){"b", "1", "a", "2", "b", "333", NULL});
    cr_assert_eq(bundle->len, 2);
    cr_expect_str_eq(bundle_file(bundle, 0)->name, "a");
    cr_expect_eq(g_bytes_get_size(bundle_find(bundle, "b")->content), 3);
    cr_expect(!bundle_find(bundle, "ab") && !bundle_find(bundle, "c"));
}

Test(bundle, the_digest_follows_names_and_contents_but_not_order)
{
    g_autoptr(Bundle) bundle = bundle_of((const char *[]){"a", "bc", "d", "", NULL});
    g_autoptr(Bundle) reordered = bundle_of((const char *[]){"d", "", "a", "bc", NULL});
    g_autoptr(Bundle) shifted = bundle_of((const char *[]){"ab", "c", "d", "", NULL});
    cr_expect(same_digest(bundle, reordered));
    cr_expect_not(same_digest(bundle, shifted));
}

Test(bundle, any_name_and_content_survive_a_variant)
{
    g_autoptr(Bundle) bundle = bundle_of((const char *[]){"caf\xe9/x", "", NULL});
    g_autoptr(GBytes) binary = g_bytes_new("\0\xff\0", 3);
    bundle_put(bundle, "program", binary);
    g_autoptr(GVariant) variant = g_variant_ref_sink(bundle_to_variant(bundle));
    g_autoptr(Bundle) copy = bundle_from_variant(variant);
    cr_expect(same_digest(bundle, copy));
}
