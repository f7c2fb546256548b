#include "problem/description/narrowing.h"

#include "base/pattern.h"
#include "problem/description/kinds/string.h"
#include "problem/description/links.h"
#include "problem/description/sampler.h"

#include <stdlib.h>

/* What is put in one place of a drawn array or string. */
typedef struct {
    size_t parameter;
    bool is_last;       /* or else the first */
    long double number; /* or a character's code */
} FixedItem;

struct Narrowing {
    const Description *whole;
    Description description; /* with parameters of its own, which borrow their texts */
    GPtrArray *alphabets;
    GArray *fixed_items; /* of FixedItem */
    RandomSource source;
};

/* One word, as NAME.KEY=VALUE. */
typedef struct {
    size_t index;
    Parameter *parameter;
    const char *key; /* "" for the numbers or the characters */
    const char *value;
} NarrowingWord;

static const struct {
    const char *word;
    SampleStyle style;
} STYLES[] = {
    {"any", SAMPLE_MIXED},
    {"small", SAMPLE_TINY},
    {"extreme", SAMPLE_BOUNDS},
    {"sparse", SAMPLE_SPARSE},
};

typedef enum { SHAPED_NOTHING, SHAPED_ARRAY, SHAPED_TREE, SHAPED_GRAPH } ShapedKind;

static const struct {
    const char *name;
    ShapedKind kind;
    ValueShape shape;
} SHAPES[] = {
    {"ascending", SHAPED_ARRAY, SHAPE_ASCENDING}, {"descending", SHAPED_ARRAY, SHAPE_DESCENDING},
    {"balanced", SHAPED_TREE, SHAPE_BALANCED},    {"left", SHAPED_TREE, SHAPE_LEFT_PATH},
    {"right", SHAPED_TREE, SHAPE_RIGHT_PATH},     {"path", SHAPED_GRAPH, SHAPE_PATH},
    {"deep", SHAPED_GRAPH, SHAPE_DEEP},           {"star", SHAPED_GRAPH, SHAPE_STAR},
};

Narrowing *narrowing_new(const Description *description)
{
    Narrowing *narrowing = g_new(Narrowing, 1);
    *narrowing = (Narrowing){
        .whole = description,
        .description = *description,
        .alphabets = g_ptr_array_new_with_free_func(g_free),
        .fixed_items = g_array_new(FALSE, FALSE, sizeof(FixedItem)),
        .source = {.full = true, .style = SAMPLE_UNIFORM},
    };
    narrowing->description.parameters = g_array_new(FALSE, FALSE, sizeof(Parameter));
    g_array_append_vals(narrowing->description.parameters, description->parameters->data,
                        description->parameters->len);
    return narrowing;
}

void narrowing_free(Narrowing *narrowing)
{
    g_array_unref(narrowing->description.parameters);
    g_ptr_array_unref(narrowing->alphabets);
    g_array_unref(narrowing->fixed_items);
    g_free(narrowing);
}

static bool parse_number(const char *text, Interval within, long double *number)
{
    *number = strtold(text, NULL);
    return pattern_matches("\\A-?\\d+(e\\d\\d?)?\\z", 0, text) &&
           interval_contains(within, *number);
}

static bool narrow_interval(const char *text, Interval *bounds, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    Interval wanted = {0};
    if (!ends[0] || !parse_number(ends[0], *bounds, &wanted.least) ||
        !parse_number(ends[1] ?: ends[0], *bounds, &wanted.most) || wanted.least > wanted.most) {
        return error_input(error, "give a whole number or LEAST..MOST, within %.0Lf..%.0Lf",
                           bounds->least, bounds->most);
    }
    *bounds = wanted;
    return true;
}

static bool narrow_alphabet(Narrowing *narrowing, NarrowingWord word, GError **error)
{
    char *letters = string_expand_alphabet(word.value);
    g_ptr_array_add(narrowing->alphabets, letters);
    if (!letters || letters[strspn(letters, word.parameter->alphabet)]) {
        return error_input(error, "give some of the characters %s", word.parameter->alphabet);
    }
    word.parameter->alphabet = letters;
    return true;
}

static bool is_same(Interval one, Interval other)
{
    return one.least == other.least && one.most == other.most;
}

static bool is_grid(const Parameter *parameter)
{
    return parameter->type->kind == TYPE_GRID && parameter->graph == GRAPH_NONE;
}

