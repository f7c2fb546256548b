/*
 * In a small class every pair is measured. In a large one, the programs that have one of a
 * program's rarest fingerprints get votes, at a fixed cost, and only those with most are measured.
 */
#include "grading/similarity/pair_ranking.h"

#include "grading/similarity/radix_sort.h"

#include <math.h>

enum {
    NEAREST = 3,
    CANDIDATES = 8,
    MAX_VOTES = 4000,           /* in the search for one program's candidates */
    MAX_FINGERPRINT_VOTES = 64, /* of those, for one fingerprint */
    /* Less weight than this is too little to be sure of, even if it is all that two have. */
    SURE_WEIGHT = 20,
};

typedef struct {
    const DistinctProgram *program;
    double score;
} ScoredProgram;

static double scale(const DistinctProgram *first, const DistinctProgram *second)
{
    return MAX(sqrt(first->weight * second->weight), SURE_WEIGHT);
}

static double measure(const FingerprintIndex *class_index, const DistinctProgram *first,
                      const DistinctProgram *second)
{
    if (!first || !second || first->weight == 0 || second->weight == 0) {
        return 0;
    }
    if (first == second) {
        return 1;
    }
    double shared = 0;
    size_t left = 0;
    size_t right = 0;
    while (left < first->fingerprints->count && right < second->fingerprints->count) {
        guint32 left_hash = first->fingerprints->hashes[left];
        guint32 right_hash = second->fingerprints->hashes[right];
        if (left_hash == right_hash) {
            shared += fingerprint_index_stats(class_index, first, left)->weight;
        }
        left += left_hash <= right_hash;
        right += right_hash <= left_hash;
    }
    return MIN(shared / scale(first, second), 1);
}

/* The pairs that are found so far. */
typedef struct {
    GArray *list;
    const GPtrArray *groups; /* see pair_ranking_new */
} FoundPairs;

static bool are_teammates(const FoundPairs *pairs, size_t first, size_t second)
{
    const GPtrArray *groups = pairs->groups;
    return groups && groups->pdata[first] && groups->pdata[first] == groups->pdata[second];
}

static void add_pair(const FoundPairs *pairs, size_t first, size_t second, double similarity)
{
    SimilarPair pair = {MIN(first, second), MAX(first, second), similarity};
    if (similarity > 0 && !are_teammates(pairs, first, second)) {
        g_array_append_val(pairs->list, pair);
    }
}

static void pair_all(const FingerprintIndex *class_index, const FoundPairs *pairs)
{
    const GPtrArray *program_of = class_index->program_of;
    for (size_t first = 0; first < program_of->len; first++) {
        for (size_t second = first + 1; program_of->pdata[first] && second < program_of->len;
             second++) {
            add_pair(pairs, first, second,
                     measure(class_index, program_of->pdata[first], program_of->pdata[second]));
        }
    }
}

/* Keeps the `size` highest scores, the highest first. */
static void offer(ScoredProgram *best, size_t size, ScoredProgram scored)
{
    size_t place = size;
    for (; place > 0 && best[place - 1].score < scored.score; place--) {
        if (place < size) {
            best[place] = best[place - 1];
        }
    }
    if (place < size) {
        best[place] = scored;
    }
}

/* The program's shared fingerprints, as entries of holder count and index in `stats`. */
static GArray *rarest_first(const FingerprintIndex *class_index, const DistinctProgram *program)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (size_t index = 0; index < program->fingerprints->count; index++) {
        guint32 holder_count = fingerprint_index_stats(class_index, program, index)->holder_count;
        guint64 entry = radix_sort_entry(holder_count, program->stats[index]);
        if (holder_count > 0) {
            g_array_append_val(entries, entry);
        }
    }
    radix_sort(entries);
    return entries;
}

/* Adds to `votes`, by program, and puts those that got any in `named`. Returns how many did. */
static size_t vote(const FingerprintIndex *class_index, guint32 own, float *votes, guint32 *named)
{
    g_autoptr(GArray) entries = rarest_first(class_index, class_index->programs->pdata[own]);
    size_t named_count = 0;
    size_t left = MAX_VOTES;
    for (size_t index = 0; index < entries->len && left > 0; index++) {
        guint32 number = (guint32)g_array_index(entries, guint64, index);
        FingerprintStats stats = g_array_index(class_index->stats, FingerprintStats, number);
        size_t count = MIN(MIN(stats.holder_count, MAX_FINGERPRINT_VOTES), left);
        /* Of many holders, each program asks different ones, so that nobody is in every list. */
        size_t start = (stats.holder_count - count + 1) * own / class_index->programs->len;
        for (size_t place = start; place < start + count; place++) {
            guint32 holder =
                g_array_index(class_index->holders, guint32, stats.first_holder + place);
            if (votes[holder] == 0) {
                named[named_count++] = holder;
            }
            votes[holder] += stats.weight;
        }
        left -= count;
    }
    return named_count;
}

