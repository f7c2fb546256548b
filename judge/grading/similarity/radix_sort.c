#include "grading/similarity/radix_sort.h"

/* One pass for each byte of the key. Their number is even, so the result ends up in `entries`. */
void radix_sort(GArray *entries)
{
    g_autofree guint64 *spare = g_new(guint64, entries->len);
    guint64 *buffers[2] = {(guint64 *)entries->data, spare};
    for (unsigned pass = 0; pass < 4; pass++) {
        const guint64 *from = buffers[pass % 2];
        guint64 *to = buffers[1 - pass % 2];
        unsigned shift = 32 + 8 * pass;
        size_t starts[257] = {0};
        for (size_t index = 0; index < entries->len; index++) {
            starts[(guint8)(from[index] >> shift) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t index = 0; index < entries->len; index++) {
            to[starts[(guint8)(from[index] >> shift)]++] = from[index];
        }
    }
}
