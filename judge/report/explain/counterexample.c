#include "report/explain/counterexample.h"

#include "problem/description/answer_steps.h"
#include "problem/description/sampler.h"
#include "problem/description/shrinker.h"
#include "report/explain/generator_arguments.h"

enum {
    /* What a person can work through by hand. */
    READABLE_TOKENS = 12,
    /* An object seldom shows a fault in fewer calls, and so many are soon shrunk. */
    FEW_CALLS = 40,
    TINY_TRIES = 1200,
    LARGER_TRIES = 300,
    VARIED_TRIES = 300,
    STEP_SEARCHES = 200,
    LARGEST_TRIES = 60,
    /* A program that tosses a coin fails so many times in a row once in 256. */
    CONFIRMATIONS = 8,
    LEAST_CONFIRMATIONS = 2,
    SHORT_BYTES = 40,
    REMEMBERED_BYTES = 1024,
};

typedef struct {
    StressTester tester;
    CounterexampleOptions options;
    CounterexampleResult result;
    GHashTable *passed; /* of GBytes: short inputs that shrinking need not try again */
    gint64 found_us;    /* how long it took to try the input that was found */
} CounterexampleSearch;

void counterexample_result_clear(CounterexampleResult *result)
{
    g_clear_pointer(&result->found, recorded_run_free);
}

static bool is_wanted(const CounterexampleSearch *search, const RecordedRun *run)
{
    VerdictCode code = run->outcome.code;
    if (search->options.wanted == VERDICT_NOT_RUN) {
        return code != VERDICT_AC && code != VERDICT_TLE;
    }
    return code == search->options.wanted;
}

static bool is_secret(const Test *test)
{
    return !test->is_sample && !test->full_feedback;
}

/* A short input may be a secret test by chance, and then tells nothing that is hard to guess. */
static bool gives_away_secret(const CounterexampleSearch *search, GBytes *input)
{
    const Problem *problem = search->tester.reference->problem;
    size_t size = g_bytes_get_size(input);
    if (search->options.use_secrets || size <= SHORT_BYTES) {
        return false;
    }
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (is_secret(test) && !test->unit.id && stress_tester_input_bytes(test) == size) {
            g_autoptr(GBytes) secret = stress_tester_read_input(test);
            if (!secret || g_bytes_equal(secret, input)) {
                return true;
            }
        }
    }
    return false;
}

/* Returns whether `input` is the new counterexample. Sets `answer`, unless NULL, to the solver's.
 */
static bool try_input(CounterexampleSearch *search, GBytes *input, GBytes **answer)
{
    if (gives_away_secret(search, input)) {
        return false;
    }
    gint64 start_us = g_get_monotonic_time();
    g_autoptr(RecordedRun) run = stress_tester_try_input(&search->tester, input);
    if (!run) {
        return false;
    }
    gint64 took_us = g_get_monotonic_time() - start_us;
    search->result.tried++;
    if (answer) {
        *answer = g_bytes_ref(run->expected);
    }
    /* Few inputs fail, so the validators are asked only about those. */
    if (!is_wanted(search, run) || !stress_tester_is_valid(&search->tester, input)) {
        return false;
    }
    recorded_run_replace(&search->result.found, &run);
    search->found_us = took_us;
    return true;
}

/* Returns whether `test` is the new counterexample. */
static bool try_test(CounterexampleSearch *search, const Test *test)
{
    if (test->snippet.code || (is_secret(test) && !search->options.use_secrets)) {
        return false;
    }
    g_autoptr(RecordedRun) run = stress_tester_try_test(&search->tester, test);
    if (!run) {
        return false;
    }
    if (test == search->options.failing && run->outcome.code == VERDICT_AC) {
        search->result.unsteady = true;
    }
    if (!is_wanted(search, run)) {
        return false;
    }
    recorded_run_replace(&search->result.found, &run);
    return true;
}

static size_t best_bytes(const CounterexampleSearch *search)
{
    return search->result.found ? g_bytes_get_size(search->result.found->input) : G_MAXSIZE;
}

static void try_smaller_tests(CounterexampleSearch *search)
{
    g_autoptr(GPtrArray) tests = stress_tester_tests_by_size(&search->tester);
    for (size_t index = 0; index < tests->len; index++) {
        const Test *test = tests->pdata[index];
        if (stress_tester_input_bytes(test) >= best_bytes(search) || try_test(search, test)) {
            return;
        }
    }
}

