/* Kruskal's algorithm: the pairs come closest first, and each joins two sets or lies within one. */
#include "grading/similarity/similar_sets.h"

enum { SMALL_SET = 5, ALWAYS_SHOWN = 3 };

/* A submission. One that is its own parent stands for its set. */
typedef struct {
    size_t parent;
    size_t set_size;
    size_t set_number;
} SetMember;

static SetMember *find_root(SetMember *members, size_t index)
{
    while (members[index].parent != index) {
        members[index].parent = members[members[index].parent].parent;
        index = members[index].parent;
    }
    return &members[index];
}

/* False if the two were in one set already. */
static bool join(SetMember *members, SimilarPair pair)
{
    SetMember *first = find_root(members, pair.first);
    SetMember *second = find_root(members, pair.second);
    if (first == second) {
        return false;
    }
    second->parent = first->parent;
    first->set_size += second->set_size;
    return true;
}

GArray *similar_sets_place_pairs(const GArray *pairs, size_t submission_count)
{
    g_autofree SetMember *members = g_new(SetMember, submission_count);
    for (size_t index = 0; index < submission_count; index++) {
        members[index] = (SetMember){.parent = index, .set_size = 1};
    }
    GArray *places = g_array_sized_new(FALSE, FALSE, sizeof(PairPlace), pairs->len);
    size_t close_count = 0;
    for (size_t rank = 0; rank < pairs->len; rank++) {
        SimilarPair pair = g_array_index(pairs, SimilarPair, rank);
        PairPlace place = {.is_shown = rank < ALWAYS_SHOWN};
        if (pair.similarity >= SIMILAR_SETS_MIN_SIMILARITY) {
            place.is_shown |= join(members, pair);
            close_count++;
        }
        g_array_append_val(places, place);
    }
    size_t set_count = 0;
    for (size_t rank = 0; rank < close_count; rank++) {
        SetMember *root = find_root(members, g_array_index(pairs, SimilarPair, rank).first);
        if (root->set_number == 0) {
            root->set_number = ++set_count;
        }
        PairPlace *place = &g_array_index(places, PairPlace, rank);
        place->set = root->set_number;
        place->is_shown |= root->set_size <= SMALL_SET;
    }
    return places;
}