/* What `key` bounds; or NULL. */
static Interval *find_interval(Parameter *parameter, const char *key)
{
    TypeKind kind = parameter->type->kind;
    bool is_graph = parameter->graph != GRAPH_NONE;
    if (!*key && is_graph) {
        return parameter_has_weights(parameter) ? &parameter->weights : NULL;
    }
    if (!*key) {
        return kind == TYPE_CALLS ? NULL : &parameter->range;
    }
    if (strcmp(key, "length") == 0 && parameter_lengths(parameter)->most > 0) {
        return parameter->graph == GRAPH_TREE ? NULL : parameter_lengths(parameter);
    }
    if (strcmp(key, "rows") == 0 && is_grid(parameter)) {
        return &parameter->length;
    }
    if (strcmp(key, "columns") == 0 && is_grid(parameter)) {
        return &parameter->columns;
    }
    bool has_inner_length = parameter->type->element && parameter->word_length.most > 0;
    if (strcmp(key, parameter->alphabet ? "word_length" : "nodes") == 0 && has_inner_length) {
        return &parameter->word_length;
    }
    return NULL;
}

static bool narrow(Narrowing *narrowing, NarrowingWord word, GError **error)
{
    if (!*word.key && word.parameter->alphabet) {
        return narrow_alphabet(narrowing, word, error);
    }
    Interval *bounds = find_interval(word.parameter, word.key);
    if (!bounds) {
        return error_input(error, "%s has no such bound", word.parameter->name);
    }
    if (!narrow_interval(word.value, bounds, error)) {
        return false;
    }
    const Parameter *whole = description_parameter(narrowing->whole, word.index);
    if (strcmp(word.key, "length") == 0 && is_grid(whole) &&
        is_same(whole->length, whole->columns)) {
        return narrow_interval(word.value, &word.parameter->columns, error);
    }
    return parameter_has_room_for_distinct(word.parameter) ||
           error_input(error, "these are too few numbers to be distinct; narrow the length first");
}

static ShapedKind shaped_kind(const Parameter *parameter)
{
    const ValueType *type = parameter->type;
    if (parameter->graph != GRAPH_NONE) {
        return SHAPED_GRAPH;
    }
    if (type->kind == TYPE_TREE) {
        return SHAPED_TREE;
    }
    bool has_numbers = parameter_is_row(parameter) && value_type_is_number(type->element);
    return parameter_is_string(parameter) || has_numbers ? SHAPED_ARRAY : SHAPED_NOTHING;
}

static bool set_shape(NarrowingWord word, GError **error)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t index = 0; index < G_N_ELEMENTS(SHAPES); index++) {
        if (SHAPES[index].kind != shaped_kind(word.parameter)) {
            continue;
        }
        if (strcmp(SHAPES[index].name, word.value) == 0) {
            word.parameter->shape = SHAPES[index].shape;
            return true;
        }
        g_string_append_printf(choices, "%s%s", choices->len ? ", " : "", SHAPES[index].name);
    }
    return error_input(error, "the shapes of %s are: %s", word.parameter->name,
                       choices->len ? choices->str : "none");
}

static bool fix_item(Narrowing *narrowing, NarrowingWord word, GError **error)
{
    FixedItem item = {word.index, strcmp(word.key, "last") == 0, (unsigned char)*word.value};
    bool is_character = parameter_is_string(word.parameter);
    if (shaped_kind(word.parameter) != SHAPED_ARRAY) {
        return error_input(error, "only a string or a row of numbers has a %s item", word.key);
    }
    if (is_character
            ? strlen(word.value) != 1
            : !parse_number(word.value, (Interval){G_MININT64, G_MAXINT64}, &item.number)) {
        return error_input(error, "give one %s", is_character ? "character" : "whole number");
    }
    g_array_append_val(narrowing->fixed_items, item);
    return true;
}

static bool set_style(Narrowing *narrowing, const char *text, GError **error)
{
    for (size_t index = 0; index < G_N_ELEMENTS(STYLES); index++) {
        if (strcmp(STYLES[index].word, text) == 0) {
            narrowing->source.style = STYLES[index].style;
            narrowing->source.full &= STYLES[index].style != SAMPLE_MIXED;
            return true;
        }
    }
    return error_input(error, "write any, small, extreme, sparse or NAME=LEAST..MOST");
}

