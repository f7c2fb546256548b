#include "language/constructs/recursion.h"

#include "language/constructs/calls.h"

enum { WORD_BITS = 64 };

/* For each function, a row of bits: the functions that it reaches. */
typedef struct {
    guint64 *bits;
    size_t row_words;
} Reach;

static guint64 *find_row(const Reach *reach, size_t function)
{
    return reach->bits + function * reach->row_words;
}

static bool reaches(const Reach *reach, size_t from, size_t to)
{
    return (find_row(reach, from)[to / WORD_BITS] >> (to % WORD_BITS)) & 1;
}

/* Warshall's algorithm. */
static void add_indirect(const Reach *reach, size_t count)
{
    for (size_t through = 0; through < count; through++) {
        for (size_t from = 0; from < count; from++) {
            size_t words = reaches(reach, from, through) ? reach->row_words : 0;
            for (size_t word = 0; word < words; word++) {
                find_row(reach, from)[word] |= find_row(reach, through)[word];
            }
        }
    }
}

void recursion_find(const Code *code, Certainty certainty, GArray *places)
{
    size_t count = 0;
    g_autoptr(GArray) calls = calls_list(code, certainty, &count);
    size_t row_words = count / WORD_BITS + 1;
    g_autofree guint64 *bits = g_new0(guint64, (count + 1) * row_words);
    Reach reach = {bits, row_words};
    for (size_t index = 0; index < calls->len; index++) {
        const Call *call = &g_array_index(calls, Call, index);
        find_row(&reach, call->caller)[call->callee / WORD_BITS] |= 1ULL
                                                                    << (call->callee % WORD_BITS);
    }
    add_indirect(&reach, count);
    for (size_t index = 0; index < calls->len; index++) {
        const Call *call = &g_array_index(calls, Call, index);
        if (reaches(&reach, call->callee, call->caller)) {
            g_array_append_val(places, call->place);
        }
    }
}