static ShrinkAnswer still_fails(const Values *candidate, void *context)
{
    CounterexampleSearch *search = context;
    /* This try, and those that confirm the result, may each take as long as the last. */
    double needed_ms = (LEAST_CONFIRMATIONS + 1) * (double)search->found_us / 1000;
    if (stress_tester_left_ms(&search->tester) <= needed_ms) {
        return SHRINK_STOP;
    }
    g_autoptr(GBytes) input = values_print(candidate);
    if (g_hash_table_contains(search->passed, input)) {
        return SHRINK_LOST;
    }
    if (try_input(search, input, NULL)) {
        return SHRINK_KEPT;
    }
    if (g_bytes_get_size(input) <= REMEMBERED_BYTES) {
        g_hash_table_add(search->passed, g_steal_pointer(&input));
    }
    return SHRINK_LOST;
}

static Values *read_best(const CounterexampleSearch *search)
{
    const Description *description = search->tester.reference->problem->description;
    return search->result.found ? values_parse(description, search->result.found->input, NULL)
                                : NULL;
}

static size_t best_tokens(const CounterexampleSearch *search)
{
    g_autoptr(Values) best = read_best(search);
    return best ? values_count_tokens(best) : G_MAXSIZE;
}

static GHashTable *new_input_set(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static void shrink_best(CounterexampleSearch *search)
{
    g_autoptr(Values) best = read_best(search);
    if (best) {
        search->passed = new_input_set();
        shrinker_run(best, still_fails, search);
        g_clear_pointer(&search->passed, g_hash_table_unref);
    }
}

/* Tries random inputs with fewer tokens than the best, of `least` to `most` cells. */
static void try_random(CounterexampleSearch *search, unsigned tries, size_t least, size_t most)
{
    const Description *description = search->tester.reference->problem->description;
    g_autoptr(GHashTable) seen = new_input_set();
    size_t bound = best_tokens(search);
    for (unsigned number = 0; number < tries && stress_tester_left_ms(&search->tester) > 0;
         number++) {
        double cells = least * pow((double)most / least, (double)(number % 16) / 15);
        g_autoptr(Values) values = number < 2
                                       ? sampler_edge(description, number == 1)
                                       : sampler_draw(description, least + number, lround(cells));
        if (values_count_tokens(values) >= bound) {
            continue;
        }
        g_autoptr(GBytes) input = values_print(values);
        bool is_new = g_hash_table_add(seen, g_bytes_ref(input));
        if (is_new && try_input(search, input, NULL)) {
            return;
        }
    }
}

static bool goes_on(const CounterexampleSearch *search)
{
    return !search->result.found && stress_tester_left_ms(&search->tester) > 0;
}

static GBytes *answer_unless_failing(const Values *values, void *context)
{
    CounterexampleSearch *search = context;
    g_autoptr(GBytes) input = values_print(values);
    g_autoptr(GBytes) answer = NULL;
    return try_input(search, input, &answer) ? NULL : g_steal_pointer(&answer);
}

/* Rounding and caps show beside the values at which the right answer changes. */
static void try_answer_steps(CounterexampleSearch *search)
{
    const Description *description = search->tester.reference->problem->description;
    for (unsigned seed = 0; seed < STEP_SEARCHES && goes_on(search); seed++) {
        answer_steps_search(description, seed, answer_unless_failing, search);
    }
}

/* Overflows and bounds that are too small show on long inputs of extreme values. */
static void try_largest(CounterexampleSearch *search)
{
    static const SampleStyle STYLES[] = {SAMPLE_LEAST,  SAMPLE_MOST,  SAMPLE_SPARSE, SAMPLE_UNIFORM,
                                         SAMPLE_SPARSE, SAMPLE_MIXED, SAMPLE_SPARSE, SAMPLE_MIXED};
    const Description *description = search->tester.reference->problem->description;
    size_t most = sampler_most_cells(description);
    for (unsigned seed = 0; seed < LARGEST_TRIES && goes_on(search); seed++) {
        /* The very largest are likely to be tests, so these begin just below. */
        size_t cells = seed < G_N_ELEMENTS(STYLES) ? most - MAX(most / 50, 1) : 2 * most;
        RandomSource source = {
            .cells = cells, .full = true, .style = STYLES[seed % G_N_ELEMENTS(STYLES)]};
        g_autoptr(Values) values = sampler_draw_from(description, ~seed, source);
        g_autoptr(GBytes) input = values_print(values);
        try_input(search, input, NULL);
    }
}

static void search_described(CounterexampleSearch *search)
{
    const StressTester whole = search->tester;
    const Description *description = whole.reference->problem->description;
    size_t most = sampler_most_cells(description);
    size_t enough = description->members ? 2 * FEW_CALLS : READABLE_TOKENS;
    if (best_tokens(search) > enough) {
        search->tester = stress_tester_with_time_share(&whole, 0.3);
        if (description->members) {
            try_random(search, TINY_TRIES, FEW_CALLS / 2, FEW_CALLS);
        } else {
            try_random(search, TINY_TRIES, 3, READABLE_TOKENS - 2);
        }
    }
    if (best_tokens(search) > enough) {
        search->tester = stress_tester_with_time_share(&whole, 0.2);
        try_random(search, LARGER_TRIES, READABLE_TOKENS, 1000);
    }
    bool can_be_large = most > 1000;
    search->tester = stress_tester_with_time_share(&whole, can_be_large ? 0.3 : 0.7);
    try_answer_steps(search);
    search->tester = stress_tester_with_time_share(&whole, 0.6);
    try_largest(search);
    if (!search->result.found) {
        search->tester = stress_tester_with_time_share(&whole, 0.5);
        try_random(search, LARGER_TRIES / 10, MIN(most, 1000), 2 * most);
    }
    search->tester = whole;
    shrink_best(search);
}

static void search_generated(CounterexampleSearch *search)
{
    static const unsigned LARGEST_NUMBERS[] = {4, 16, 64};
    const Reference *reference = search->tester.reference;
    const Problem *problem = reference->problem;
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    bool validated = test_generator_can_validate(reference->generator);
    for (size_t index = 0; index < problem->tests->len; index++) {
        Test *test = problem_test(problem, index);
        if (test->recipe && test->recipe->generator && (validated || test->recipe->seed)) {
            g_ptr_array_add(tests, test);
        }
    }
    if (tests->len == 0) {
        return;
    }
    for (unsigned number = 0; number < VARIED_TRIES; number++) {
        if (best_bytes(search) <= SHORT_BYTES || stress_tester_left_ms(&search->tester) == 0) {
            return;
        }
        const Test *test = tests->pdata[g_rand_int_range(random, 0, (gint32)tests->len)];
        /* Without validators, nothing would refuse a changed size, so only the seed changes. */
        unsigned most = validated ? LARGEST_NUMBERS[number % G_N_ELEMENTS(LARGEST_NUMBERS)] : 0;
        g_auto(GStrv) arguments = generator_arguments_random(test->recipe, random, most);
        g_autoptr(GBytes) input = stress_tester_generate(&search->tester, test->recipe, arguments);
        if (input && g_bytes_get_size(input) < best_bytes(search)) {
            try_input(search, input, NULL);
        }
    }
}

/* Shrinking favours whatever failed by luck, so the result must fail again and again. */
static void confirm(CounterexampleSearch *search)
{
    CounterexampleResult *result = &search->result;
    gint64 enough_us = g_get_monotonic_time() + G_USEC_PER_SEC / 2;
    unsigned confirmed = 0;
    if (result->found->test && result->found->test == search->options.failing) {
        confirmed++; /* when it was judged */
    }
    for (; confirmed < CONFIRMATIONS; confirmed++) {
        if (confirmed >= LEAST_CONFIRMATIONS && g_get_monotonic_time() >= enough_us) {
            break;
        }
        g_autoptr(RecordedRun) again = stress_tester_repeat(&search->tester, result->found);
        /* These limits are tight, so a busy machine is enough for a timeout. */
        if (!again || (again->outcome.code == VERDICT_TLE && !is_wanted(search, again))) {
            break;
        }
        if (!is_wanted(search, again)) {
            result->unsteady = true;
            counterexample_result_clear(result);
            return;
        }
        if (again->outcome.code == VERDICT_WA &&
            !recorded_run_has_same_result(again, result->found)) {
            result->unsteady = true;
        }
    }
    if (confirmed < LEAST_CONFIRMATIONS) {
        result->unfinished = true;
        counterexample_result_clear(result);
    }
}

CounterexampleResult counterexample_search(const StressTester *tester,
                                           CounterexampleOptions options)
{
    CounterexampleSearch search = {.tester = *tester, .options = options};
    const Reference *reference = tester->reference;
    bool described = reference->generator && reference->problem->description &&
                     (options.use_secrets || !stress_tester_uses_secrets(tester));
    if (options.failing) {
        try_test(&search, options.failing);
    }
    /* Time is kept back to confirm what is found. */
    double run_ms = search.result.found ? search.result.found->outcome.wall_ms : 0;
    StressTester searching = stress_tester_with_time_share(tester, 0.9);
    searching.until_us -= (gint64)(run_ms * 1000 * (LEAST_CONFIRMATIONS + 1));
    search.tester = stress_tester_with_time_share(&searching, described ? 0.2 : 0.5);
    if (options.failing && (!described || best_tokens(&search) > READABLE_TOKENS)) {
        try_smaller_tests(&search);
    }
    search.tester = searching;
    if (described) {
        search_described(&search);
    } else if (reference->generator && options.use_secrets) {
        search_generated(&search);
    }
    search.tester = *tester;
    if (search.result.found) {
        confirm(&search);
    }
    return search.result;
}
