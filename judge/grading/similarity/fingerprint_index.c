#include "grading/similarity/fingerprint_index.h"

#include "grading/similarity/radix_sort.h"

#include <math.h>

enum {
    /* So many programs may share something by copying, even if they are most of the class. */
    MAX_COPYING_PROGRAMS = 3,
    /* A program with fewer fingerprints that count, about four clauses' worth, is ignored. */
    MIN_FINGERPRINTS = 12,
    /* The class is sorted a slice of hashes at a time, so that it is never in memory twice. */
    SLICE_BITS = 6,
};

/* The first two of an index's `stats`, which many fingerprints share. */
enum { STATS_IGNORED, STATS_UNIQUE };

static void program_free(gpointer data)
{
    DistinctProgram *program = data;
    g_array_unref(program->authors);
    g_free(program->stats);
    g_free(program);
}

static DistinctProgram *add_program(FingerprintIndex *class_index, const Fingerprints *fingerprints)
{
    DistinctProgram *program = g_new(DistinctProgram, 1);
    *program = (DistinctProgram){
        .fingerprints = fingerprints,
        .authors = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .stats = g_new(guint32, fingerprints->count),
    };
    g_ptr_array_add(class_index->programs, program);
    return program;
}

static void gather_programs(FingerprintIndex *class_index, const GPtrArray *submissions)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (guint32 index = 0; index < submissions->len; index++) {
        const Fingerprints *fingerprints = submissions->pdata[index];
        DistinctProgram *program = NULL;
        if (fingerprints && fingerprints->count >= MIN_FINGERPRINTS) {
            GBytes *key =
                g_bytes_new_static(fingerprints->hashes, fingerprints->count * sizeof(guint32));
            program = g_hash_table_lookup(seen, key) ?: add_program(class_index, fingerprints);
            g_hash_table_insert(seen, key, program);
            g_array_append_val(program->authors, index);
            class_index->author_count++;
        }
        g_ptr_array_add(class_index->program_of, program);
    }
}

static bool is_in_starter(const GPtrArray *starters, guint32 hash)
{
    for (size_t index = 0; starters && index < starters->len; index++) {
        const Fingerprints *starter = starters->pdata[index];
        if (starter && fingerprints_find(starter, hash) < starter->count) {
            return true;
        }
    }
    return false;
}

/* Whether most of the class has a fingerprint. `run` has an entry for each program that does. */
static bool is_in_most(const FingerprintIndex *class_index, const guint64 *run, size_t count)
{
    size_t author_count = 0;
    for (size_t index = 0; index < count; index++) {
        const DistinctProgram *program = class_index->programs->pdata[(guint32)run[index]];
        author_count += program->authors->len;
    }
    if (count > MAX_COPYING_PROGRAMS && 2 * count > class_index->programs->len) {
        return true;
    }
    return class_index->author_count > SMALL_CLASS && 2 * author_count > class_index->author_count;
}

/* From 0 to 1: how surprising it is that another program has it, given that one does. */
static float weigh(size_t holder_count, size_t program_count)
{
    double size = (double)program_count + 1;
    return (float)(log(size / (double)(holder_count - 1)) / log(size));
}

static guint32 add_stats(FingerprintIndex *class_index, const GPtrArray *starters,
                         const guint64 *run, size_t count)
{
    if (is_in_starter(starters, run[0] >> 32) || is_in_most(class_index, run, count)) {
        return STATS_IGNORED;
    }
    if (count == 1) {
        return STATS_UNIQUE;
    }
    FingerprintStats stats = {weigh(count, class_index->programs->len), class_index->holders->len,
                              count};
    g_array_append_val(class_index->stats, stats);
    g_array_set_size(class_index->holders, class_index->holders->len + count);
    for (size_t index = 0; index < count; index++) {
        g_array_index(class_index->holders, guint32, stats.first_holder + index) =
            (guint32)run[index];
    }
    return class_index->stats->len - 1;
}

/* `done` says, for each program, how many of its fingerprints have their stats. */
static void count_slice(FingerprintIndex *class_index, const GPtrArray *starters, guint32 slice,
                        size_t *done)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint32 holder = 0; holder < class_index->programs->len; holder++) {
        const Fingerprints *fingerprints =
            ((DistinctProgram *)class_index->programs->pdata[holder])->fingerprints;
        for (size_t index = done[holder]; index < fingerprints->count &&
                                          fingerprints->hashes[index] >> (32 - SLICE_BITS) == slice;
             index++) {
            guint64 entry = radix_sort_entry(fingerprints->hashes[index], holder);
            g_array_append_val(entries, entry);
        }
    }
    radix_sort(entries);
    const guint64 *sorted = (guint64 *)entries->data;
    for (size_t first = 0; first < entries->len;) {
        size_t end = first + 1;
        while (end < entries->len && sorted[end] >> 32 == sorted[first] >> 32) {
            end++;
        }
        guint32 stats = add_stats(class_index, starters, sorted + first, end - first);
        for (; first < end; first++) {
            guint32 holder = (guint32)sorted[first];
            ((DistinctProgram *)class_index->programs->pdata[holder])->stats[done[holder]++] =
                stats;
        }
    }
}

static void weigh_program(gpointer data, gpointer class_index)
{
    DistinctProgram *program = data;
    size_t counted = 0;
    double weight = 0;
    for (size_t index = 0; index < program->fingerprints->count; index++) {
        counted += program->stats[index] != STATS_IGNORED;
        weight += fingerprint_index_stats(class_index, program, index)->weight;
    }
    program->weight = counted >= MIN_FINGERPRINTS ? weight : 0;
}

FingerprintIndex *fingerprint_index_new(const GPtrArray *submissions, const GPtrArray *starters)
{
    static const FingerprintStats FIRST[] = {
        [STATS_IGNORED] = {.weight = 0}, [STATS_UNIQUE] = {.weight = 1}};
    FingerprintIndex *class_index = g_new(FingerprintIndex, 1);
    *class_index = (FingerprintIndex){
        .programs = g_ptr_array_new_with_free_func(program_free),
        .program_of = g_ptr_array_new(),
        .stats = g_array_new(FALSE, FALSE, sizeof(FingerprintStats)),
        .holders = g_array_new(FALSE, FALSE, sizeof(guint32)),
    };
    g_array_append_vals(class_index->stats, FIRST, G_N_ELEMENTS(FIRST));
    gather_programs(class_index, submissions);
    g_autofree size_t *done = g_new0(size_t, class_index->programs->len + 1);
    for (guint32 slice = 0; slice < 1U << SLICE_BITS; slice++) {
        count_slice(class_index, starters, slice, done);
    }
    g_ptr_array_foreach(class_index->programs, weigh_program, class_index);
    return class_index;
}

void fingerprint_index_free(FingerprintIndex *class_index)
{
    g_ptr_array_unref(class_index->programs);
    g_ptr_array_unref(class_index->program_of);
    g_array_unref(class_index->stats);
    g_array_unref(class_index->holders);
    g_free(class_index);
}
