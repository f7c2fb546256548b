#include "grading/similarity/census.h"

#include <math.h>
#include "grading/similarity/radix_sort.h"

enum {
    /* So many programs may share something by copying, even if they are most of the class. */
    MAX_RING = 3,
    /* A program with fewer fingerprints that count, about four clauses' worth, is ignored. */
    MIN_PRINTS = 12,
    /* The class is sorted a slice of hashes at a time, so that it is never in memory twice. */
    SLICE_BITS = 6,
};

/* The first two of an index's `stats`, which many fingerprints share. */
enum { TRAIT_IGNORED, TRAIT_UNIQUE };

static void work_free(gpointer data)
{
    Work *work = data;
    g_array_unref(work->authors);
    g_free(work->traits);
    g_free(work);
}

static Work *add_work(Census *census, const Prints *prints)
{
    Work *work = g_new(Work, 1);
    *work = (Work){
        .prints = prints,
        .authors = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .traits = g_new(guint32, prints->count),
    };
    g_ptr_array_add(census->works, work);
    return work;
}

static void gather_works(Census *census, const GPtrArray *submissions)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (guint32 index = 0; index < submissions->len; index++) {
        const Prints *prints = submissions->pdata[index];
        Work *work = NULL;
        if (prints && prints->count >= MIN_PRINTS) {
            GBytes *key = g_bytes_new_static(prints->hashes, prints->count * sizeof(guint32));
            work = g_hash_table_lookup(seen, key) ?: add_work(census, prints);
            g_hash_table_insert(seen, key, work);
            g_array_append_val(work->authors, index);
            census->author_count++;
        }
        g_ptr_array_add(census->work_of, work);
    }
}

static bool is_in_starter(const GPtrArray *starters, guint32 hash)
{
    for (size_t index = 0; starters && index < starters->len; index++) {
        const Prints *starter = starters->pdata[index];
        if (starter && prints_find(starter, hash) < starter->count) {
            return true;
        }
    }
    return false;
}

/* Whether most of the class has a fingerprint. `run` has an entry for each program that does. */
static bool is_in_most(const Census *census, const guint64 *run, size_t count)
{
    size_t author_count = 0;
    for (size_t index = 0; index < count; index++) {
        const Work *work = census->works->pdata[(guint32)run[index]];
        author_count += work->authors->len;
    }
    if (count > MAX_RING && 2 * count > census->works->len) {
        return true;
    }
    return census->author_count > SMALL_CLASS && 2 * author_count > census->author_count;
}

/* From 0 to 1: how surprising it is that another program has it, given that one does. */
static float weigh(size_t holder_count, size_t work_count)
{
    double size = (double)work_count + 1;
    return (float)(log(size / (double)(holder_count - 1)) / log(size));
}

static guint32 add_trait(Census *census, const GPtrArray *starters, const guint64 *run,
                         size_t count)
{
    if (is_in_starter(starters, run[0] >> 32) || is_in_most(census, run, count)) {
        return TRAIT_IGNORED;
    }
    if (count == 1) {
        return TRAIT_UNIQUE;
    }
    Trait trait = {weigh(count, census->works->len), census->holders->len, count};
    g_array_append_val(census->traits, trait);
    g_array_set_size(census->holders, census->holders->len + count);
    for (size_t index = 0; index < count; index++) {
        g_array_index(census->holders, guint32, trait.first_holder + index) = (guint32)run[index];
    }
    return census->traits->len - 1;
}

/* `done` says, for each program, how many of its fingerprints have their stats. */
static void count_slice(Census *census, const GPtrArray *starters, guint32 slice, size_t *done)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint32 holder = 0; holder < census->works->len; holder++) {
        const Prints *prints = ((Work *)census->works->pdata[holder])->prints;
        for (size_t index = done[holder];
             index < prints->count && prints->hashes[index] >> (32 - SLICE_BITS) == slice;
             index++) {
            guint64 entry = entry_of(prints->hashes[index], holder);
            g_array_append_val(entries, entry);
        }
    }
    entries_sort(entries);
    const guint64 *sorted = (guint64 *)entries->data;
    for (size_t first = 0; first < entries->len;) {
        size_t end = first + 1;
        while (end < entries->len && sorted[end] >> 32 == sorted[first] >> 32) {
            end++;
        }
        guint32 trait = add_trait(census, starters, sorted + first, end - first);
        for (; first < end; first++) {
            guint32 holder = (guint32)sorted[first];
            ((Work *)census->works->pdata[holder])->traits[done[holder]++] = trait;
        }
    }
}

static void weigh_work(gpointer data, gpointer census)
{
    Work *work = data;
    size_t counted = 0;
    double weight = 0;
    for (size_t index = 0; index < work->prints->count; index++) {
        counted += work->traits[index] != TRAIT_IGNORED;
        weight += census_trait(census, work, index)->weight;
    }
    work->weight = counted >= MIN_PRINTS ? weight : 0;
}

Census *census_take(const GPtrArray *submissions, const GPtrArray *starters)
{
    static const Trait FIRST[] = {[TRAIT_IGNORED] = {.weight = 0}, [TRAIT_UNIQUE] = {.weight = 1}};
    Census *census = g_new(Census, 1);
    *census = (Census){
        .works = g_ptr_array_new_with_free_func(work_free),
        .work_of = g_ptr_array_new(),
        .traits = g_array_new(FALSE, FALSE, sizeof(Trait)),
        .holders = g_array_new(FALSE, FALSE, sizeof(guint32)),
    };
    g_array_append_vals(census->traits, FIRST, G_N_ELEMENTS(FIRST));
    gather_works(census, submissions);
    g_autofree size_t *done = g_new0(size_t, census->works->len + 1);
    for (guint32 slice = 0; slice < 1U << SLICE_BITS; slice++) {
        count_slice(census, starters, slice, done);
    }
    g_ptr_array_foreach(census->works, weigh_work, census);
    return census;
}

void census_free(Census *census)
{
    g_ptr_array_unref(census->works);
    g_ptr_array_unref(census->work_of);
    g_array_unref(census->traits);
    g_array_unref(census->holders);
    g_free(census);
}
