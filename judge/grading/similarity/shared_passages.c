/*
 * Clauses are matched one to one, those that share the most weight first. Each match then spreads
 * to equal neighbours, and matches that are near on both sides become a block. A block stays within
 * one function, so that functions that changed places are told apart.
 */
#include "grading/similarity/shared_passages.h"

enum {
    MAX_GAP_CLAUSES = 4, /* unmatched, within a block: the head of a `for` and one more */
    MIN_BLOCK_MATCHES = 2,
    UNMATCHED = -1,
};

typedef enum {
    MATCH_EQUAL,   /* clauses that are the same, and count */
    MATCH_COUNTED, /* also those that share only an expression or a link */
    MATCH_ANY,     /* also everyday clauses, for a pair that shares only links between such */
} MatchStrictness;

/* A clause of each side, and the weight of the fingerprints that the two share. */
typedef struct {
    int clauses[2];
    double weight;
} ClauseAnchor;

typedef struct {
    int first[2];
    int last[2];
    unsigned match_count;
} MatchedBlock;

typedef struct {
    const FingerprintIndex *class_index;
    const DistinctProgram *program; /* that of the first side */
    const Fingerprints *fingerprints[2];
    int *partners[2]; /* for each clause, one of the other side */
} ClauseMatching;

static int compare_places(gconstpointer left_anchor, gconstpointer right_anchor)
{
    const ClauseAnchor *left = left_anchor;
    const ClauseAnchor *right = right_anchor;
    return (left->clauses[0] - right->clauses[0]) ?: left->clauses[1] - right->clauses[1];
}

static int compare_weights(gconstpointer left_anchor, gconstpointer right_anchor)
{
    const ClauseAnchor *left = left_anchor;
    const ClauseAnchor *right = right_anchor;
    if (left->weight != right->weight) {
        return left->weight > right->weight ? -1 : 1;
    }
    return compare_places(left, right);
}

static bool are_equal(const ClauseMatching *matching, int first, int second)
{
    return matching->fingerprints[0]->clauses[first].fingerprint ==
           matching->fingerprints[1]->clauses[second].fingerprint;
}

/* An anchor for each shared fingerprint that counts. */
static GArray *list_shared_fingerprints(const ClauseMatching *matching)
{
    GArray *anchors = g_array_new(FALSE, FALSE, sizeof(ClauseAnchor));
    const Fingerprints *const *fingerprints = matching->fingerprints;
    for (size_t index = 0; index < fingerprints[0]->count; index++) {
        size_t other = fingerprints_find(fingerprints[1], fingerprints[0]->hashes[index]);
        double weight =
            fingerprint_index_stats(matching->class_index, matching->program, index)->weight;
        if (other < fingerprints[1]->count && weight > 0) {
            ClauseAnchor anchor = {
                {fingerprints[0]->origins[index], fingerprints[1]->origins[other]}, weight};
            g_array_append_val(anchors, anchor);
        }
    }
    return anchors;
}

/* One anchor for each pair of clauses, the heaviest first. */
static GArray *find_anchors(const ClauseMatching *matching)
{
    GArray *anchors = list_shared_fingerprints(matching);
    g_array_sort(anchors, compare_places);
    ClauseAnchor *sorted = (ClauseAnchor *)anchors->data;
    size_t count = 0;
    for (size_t index = 0; index < anchors->len; index++) {
        if (count > 0 && compare_places(&sorted[count - 1], &sorted[index]) == 0) {
            sorted[count - 1].weight += sorted[index].weight;
        } else {
            sorted[count++] = sorted[index];
        }
    }
    g_array_set_size(anchors, count);
    g_array_sort(anchors, compare_weights);
    return anchors;
}

static bool is_free(const ClauseMatching *matching, unsigned side, int clause)
{
    return clause >= 0 && (size_t)clause < matching->fingerprints[side]->clause_count &&
           matching->partners[side][clause] == UNMATCHED;
}

/* Whether the clause of the first side is neither the starter's nor most of the class's. */
static bool counts(const ClauseMatching *matching, int clause)
{
    const Fingerprints *fingerprints = matching->fingerprints[0];
    size_t index = fingerprints_find(fingerprints, fingerprints->clauses[clause].fingerprint);
    return fingerprint_index_stats(matching->class_index, matching->program, index)->weight > 0;
}

/* Goes on from a match over equal clauses, but leaves out any at the end that do not count. */
static void spread(ClauseMatching *matching, const int start[2], int direction)
{
    int reach = 0;
    for (int distance = 1; distance - reach <= MAX_GAP_CLAUSES + 1; distance++) {
        int first = start[0] + direction * distance;
        int second = start[1] + direction * distance;
        if (!is_free(matching, 0, first) || !is_free(matching, 1, second) ||
            !are_equal(matching, first, second)) {
            break;
        }
        reach = counts(matching, first) ? distance : reach;
    }
    for (int distance = 0; distance <= reach; distance++) {
        int first = start[0] + direction * distance;
        int second = start[1] + direction * distance;
        matching->partners[0][first] = second;
        matching->partners[1][second] = first;
    }
}

