/*
 * In a small class every pair is measured. In a large one, the programs that have one of a
 * program's rarest fingerprints get votes, at a fixed cost, and only those with most are measured.
 */
#include "grading/similarity/similarity.h"

#include "grading/similarity/radix_sort.h"

#include <math.h>

enum {
    NEAREST = 3,
    CANDIDATES = 8,
    MAX_VOTES = 4000,     /* in the search for one program's candidates */
    MAX_TRAIT_VOTES = 64, /* of those, for one fingerprint */
    /* Less weight than this is too little to be sure of, even if it is all that two have. */
    SURE_WEIGHT = 20,
};

typedef struct {
    const Work *work;
    double score;
} Rival;

static double scale(const Work *first, const Work *second)
{
    return MAX(sqrt(first->weight * second->weight), SURE_WEIGHT);
}

static double measure(const Census *census, const Work *first, const Work *second)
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
    while (left < first->prints->count && right < second->prints->count) {
        guint32 left_hash = first->prints->hashes[left];
        guint32 right_hash = second->prints->hashes[right];
        if (left_hash == right_hash) {
            shared += census_trait(census, first, left)->weight;
        }
        left += left_hash <= right_hash;
        right += right_hash <= left_hash;
    }
    return MIN(shared / scale(first, second), 1);
}

/* The pairs that are found so far. */
typedef struct {
    GArray *list;
    const GPtrArray *groups; /* see likeness_new */
} Pairs;

static bool are_teammates(const Pairs *pairs, size_t first, size_t second)
{
    const GPtrArray *groups = pairs->groups;
    return groups && groups->pdata[first] && groups->pdata[first] == groups->pdata[second];
}

static void add_pair(const Pairs *pairs, size_t first, size_t second, double similarity)
{
    Pair pair = {MIN(first, second), MAX(first, second), similarity};
    if (similarity > 0 && !are_teammates(pairs, first, second)) {
        g_array_append_val(pairs->list, pair);
    }
}

static void pair_all(const Census *census, const Pairs *pairs)
{
    const GPtrArray *work_of = census->work_of;
    for (size_t first = 0; first < work_of->len; first++) {
        for (size_t second = first + 1; work_of->pdata[first] && second < work_of->len; second++) {
            add_pair(pairs, first, second,
                     measure(census, work_of->pdata[first], work_of->pdata[second]));
        }
    }
}

/* Keeps the `size` highest scores, the highest first. */
static void offer(Rival *best, size_t size, Rival rival)
{
    size_t place = size;
    for (; place > 0 && best[place - 1].score < rival.score; place--) {
        if (place < size) {
            best[place] = best[place - 1];
        }
    }
    if (place < size) {
        best[place] = rival;
    }
}

/* The program's shared fingerprints, as entries of holder count and index in `stats`. */
static GArray *rarest_first(const Census *census, const Work *work)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (size_t index = 0; index < work->prints->count; index++) {
        guint32 holder_count = census_trait(census, work, index)->holder_count;
        guint64 entry = entry_of(holder_count, work->traits[index]);
        if (holder_count > 0) {
            g_array_append_val(entries, entry);
        }
    }
    entries_sort(entries);
    return entries;
}

/* Adds to `votes`, by program, and puts those that got any in `named`. Returns how many did. */
static size_t vote(const Census *census, guint32 own, float *votes, guint32 *named)
{
    g_autoptr(GArray) entries = rarest_first(census, census->works->pdata[own]);
    size_t named_count = 0;
    size_t left = MAX_VOTES;
    for (size_t index = 0; index < entries->len && left > 0; index++) {
        guint32 number = (guint32)g_array_index(entries, guint64, index);
        Trait trait = g_array_index(census->traits, Trait, number);
        size_t count = MIN(MIN(trait.holder_count, MAX_TRAIT_VOTES), left);
        /* Of many holders, each program asks different ones, so that nobody is in every list. */
        size_t start = (trait.holder_count - count + 1) * own / census->works->len;
        for (size_t place = start; place < start + count; place++) {
            guint32 holder = g_array_index(census->holders, guint32, trait.first_holder + place);
            if (votes[holder] == 0) {
                named[named_count++] = holder;
            }
            votes[holder] += trait.weight;
        }
        left -= count;
    }
    return named_count;
}

static guint32 author(const Work *work, size_t index)
{
    return g_array_index(work->authors, guint32, index);
}

/* `votes` is all zeros, before and after. */
static void pair_nearest(const Census *census, guint32 own, float *votes, const Pairs *pairs)
{
    const Work *work = census->works->pdata[own];
    guint32 named[MAX_VOTES];
    size_t named_count = vote(census, own, votes, named);
    Rival candidates[CANDIDATES] = {0};
    for (size_t index = 0; index < named_count; index++) {
        const Work *other = census->works->pdata[named[index]];
        if (other != work && other->weight > 0 &&
            !are_teammates(pairs, author(work, 0), author(other, 0))) {
            offer(candidates, CANDIDATES, (Rival){other, votes[named[index]] / scale(work, other)});
        }
        votes[named[index]] = 0;
    }
    Rival nearest[NEAREST] = {0};
    for (size_t index = 0; index < CANDIDATES; index++) {
        const Work *other = candidates[index].work;
        offer(nearest, NEAREST, (Rival){other, measure(census, work, other)});
    }
    for (size_t index = 0; index < NEAREST && nearest[index].work; index++) {
        add_pair(pairs, author(work, 0), author(nearest[index].work, 0), nearest[index].score);
    }
}

/* Each author of one program is paired with the nearest few before them who are not teammates. */
static void pair_identical(const Work *work, const Pairs *pairs)
{
    for (size_t later = 1; later < work->authors->len; later++) {
        size_t end = pairs->list->len + NEAREST;
        for (size_t earlier = later; earlier-- > 0 && pairs->list->len < end;) {
            add_pair(pairs, author(work, earlier), author(work, later), 1);
        }
    }
}

static void pair_few(const Census *census, const Pairs *pairs)
{
    g_autofree float *votes = g_new0(float, census->works->len);
    for (guint32 own = 0; own < census->works->len; own++) {
        const Work *work = census->works->pdata[own];
        if (work->weight == 0) {
            continue;
        }
        pair_nearest(census, own, votes, pairs);
        pair_identical(work, pairs);
    }
}

static int compare_pairs(gconstpointer left_pair, gconstpointer right_pair)
{
    const Pair *left = left_pair;
    const Pair *right = right_pair;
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
    Pair *sorted = (Pair *)pairs->data;
    size_t count = 0;
    for (size_t index = 0; index < pairs->len; index++) {
        if (count == 0 || compare_pairs(&sorted[count - 1], &sorted[index]) != 0) {
            sorted[count++] = sorted[index];
        }
    }
    g_array_set_size(pairs, count);
}

Likeness *likeness_new(const GPtrArray *submissions, const GPtrArray *starters,
                       const GPtrArray *groups)
{
    Likeness *likeness = g_new(Likeness, 1);
    *likeness = (Likeness){submissions, census_take(submissions, starters),
                           g_array_new(FALSE, FALSE, sizeof(Pair))};
    Pairs pairs = {likeness->pairs, groups};
    if (likeness->census->author_count <= SMALL_CLASS) {
        pair_all(likeness->census, &pairs);
    } else {
        pair_few(likeness->census, &pairs);
    }
    sort_once_each(likeness->pairs);
    return likeness;
}

void likeness_free(Likeness *likeness)
{
    if (likeness) {
        census_free(likeness->census);
        g_array_unref(likeness->pairs);
        g_free(likeness);
    }
}
