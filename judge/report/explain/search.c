#include "report/explain/search.h"

#include "problem/description/sampler.h"
#include "problem/description/shrinker.h"
#include "report/explain/vary.h"

enum {
    /* Of tokens: what a person can work through by hand. */
    READABLE_COUNT = 12,
    TINY_TRIES = 1200,
    LARGER_TRIES = 300,
    VARIED_TRIES = 300,
    /* A program that tosses a coin fails so many times in a row once in 256. */
    CONFIRMATIONS = 8,
    LEAST_CONFIRMATIONS = 2,
    SHORT_BYTES = 40,
};

typedef struct {
    Lab lab;
    SearchOptions options;
    SearchResult result;
} Search;

void search_result_clear(SearchResult *result)
{
    g_clear_pointer(&result->found, probe_free);
}

static bool is_wanted(const Search *search, const Probe *probe)
{
    VerdictCode code = probe ? probe->outcome.code : VERDICT_AC;
    return search->options.wanted == VERDICT_NOT_RUN ? code != VERDICT_AC && code != VERDICT_TLE
                                                     : code == search->options.wanted;
}

/* Few inputs fail, so the validators are asked only about those. */
static bool try_input(Search *search, GBytes *input)
{
    g_autoptr(Probe) probe = lab_try_input(&search->lab, input);
    search->result.tried += probe != NULL;
    return is_wanted(search, probe) && lab_is_valid(&search->lab, input) &&
           probe_replace(&search->result.found, &probe);
}

static bool try_test(Search *search, const Test *test)
{
    bool allowed = test && (test->is_sample || search->options.use_secrets);
    g_autoptr(Probe) probe = allowed ? lab_try_test(&search->lab, test) : NULL;
    search->result.unsteady |=
        probe && test == search->options.failing && probe->outcome.code == VERDICT_AC;
    return is_wanted(search, probe) && probe_replace(&search->result.found, &probe);
}

static size_t best_bytes(const Search *search)
{
    return search->result.found ? g_bytes_get_size(search->result.found->input) : G_MAXSIZE;
}

static void try_smaller_tests(Search *search)
{
    g_autoptr(GPtrArray) tests = lab_tests_by_size(&search->lab);
    for (size_t index = 0; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        if (lab_input_bytes(test) >= best_bytes(search) || try_test(search, test)) {
            return;
        }
    }
}

static ShrinkAnswer still_fails(const Values *candidate, void *context)
{
    Search *search = context;
    if (lab_left_ms(&search->lab) == 0) {
        return SHRINK_STOP;
    }
    g_autoptr(GBytes) input = values_print(candidate);
    return try_input(search, input) ? SHRINK_KEPT : SHRINK_LOST;
}

static Values *read_best(const Search *search)
{
    const Description *description = search->lab.reference->problem->description;
    return search->result.found ? values_parse(description, search->result.found->input, NULL)
                                : NULL;
}

static size_t best_count(const Search *search)
{
    g_autoptr(Values) best = read_best(search);
    return best ? values_count_tokens(best) : G_MAXSIZE;
}

static void shrink_best(Search *search)
{
    g_autoptr(Values) best = read_best(search);
    if (best) {
        shrinker_run(best, still_fails, search);
    }
}

/* Tries random inputs with fewer tokens than the best, of `least` to `most` cells. */
static void try_random(Search *search, unsigned tries, size_t least, size_t most)
{
    const Description *description = search->lab.reference->problem->description;
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    size_t bound = best_count(search);
    for (unsigned number = 0; number < tries && lab_left_ms(&search->lab) > 0; number++) {
        double cells = least * pow((double)most / least, (double)(number % 16) / 15);
        g_autoptr(Values) values = number < 2
                                       ? sampler_edge(description, number == 1)
                                       : sampler_draw(description, least + number, lround(cells));
        g_autoptr(GBytes) input = values_count_tokens(values) < bound ? values_print(values) : NULL;
        if (input && g_hash_table_add(seen, g_bytes_ref(input)) && try_input(search, input)) {
            return;
        }
    }
}

