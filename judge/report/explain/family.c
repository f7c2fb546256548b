#include "report/explain/family.h"

#include "report/explain/vary.h"

/* A smaller number leaves no room for a curve. */
enum { LEAST_STEPS = 8 };

static void family_clear(void *data)
{
    g_clear_pointer(&((Family *)data)->values, values_unref);
    g_free(((Family *)data)->measure);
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

static void add_by_length(GArray *families, Values *values, FamilyKind kind)
{
    size_t largest = find_largest(values);
    ValueSize size = values_measure(values, largest);
    if (size.length < LEAST_STEPS) {
        return;
    }
    Family family = {
        .kind = kind,
        .values = values_ref(values),
        .least = MAX(size.least_length, 1),
        .most = size.length,
        .measure = g_strdup_printf("%s %s", size.label, values_parameter(values, largest)->name),
    };
    g_array_append_val(families, family);
}

static int compare_reach(const void *a, const void *b)
{
    guint64 first = ((const Family *)a)->most;
    guint64 second = ((const Family *)b)->most;
    return (first < second) - (first > second);
}

static void add_by_number(GArray *families, Values *values)
{
    size_t first = families->len;
    for (size_t index = 0; index < values->count; index++) {
        const Parameter *parameter = values_parameter(values, index);
        if (value_type_is_integer(parameter->type) && values->at[index].number >= LEAST_STEPS) {
            Family family = {
                .kind = FAMILY_NUMBER,
                .values = values_ref(values),
                .parameter = index,
                .least = (guint64)fmaxl(parameter->range.least, 1),
                .most = (guint64)values->at[index].number,
                .measure = g_strdup(parameter->name),
            };
            g_array_append_val(families, family);
        }
    }
    if (families->len > first) {
        qsort(&g_array_index(families, Family, first), families->len - first, sizeof(Family),
              compare_reach);
    }
}

GArray *family_list(const Lab *lab)
{
    const Reference *reference = lab->reference;
    const Description *description = reference->problem->description;
    const Recipe *recipe = lab->model->recipe;
    GArray *families = g_array_new(FALSE, FALSE, sizeof(Family));
    g_array_set_clear_func(families, family_clear);
    g_autoptr(GBytes) input = description ? lab_read_input(lab->model) : NULL;
    g_autoptr(Values) values = input ? values_parse(description, input, NULL) : NULL;
    if (values) {
        add_by_length(families, values, FAMILY_START);
        add_by_length(families, values, FAMILY_MINIATURE);
        add_by_number(families, values);
        return families;
    }
    if (recipe && recipe->generator && reference->kitchen &&
        test_generator_can_validate(reference->kitchen) && vary_largest(recipe) >= LEAST_STEPS) {
        Family generated = {FAMILY_GENERATED, .least = 1, .most = vary_largest(recipe),
                            .measure = g_strdup("words of input")};
        g_array_append_val(families, generated);
    }
    Family tests = {FAMILY_TESTS, .least = 1, .most = MAX(lab_input_bytes(lab->model), 1),
                    .measure = g_strdup("words of input")};
    g_array_append_val(families, tests);
    return families;
}

static Values *make_values(const Family *family, guint64 step, double *size)
{
    if (family->kind == FAMILY_NUMBER) {
        Values *values = values_copy(family->values);
        values->at[family->parameter].number = step;
        *size = (double)step;
        return values;
    }
    /* A little less, so that rounding a length up gives `step` and not one more. */
    double share = nextafter((double)step / (double)family->most, 0);
    ValueScale scale = {.length_share = share, .number_share = 1};
    if (family->kind == FAMILY_MINIATURE) {
        scale.number_share = share;
        scale.evenly = true;
    }
    Values *values = values_scale(family->values, scale);
    *size = (double)values_measure(values, find_largest(values)).cells;
    return values;
}

static GBytes *make_described(const Lab *lab, const Family *family, guint64 step, double *size)
{
    g_autoptr(Values) values = make_values(family, step, size);
    g_autoptr(GBytes) input = values_print(values);
    bool valid = lab->reference->kitchen ? lab_is_valid(lab, input) : values_are_valid(values);
    return valid ? g_steal_pointer(&input) : NULL;
}

/* The slow test itself at the last step, and before that the largest of at most `bytes`. */
static GBytes *take_test(const Lab *lab, const Family *family, guint64 bytes)
{
    g_autoptr(GPtrArray) tests = lab_tests_by_size(lab);
    const Test *test = tests->pdata[0];
    for (size_t index = 0; index < tests->len; index++) {
        test = lab_input_bytes(tests->pdata[index]) <= bytes ? tests->pdata[index] : test;
    }
    return lab_read_input(bytes == family->most ? lab->model : test);
}

static GBytes *generate(const Lab *lab, guint64 most)
{
    g_auto(GStrv) arguments = vary_capped(lab->model->recipe, most);
    return lab_generate(lab, lab->model->recipe, arguments);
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

GBytes *family_make(const Lab *lab, const Family *family, guint64 step, double *size)
{
    if (family->values) {
        return make_described(lab, family, step, size);
    }
    GBytes *input =
        family->kind == FAMILY_TESTS ? take_test(lab, family, step) : generate(lab, step);
    *size = input ? fmax((double)count_words(input), 1) : 0;
    return input;
}