static guint32 author(const DistinctProgram *program, size_t index)
{
    return g_array_index(program->authors, guint32, index);
}

/* `votes` is all zeros, before and after. */
static void pair_nearest(const FingerprintIndex *class_index, guint32 own, float *votes,
                         const FoundPairs *pairs)
{
    const DistinctProgram *program = class_index->programs->pdata[own];
    guint32 named[MAX_VOTES];
    size_t named_count = vote(class_index, own, votes, named);
    ScoredProgram candidates[CANDIDATES] = {0};
    for (size_t index = 0; index < named_count; index++) {
        const DistinctProgram *other = class_index->programs->pdata[named[index]];
        if (other != program && other->weight > 0 &&
            !are_teammates(pairs, author(program, 0), author(other, 0))) {
            offer(candidates, CANDIDATES,
                  (ScoredProgram){other, votes[named[index]] / scale(program, other)});
        }
        votes[named[index]] = 0;
    }
    ScoredProgram nearest[NEAREST] = {0};
    for (size_t index = 0; index < CANDIDATES; index++) {
        const DistinctProgram *other = candidates[index].program;
        offer(nearest, NEAREST, (ScoredProgram){other, measure(class_index, program, other)});
    }
    for (size_t index = 0; index < NEAREST && nearest[index].program; index++) {
        add_pair(pairs, author(program, 0), author(nearest[index].program, 0),
                 nearest[index].score);
    }
}

/* Each author of one program is paired with the nearest few before them who are not teammates. */
static void pair_identical(const DistinctProgram *program, const FoundPairs *pairs)
{
    for (size_t later = 1; later < program->authors->len; later++) {
        size_t end = pairs->list->len + NEAREST;
        for (size_t earlier = later; earlier-- > 0 && pairs->list->len < end;) {
            add_pair(pairs, author(program, earlier), author(program, later), 1);
        }
    }
}

static void pair_few(const FingerprintIndex *class_index, const FoundPairs *pairs)
{
    g_autofree float *votes = g_new0(float, class_index->programs->len);
    for (guint32 own = 0; own < class_index->programs->len; own++) {
        const DistinctProgram *program = class_index->programs->pdata[own];
        if (program->weight == 0) {
            continue;
        }
        pair_nearest(class_index, own, votes, pairs);
        pair_identical(program, pairs);
    }
}

static int compare_pairs(gconstpointer left_pair, gconstpointer right_pair)
{
    const SimilarPair *left = left_pair;
    const SimilarPair *right = right_pair;
    if (left->similarity != right->similarity) {
        return left->similarity > right->similarity ? -1 : 1;
    }
    if (left->first != right->first) {
        return left->first < right->first ? -1 : 1;
    }
    return (left->second > right->second) - (left->second < right->second);
}

/* Two programs that are each other's nearest are in the list twice. */
static void sort_once_each(GArray *pairs)
{
    g_array_sort(pairs, compare_pairs);
    SimilarPair *sorted = (SimilarPair *)pairs->data;
    size_t count = 0;
    for (size_t index = 0; index < pairs->len; index++) {
        if (count == 0 || compare_pairs(&sorted[count - 1], &sorted[index]) != 0) {
            sorted[count++] = sorted[index];
        }
    }
    g_array_set_size(pairs, count);
}

PairRanking *pair_ranking_new(const GPtrArray *submissions, const GPtrArray *starters,
                              const GPtrArray *groups)
{
    PairRanking *ranking = g_new(PairRanking, 1);
    *ranking = (PairRanking){submissions, fingerprint_index_new(submissions, starters),
                             g_array_new(FALSE, FALSE, sizeof(SimilarPair))};
    FoundPairs pairs = {ranking->pairs, groups};
    if (ranking->class_index->author_count <= SMALL_CLASS) {
        pair_all(ranking->class_index, &pairs);
    } else {
        pair_few(ranking->class_index, &pairs);
    }
    sort_once_each(ranking->pairs);
    return ranking;
}

void pair_ranking_free(PairRanking *ranking)
{
    if (ranking) {
        fingerprint_index_free(ranking->class_index);
        g_array_unref(ranking->pairs);
        g_free(ranking);
    }
}