static void match_clauses(ClauseMatching *matching, const GArray *anchors,
                          MatchStrictness strictness)
{
    for (size_t index = 0; index < anchors->len; index++) {
        const int *clauses = g_array_index(anchors, ClauseAnchor, index).clauses;
        if (!is_free(matching, 0, clauses[0]) || !is_free(matching, 1, clauses[1])) {
            continue;
        }
        if (strictness == MATCH_EQUAL && !are_equal(matching, clauses[0], clauses[1])) {
            continue;
        }
        if (strictness != MATCH_ANY && !counts(matching, clauses[0])) {
            continue;
        }
        spread(matching, clauses, 1);
        spread(matching, clauses, -1);
    }
}

static bool are_near(const ClauseMatching *matching, const MatchedBlock *left,
                     const MatchedBlock *right)
{
    for (unsigned side = 0; side < 2; side++) {
        const Clause *clauses = matching->fingerprints[side]->clauses;
        int gap = MAX(left->first[side], right->first[side]) -
                  MIN(left->last[side], right->last[side]) - 1;
        if (gap > MAX_GAP_CLAUSES ||
            clauses[left->first[side]].section != clauses[right->first[side]].section) {
            return false;
        }
    }
    return true;
}

/* Appends the block, joined with those before it that it is near. */
static void push_block(const ClauseMatching *matching, GArray *blocks, MatchedBlock block)
{
    while (blocks->len > 0 &&
           are_near(matching, &g_array_index(blocks, MatchedBlock, blocks->len - 1), &block)) {
        MatchedBlock before = g_array_index(blocks, MatchedBlock, blocks->len - 1);
        for (unsigned side = 0; side < 2; side++) {
            block.first[side] = MIN(block.first[side], before.first[side]);
            block.last[side] = MAX(block.last[side], before.last[side]);
        }
        block.match_count += before.match_count;
        g_array_set_size(blocks, blocks->len - 1);
    }
    g_array_append_val(blocks, block);
}

static size_t section_length(const Fingerprints *fingerprints, int clause)
{
    size_t length = 0;
    for (size_t index = 0; index < fingerprints->clause_count; index++) {
        length += fingerprints->clauses[index].section == fingerprints->clauses[clause].section;
    }
    return length;
}

/* One match is enough where that is all that a function has besides its head. */
static bool is_large(const ClauseMatching *matching, MatchedBlock block)
{
    if (block.match_count >= MIN_BLOCK_MATCHES) {
        return true;
    }
    return section_length(matching->fingerprints[0], block.first[0]) <= MIN_BLOCK_MATCHES &&
           section_length(matching->fingerprints[1], block.first[1]) <= MIN_BLOCK_MATCHES;
}

/* Lone matches are mostly chance, and are shown only if there is nothing else. */
static GArray *find_blocks(const ClauseMatching *matching)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(MatchedBlock));
    g_autoptr(GArray) large = g_array_new(FALSE, FALSE, sizeof(MatchedBlock));
    for (int clause = 0; (size_t)clause < matching->fingerprints[0]->clause_count; clause++) {
        int partner = matching->partners[0][clause];
        if (partner != UNMATCHED) {
            push_block(matching, all, (MatchedBlock){{clause, partner}, {clause, partner}, 1});
        }
    }
    for (size_t index = 0; index < all->len; index++) {
        if (is_large(matching, g_array_index(all, MatchedBlock, index))) {
            push_block(matching, large, g_array_index(all, MatchedBlock, index));
        }
    }
    return g_array_ref(large->len > 0 ? large : all);
}

static SharedPassage passage_of(const ClauseMatching *matching, MatchedBlock block)
{
    SharedPassage passage;
    for (unsigned side = 0; side < 2; side++) {
        Clause first = matching->fingerprints[side]->clauses[block.first[side]];
        Clause last = matching->fingerprints[side]->clauses[block.last[side]];
        passage.sides[side].file = first.file;
        passage.sides[side].first_line = first.first_line;
        passage.sides[side].last_line = last.first_line + last.more_lines;
    }
    return passage;
}

static int *no_partners(const Fingerprints *fingerprints)
{
    int *partners = g_new(int, fingerprints->clause_count);
    for (size_t index = 0; index < fingerprints->clause_count; index++) {
        partners[index] = UNMATCHED;
    }
    return partners;
}

GArray *shared_passages_find(const PairRanking *ranking, SimilarPair pair)
{
    GArray *passages = g_array_new(FALSE, FALSE, sizeof(SharedPassage));
    const FingerprintIndex *class_index = ranking->class_index;
    const DistinctProgram *program = class_index->program_of->pdata[pair.first];
    if (!program || !class_index->program_of->pdata[pair.second]) {
        return passages;
    }
    const Fingerprints *first = ranking->submissions->pdata[pair.first];
    const Fingerprints *second = ranking->submissions->pdata[pair.second];
    g_autofree int *first_partners = no_partners(first);
    g_autofree int *second_partners = no_partners(second);
    ClauseMatching matching = {
        class_index, program, {first, second}, {first_partners, second_partners}};
    g_autoptr(GArray) anchors = find_anchors(&matching);
    match_clauses(&matching, anchors, MATCH_EQUAL);
    match_clauses(&matching, anchors, MATCH_COUNTED);
    g_autoptr(GArray) blocks = find_blocks(&matching);
    if (blocks->len == 0) {
        match_clauses(&matching, anchors, MATCH_ANY);
        g_array_unref(blocks);
        blocks = find_blocks(&matching);
    }
    for (size_t index = 0; index < blocks->len; index++) {
        SharedPassage passage = passage_of(&matching, g_array_index(blocks, MatchedBlock, index));
        g_array_append_val(passages, passage);
    }
    return passages;
}
