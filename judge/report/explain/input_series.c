#include "report/explain/input_series.h"

#include "report/explain/generator_arguments.h"

/* A smaller number leaves no room for a curve. */
enum { LEAST_STEPS = 8 };

static void input_series_clear(void *data)
{
    g_clear_pointer(&((InputSeries *)data)->values, values_unref);
    g_free(((InputSeries *)data)->measure);
}

/* The index of the parameter with the most cells. */
static size_t find_largest(const Values *values)
{
    size_t largest = 0;
    size_t most_cells = 0;
    for (size_t index = 0; index < values->count; index++) {
        size_t cells = values_measure(values, index).cells;
        if (cells > most_cells) {
            largest = index;
            most_cells = cells;
        }
    }
    return largest;
}

static void add_by_length(GArray *all_series, Values *values, InputSeriesKind kind)
{
    size_t largest = find_largest(values);
    ValueSize size = values_measure(values, largest);
    if (size.length < LEAST_STEPS) {
        return;
    }
    InputSeries series = {
        .kind = kind,
        .values = values_ref(values),
        .least = MAX(size.least_length, 1),
        .most = size.length,
        .measure = g_strdup_printf("%s %s", size.label, values_parameter(values, largest)->name),
    };
    g_array_append_val(all_series, series);
}

static int compare_largest_first(const void *a, const void *b)
{
    guint64 first = ((const InputSeries *)a)->most;
    guint64 second = ((const InputSeries *)b)->most;
    return (first < second) - (first > second);
}

static void add_by_number(GArray *all_series, Values *values)
{
    size_t first = all_series->len;
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        if (value_type_is_integer(parameter->type) && values->at[index].number >= LEAST_STEPS) {
            InputSeries series = {
                .kind = SERIES_NUMBER,
                .values = values_ref(values),
                .parameter = index,
                .least = (guint64)fmaxl(parameter->range.least, 1),
                .most = (guint64)values->at[index].number,
                .measure = g_strdup(parameter->name),
            };
            g_array_append_val(all_series, series);
        }
    }
    if (all_series->len > first) {
        qsort(&g_array_index(all_series, InputSeries, first), all_series->len - first,
              sizeof(InputSeries), compare_largest_first);
    }
}

static Values *read_model(const StressTester *tester)
{
    const Description *description = tester->reference->problem->description;
    if (!description) {
        return NULL;
    }
    g_autoptr(GBytes) input = stress_tester_read_input(tester->model);
    return input ? values_parse(description, input, NULL) : NULL;
}

/* Validators are needed to refuse the arguments that the generator was not meant for. */
static bool can_vary_generator(const StressTester *tester)
{
    const Recipe *recipe = tester->model->recipe;
    const TestGenerator *generator = tester->reference->generator;
    if (!recipe || !recipe->generator || !generator) {
        return false;
    }
    return test_generator_can_validate(generator) &&
           generator_arguments_largest(recipe) >= LEAST_STEPS;
}

GArray *input_series_list(const StressTester *tester)
{
    GArray *all_series = g_array_new(FALSE, FALSE, sizeof(InputSeries));
    g_array_set_clear_func(all_series, input_series_clear);
    g_autoptr(Values) values = read_model(tester);
    if (values) {
        add_by_length(all_series, values, SERIES_PREFIX);
        add_by_length(all_series, values, SERIES_SCALED);
        add_by_number(all_series, values);
        return all_series;
    }
    if (can_vary_generator(tester)) {
        InputSeries generated = {SERIES_GENERATED, .least = 1,
                                 .most = generator_arguments_largest(tester->model->recipe),
                                 .measure = g_strdup("words of input")};
        g_array_append_val(all_series, generated);
    }
    InputSeries tests = {SERIES_TESTS, .least = 1,
                         .most = MAX(stress_tester_input_bytes(tester->model), 1),
                         .measure = g_strdup("words of input")};
    g_array_append_val(all_series, tests);
    return all_series;
}

static Values *make_values(const InputSeries *series, guint64 step, double *size)
{
    if (series->kind == SERIES_NUMBER) {
        Values *values = values_copy(series->values);
        values->at[series->parameter].number = step;
        *size = (double)step;
        return values;
    }
    /* A little less, so that rounding a length up gives `step` and not one more. */
    double share = nextafter((double)step / (double)series->most, 0);
    ValueScale scale = {.length_share = share, .number_share = 1};
    if (series->kind == SERIES_SCALED) {
        scale.number_share = share;
        scale.evenly = true;
    }
    Values *values = values_scale(series->values, scale);
    *size = (double)values_measure(values, find_largest(values)).cells;
    return values;
}

static GBytes *make_described(const StressTester *tester, const InputSeries *series, guint64 step,
                              double *size)
{
    g_autoptr(Values) values = make_values(series, step, size);
    g_autoptr(GBytes) input = values_print(values);
    bool valid = tester->reference->generator ? stress_tester_is_valid(tester, input)
                                              : values_are_valid(values);
    return valid ? g_steal_pointer(&input) : NULL;
}

/* The slow test itself at the last step, and before that the largest of at most `bytes`. */
static GBytes *take_test(const StressTester *tester, const InputSeries *series, guint64 bytes)
{
    if (bytes == series->most) {
        return stress_tester_read_input(tester->model);
    }
    g_autoptr(GPtrArray) tests = stress_tester_tests_by_size(tester);
    const Test *test = tests->pdata[0];
    for (size_t index = 1; index < tests->len; index++) {
        if (stress_tester_input_bytes(tests->pdata[index]) <= bytes) {
            test = tests->pdata[index];
        }
    }
    return stress_tester_read_input(test);
}

static GBytes *generate(const StressTester *tester, guint64 most)
{
    g_auto(GStrv) arguments = generator_arguments_capped(tester->model->recipe, most);
    return stress_tester_generate(tester, tester->model->recipe, arguments);
}

static size_t count_words(GBytes *input)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(input, &size);
    size_t words = 0;
    for (size_t index = 0; index < size; index++) {
        words += !g_ascii_isspace(text[index]) && (index == 0 || g_ascii_isspace(text[index - 1]));
    }
    return words;
}

GBytes *input_series_make(const StressTester *tester, const InputSeries *series, guint64 step,
                          double *size)
{
    if (series->values) {
        return make_described(tester, series, step, size);
    }
    GBytes *input =
        series->kind == SERIES_TESTS ? take_test(tester, series, step) : generate(tester, step);
    *size = input ? fmax((double)count_words(input), 1) : 0;
    return input;
}