static void search_described(Search *search)
{
    const Lab whole = search->lab;
    size_t most = sampler_most_cells(whole.reference->problem->description);
    if (best_count(search) > READABLE_COUNT) {
        search->lab = lab_part(&whole, 0.4);
        try_random(search, TINY_TRIES, 3, READABLE_COUNT - 2);
    }
    if (best_count(search) > READABLE_COUNT) {
        search->lab = lab_part(&whole, 0.3);
        try_random(search, LARGER_TRIES, READABLE_COUNT, 1000);
    }
    if (!search->result.found) {
        search->lab = lab_part(&whole, 0.5);
        try_random(search, LARGER_TRIES / 10, MIN(most, 1000), 2 * most);
    }
    search->lab = whole;
    shrink_best(search);
}

static void search_generated(Search *search)
{
    const Reference *reference = search->lab.reference;
    const Problem *problem = reference->problem;
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    bool validated = test_generator_can_validate(reference->kitchen);
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->recipe && test->recipe->generator && (validated || test->recipe->seed)) {
            g_ptr_array_add(tests, test);
        }
    }
    for (unsigned number = 0; tests->len > 0 && number < VARIED_TRIES &&
                              best_bytes(search) > SHORT_BYTES && lab_left_ms(&search->lab) > 0;
         number++) {
        const Test *test = tests->pdata[g_rand_int_range(random, 0, (gint32)tests->len)];
        unsigned most = validated ? 4U << (number % 3 * 2) : 0;
        g_auto(GStrv) arguments = vary_at_random(test->recipe, random, most);
        g_autoptr(GBytes) input = lab_generate(&search->lab, test->recipe, arguments);
        if (input && g_bytes_get_size(input) < best_bytes(search)) {
            try_input(search, input);
        }
    }
}

static bool same_bytes(GBytes *first, GBytes *second)
{
    return first == second || (first && second && g_bytes_equal(first, second));
}

/* Shrinking favours whatever failed by luck, so the result must fail again and again. */
static void confirm(Search *search)
{
    SearchResult *result = &search->result;
    gint64 patience_us = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
    /* The failing test has failed once more than any other: when it was judged. */
    unsigned confirmed = result->found->test && result->found->test == search->options.failing;
    bool holds = true;
    while (holds && confirmed < CONFIRMATIONS &&
           (confirmed < LEAST_CONFIRMATIONS || g_get_monotonic_time() < patience_us)) {
        g_autoptr(Probe) again = lab_repeat(&search->lab, result->found);
        /* These limits are tight, so a busy machine is enough for a timeout. */
        if (!again || (again->outcome.code == VERDICT_TLE && !is_wanted(search, again))) {
            break;
        }
        holds = is_wanted(search, again);
        confirmed += holds;
        result->unsteady |= !holds || (again->outcome.code == VERDICT_WA &&
                                       !same_bytes(again->actual, result->found->actual));
    }
    if (!holds || confirmed < LEAST_CONFIRMATIONS) {
        result->unfinished = holds;
        search_result_clear(result);
    }
}

SearchResult search_counterexample(const Lab *lab, SearchOptions options)
{
    Search search = {.lab = *lab, .options = options};
    const Reference *reference = lab->reference;
    bool described = reference->kitchen && reference->problem->description &&
                     (options.use_secrets || !lab_has_secret_extras(lab));
    try_test(&search, options.failing);
    double run_ms = search.result.found ? search.result.found->outcome.wall_ms : 0;
    Lab searching = lab_part(lab, 0.9);
    searching.until_us -= (gint64)(run_ms * 1000 * (LEAST_CONFIRMATIONS + 1));
    search.lab = lab_part(&searching, described ? 0.2 : 0.5);
    if (options.failing && (!described || best_count(&search) > READABLE_COUNT)) {
        try_smaller_tests(&search);
    }
    search.lab = searching;
    if (described) {
        search_described(&search);
    } else if (reference->kitchen && options.use_secrets) {
        search_generated(&search);
    }
    search.lab = *lab;
    if (search.result.found) {
        confirm(&search);
    }
    return search.result;
}
