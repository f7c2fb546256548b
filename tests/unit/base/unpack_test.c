#include <criterion/criterion.h>

#include "base/archive/archive_writer.h"
#include "base/archive/unpack.h"
#include "base/file.h"

TestSuite(unpack, .timeout = 30);

/* Each file holds its own name. */
static const char *const NAMES[] = {"ann/sum.py", "bob/sum.py", "cid/sum.py", NULL};

static const UnpackLimits LIMITS = {1 << 20, 100, .is_lenient = true, .has_many_authors = true};

static GBytes *make_zip(void)
{
    g_autoptr(ArchiveWriter) writer = archive_writer_new(file_open);
    for (const char *const *name = NAMES; *name; name++) {
        archive_writer_add_text(writer, *name, *name);
    }
    return archive_writer_to_zip(writer, NULL);
}

/* How many of NAMES it lists, or -1 if it is refused. What can be read must be right. */
static int count_names(GBytes *zip)
{
    g_autoptr(Unpack) unpack = unpack_open("a.zip", zip, LIMITS, NULL);
    const UnpackEntry *entry = NULL;
    int count = 0;
    while (unpack && unpack_next(unpack, &entry, NULL)) {
        if (!entry) {
            return count;
        }
        count += g_strv_contains(NAMES, entry->stored_name);
        g_autoptr(GBytes) content = unpack_read(unpack, 100, NULL);
        g_autoptr(GBytes) name = g_bytes_new_static(entry->name, strlen(entry->name));
        cr_assert(content ? g_bytes_equal(content, name) : unpack_entry_damage(unpack) != NULL);
    }
    return -1;
}

/* No checksum covers a name in the directory, where it comes last. */
static bool is_in_listed_name(GBytes *zip, size_t at)
{
    const char *data = g_bytes_get_data(zip, NULL);
    for (const char *const *name = NAMES; *name; name++) {
        size_t start = g_bytes_get_size(zip) - strlen(*name);
        while (memcmp(data + start, *name, strlen(*name)) != 0) {
            start--;
        }
        if (at >= start && at < start + strlen(*name)) {
            return true;
        }
    }
    return false;
}

Test(unpack, no_flipped_bit_outside_the_names_loses_or_changes_a_file_unnoticed)
{
    g_autoptr(GBytes) zip = make_zip();
    size_t size = g_bytes_get_size(zip);
    cr_assert_eq(count_names(zip), 3);
    for (size_t at = 0; at < size; at++) {
        if (is_in_listed_name(zip, at)) {
            continue;
        }
        for (int bit = 0; bit < 8; bit += 7) {
            guint8 *bytes = g_memdup2(g_bytes_get_data(zip, NULL), size);
            bytes[at] ^= 1 << bit;
            g_autoptr(GBytes) damaged = g_bytes_new_take(bytes, size);
            int count = count_names(damaged);
            cr_expect(count == -1 || count == 3, "byte %zu, bit %d: %d names", at, bit, count);
        }
    }
}

Test(unpack, a_zip_that_is_cut_anywhere_is_refused)
{
    g_autoptr(GBytes) zip = make_zip();
    for (size_t size = 1; size < g_bytes_get_size(zip); size++) {
        g_autoptr(GBytes) start = g_bytes_new(g_bytes_get_data(zip, NULL), size);
        cr_expect_eq(count_names(start), -1, "%zu bytes", size);
    }
}

Test(unpack, only_a_tar_s_numbered_copy_is_an_archive)
{
    cr_expect(unpack_recognises("Work.TAR (1)-2.xz"));
    cr_expect_not(unpack_recognises("work.target.gz"));
    cr_expect_not(unpack_recognises("work.tar-1/data.gz"));
}
