#include "report/explain/family.h"

#include "report/explain/vary.h"

/* A smaller number leaves no room for a curve. */
enum { LEAST_STEPS = 8 };

static void family_clear(void *data)
{
    g_clear_pointer(&((Family *)data)->values, g_array_unref);
    g_free(((Family *)data)->measure);
}

static bool is_lone_word(const Value *value)
{
    return value->parameter->type.rank == 0 && value_has_words(value);
}

/* 0 for a lone number. */
static size_t side_of(const Value *value)
{
    if (is_lone_word(value)) {
        return g_ref_string_length(value->cells[0].word);
    }
    return value->parameter->type.rank > 0 ? MAX(value->rows, value->columns) : 0;
}

static size_t cells_of(const Value *value)
{
    return value->parameter->type.rank > 0 ? value_size(value) : side_of(value);
}

static const Value *find_largest(const Values *values)
{
    const Value *largest = values_at(values, 0);
    for (size_t index = 1; index < values->len; index++) {
        largest = cells_of(values_at(values, index)) > cells_of(largest) ? values_at(values, index)
                                                                         : largest;
    }
    return largest;
}

static void add_by_length(GArray *families, Values *values, FamilyKind kind)
{
    const Value *largest = find_largest(values);
    const Parameter *parameter = largest->parameter;
    Span lengths = is_lone_word(largest) ? parameter->word_length : parameter->length;
    if (side_of(largest) >= LEAST_STEPS) {
        Family family = {
            .kind = kind,
            .values = g_array_ref(values),
            .least = (guint64)fmaxl(lengths.least, 1),
            .most = side_of(largest),
            .measure = g_strconcat(parameter->type.rank == 2 ? "cells in " : "length of ",
                                   parameter->name, NULL),
        };
        g_array_append_val(families, family);
    }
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
    for (size_t index = 0; index < values->len; index++) {
        const Value *value = values_at(values, index);
        const Parameter *parameter = value->parameter;
        if (parameter->type.rank == 0 && parameter->type.base <= BASE_LONG &&
            value->cells[0].number >= LEAST_STEPS) {
            Family family = {
                .kind = FAMILY_NUMBER,
                .values = g_array_ref(values),
                .parameter = index,
                .least = (guint64)fmaxl(parameter->range.least, 1),
                .most = (guint64)value->cells[0].number,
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
    g_autoptr(GBytes) input = description ? lab_read_input(lab, lab->model) : NULL;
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

/* Of `length` places, the one that stands for place `index` of `count`. */
static size_t pick(const Family *family, size_t index, size_t count, size_t length)
{
    return family->kind == FAMILY_START || count < 2 ? index : index * (length - 1) / (count - 1);
}

static void add_scaled(const Family *family, const Value *whole, double share, Values *values)
{
    const Parameter *parameter = whole->parameter;
    Span lengths = parameter->length;
    size_t rows = parameter->type.rank < 2 ? 1 : span_clamp(lengths, ceil(whole->rows * share));
    size_t columns = span_clamp(lengths, ceil(whole->columns * share));
    Value *value = values_add(values, parameter, rows, columns);
    for (size_t index = 0; index < rows * columns; index++) {
        Cell cell = whole->cells[pick(family, index / columns, rows, whole->rows) * whole->columns +
                                 pick(family, index % columns, columns, whole->columns)];
        if (value_has_words(whole)) {
            size_t length = g_ref_string_length(cell.word);
            size_t part = span_clamp(parameter->word_length, ceil(length * share));
            value_set_word(value, index, cell.word, is_lone_word(whole) ? part : length);
        } else if (family->kind == FAMILY_MINIATURE && parameter->type.base <= BASE_LONG) {
            value->cells[index].number = span_clamp(parameter->range, ceill(cell.number * share));
        } else {
            value->cells[index] = cell;
        }
    }
}

static GBytes *make_described(const Lab *lab, const Family *family, guint64 step, double *size)
{
    bool by_number = family->kind == FAMILY_NUMBER;
    g_autoptr(Values) values = by_number ? values_copy(family->values) : values_new();
    for (size_t index = 0; !by_number && index < family->values->len; index++) {
        double share = nextafter((double)step / family->most, 0);
        add_scaled(family, values_at(family->values, index), share, values);
    }
    if (by_number) {
        values_at(values, family->parameter)->cells[0].number = step;
    }
    *size = by_number ? (double)step : (double)cells_of(find_largest(values));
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
    return lab_read_input(lab, bytes == family->most ? lab->model : test);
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