static bool add_word(Narrowing *narrowing, const char *text, bool draws, GError **error)
{
    const char *equals = strchr(text, '=');
    if (!equals) {
        return draws ? set_style(narrowing, text, error)
                     : error_input(error, "write NAME=LEAST..MOST or NAME.length=LEAST..MOST");
    }
    g_autofree char *target = g_strndup(text, equals - text);
    g_auto(GStrv) parts = g_strsplit(target, ".", 2);
    GArray *parameters = narrowing->description.parameters;
    for (size_t index = 0; parts[0] && index < parameters->len; index++) {
        NarrowingWord word = {index, &g_array_index(parameters, Parameter, index), parts[1] ?: "",
                              equals + 1};
        if (strcmp(word.parameter->name, parts[0]) != 0) {
            continue;
        }
        if (draws && strcmp(word.key, "shape") == 0) {
            return set_shape(word, error);
        }
        if (draws && (strcmp(word.key, "first") == 0 || strcmp(word.key, "last") == 0)) {
            return fix_item(narrowing, word, error);
        }
        return narrow(narrowing, word, error);
    }
    return error_input(error, "the input in judge.yaml has no entry of that name");
}

static bool add_words(Narrowing *narrowing, char *const *words, bool draws, GError **error)
{
    for (char *const *word = words; word && *word; word++) {
        if (!add_word(narrowing, *word, draws, error)) {
            g_prefix_error(error, "%.60s: ", *word);
            return false;
        }
    }
    return true;
}

bool narrowing_add_bounds(Narrowing *narrowing, char *const *words, GError **error)
{
    return add_words(narrowing, words, false, error);
}

bool narrowing_add_draw(Narrowing *narrowing, char *const *words, GError **error)
{
    return add_words(narrowing, words, true, error);
}

bool narrowing_check(const Narrowing *narrowing, GBytes *input, GError **error)
{
    /* A link would outweigh the narrower bounds, and the whole description checks it anyway. */
    g_autoptr(GArray) parameters = g_array_copy(narrowing->description.parameters);
    for (size_t index = 0; index < parameters->len; index++) {
        Parameter *narrow = &g_array_index(parameters, Parameter, index);
        Parameter whole = *description_parameter(narrowing->whole, index);
        if (!is_same(narrow->range, whole.range)) {
            narrow->range_links = (IntervalLinks){0};
        }
        if (!is_same(*parameter_lengths(narrow), *parameter_lengths(&whole))) {
            narrow->length_links = (IntervalLinks){0};
        }
    }
    Description unlinked = narrowing->description;
    unlinked.parameters = parameters;
    g_autoptr(Values) values = values_parse(&unlinked, input, error);
    return values != NULL;
}

static void put_fixed_item(Values *values, FixedItem item)
{
    InputValue *value = &values->at[item.parameter];
    size_t length = values_measure(values, item.parameter).length;
    if (length == 0) {
        return;
    }
    size_t place = item.is_last ? length - 1 : 0;
    if (values_parameter(values, item.parameter)->type->element) {
        value->items[place].number = item.number;
    } else {
        value->string[place] = (char)item.number;
    }
}

static int compare_characters(const void *a, const void *b, void *shape)
{
    int order = *(const char *)a - *(const char *)b;
    return *(const ValueShape *)shape == SHAPE_DESCENDING ? -order : order;
}

/* The other kinds are drawn in their shapes. */
static void sort_strings(Values *values)
{
    for (size_t index = 0; index < values->count; index++) {
        ValueShape shape = values_parameter(values, index)->shape;
        if (shape != SHAPE_ANY && parameter_is_string(values_parameter(values, index))) {
            char *string = values->at[index].string;
            qsort_r(string, strlen(string), 1, compare_characters, &shape);
        }
    }
}

GBytes *narrowing_draw(const Narrowing *narrowing, guint32 seed, GError **error)
{
    RandomSource source = narrowing->source;
    /* So many hold back no length, nor either side of a grid. */
    size_t most = MIN(sampler_most_cells(&narrowing->description), G_MAXINT32);
    source.cells = 2 * most * most;
    g_autoptr(Values) values = sampler_draw_from(&narrowing->description, seed, source);
    sort_strings(values);
    if (links_are_in(narrowing->whole)) {
        g_autoptr(GBytes) drawn = values_print(values);
        if (!narrowing_check(narrowing, drawn, error)) {
            g_prefix_error(error, "narrow the earlier inputs too, since in what they allow, ");
            return NULL;
        }
    }
    for (size_t index = 0; index < narrowing->fixed_items->len; index++) {
        put_fixed_item(values, g_array_index(narrowing->fixed_items, FixedItem, index));
    }
    return values_print(values);
}
