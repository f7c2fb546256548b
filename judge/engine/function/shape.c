#include "engine/function/shape.h"

#include "base/text.h"

#include <math.h>

/* Aliases may refer to each other without end. */
enum { MAX_EXPANSIONS = 32, MAX_QUOTED_CHARS = 60 };

#define CONTAINERS "vector List ArrayList LinkedList Collection Array ReadonlyArray"
#define C_KEYWORDS "signed unsigned short long int char double"

static const Scalar SCALARS[] = {
    {"void", KIND_VOID, 0},          {"byte", KIND_SIGNED, 8},
    {"int8_t", KIND_SIGNED, 8},      {"int16_t", KIND_SIGNED, 16},
    {"int32_t", KIND_SIGNED, 32},    {"int64_t", KIND_SIGNED, 64},
    {"ssize_t", KIND_SIGNED, 64},    {"ptrdiff_t", KIND_SIGNED, 64},
    {"Integer", KIND_SIGNED, 32},    {"Long", KIND_SIGNED, 64},
    {"uint8_t", KIND_UNSIGNED, 8},   {"uint16_t", KIND_UNSIGNED, 16},
    {"uint32_t", KIND_UNSIGNED, 32}, {"uint64_t", KIND_UNSIGNED, 64},
    {"size_t", KIND_UNSIGNED, 64},   {"float", KIND_REAL, 32},
    {"Double", KIND_REAL, 64},       {"number", KIND_NUMBER, 54},
    {"bigint", KIND_BIGINT, 64},     {"bool", KIND_BOOL, 1},
    {"_Bool", KIND_BOOL, 1},         {"boolean", KIND_BOOL, 1},
    {"Boolean", KIND_BOOL, 1},       {"string", KIND_STRING, 0},
    {"String", KIND_STRING, 0},      {"Character", KIND_CHARACTER, 16},
};

typedef struct {
    GHashTable *aliases;
    int expansions;
    Shape shape;
    GString *keywords; /* C's, which combine */
    bool strange;
} Reading;

static void read_stretch(Reading *reading, const Tokens *tokens, Stretch stretch);

static bool has_scalar(const Reading *reading)
{
    return reading->shape.scalar.spelling || reading->keywords->len > 0;
}

static void read_word(Reading *reading, const Tokens *tokens, size_t index)
{
    g_autofree char *word = tokens_text(tokens, index);
    bool is_keyword = tokens_is(tokens, index, C_KEYWORDS);
    const char *alias = g_hash_table_lookup(reading->aliases, word);
    if (alias && (is_keyword || !has_scalar(reading)) && reading->expansions++ < MAX_EXPANSIONS) {
        g_autoptr(Tokens) inner = tokens_read(alias, strlen(alias), SYNTAX_C);
        read_stretch(reading, inner, (Stretch){0, inner->count});
    } else if (tokens_is(tokens, index + 1, "<")) {
        reading->strange = reading->strange || !tokens_is(tokens, index, CONTAINERS);
        reading->shape.containers++;
        reading->shape.rank++;
    } else if (is_keyword) {
        g_string_append_printf(reading->keywords, "%s ", word);
    }
    for (size_t known = 0; known < G_N_ELEMENTS(SCALARS) && !has_scalar(reading); known++) {
        if (strcmp(word, SCALARS[known].spelling) == 0) {
            reading->shape.scalar = SCALARS[known];
        }
    }
}

static void read_stretch(Reading *reading, const Tokens *tokens, Stretch stretch)
{
    Shape *shape = &reading->shape;
    for (size_t index = stretch.first; index < stretch.end; index = tokens_after(tokens, index)) {
        if (tokens_is_word(tokens, index)) {
            read_word(reading, tokens, index);
        }
        shape->rank += tokens_is(tokens, index, "* [ ...");
        shape->brackets += tokens_is(tokens, index, "[");
        shape->ampersands += tokens_is(tokens, index, "&");
        reading->strange = reading->strange || tokens_is(tokens, index, "| (");
    }
}

/* The first row whose words are all there. Sizes are those of 64-bit Linux, and of Java. */
static Scalar combine_keywords(const char *keywords)
{
    static const struct {
        const char *words[2];
        Scalar scalar;
    } ROWS[] = {
        {{"double", "long"}, {"long double", KIND_REAL, 80}},
        {{"double", ""}, {"double", KIND_REAL, 64}},
        {{"char", "unsigned"}, {"unsigned char", KIND_UNSIGNED, 8}},
        {{"char", ""}, {"char", KIND_CHARACTER, 8}},
        {{"long long", "unsigned"}, {"unsigned long long", KIND_UNSIGNED, 64}},
        {{"long long", ""}, {"long long", KIND_SIGNED, 64}},
        {{"long", "unsigned"}, {"unsigned long", KIND_UNSIGNED, 64}},
        {{"long", ""}, {"long", KIND_SIGNED, 64}},
        {{"short", "unsigned"}, {"unsigned short", KIND_UNSIGNED, 16}},
        {{"short", ""}, {"short", KIND_SIGNED, 16}},
        {{"unsigned", ""}, {"unsigned", KIND_UNSIGNED, 32}},
        {{"", ""}, {"int", KIND_SIGNED, 32}},
    };
    size_t row = 0;
    while (!strstr(keywords, ROWS[row].words[0]) || !strstr(keywords, ROWS[row].words[1])) {
        row++;
    }
    return ROWS[row].scalar;
}

Shape shape_read(const Outline *outline, Stretch stretch)
{
    g_autoptr(GString) keywords = g_string_new(NULL);
    Reading reading = {.aliases = outline->aliases, .keywords = keywords};
    read_stretch(&reading, outline->tokens, stretch);
    if (keywords->len > 0) {
        reading.shape.scalar = combine_keywords(keywords->str);
    }
    return reading.strange || !has_scalar(&reading) ? (Shape){0} : reading.shape;
}

bool shape_is_whole(Shape shape)
{
    return shape.scalar.kind == KIND_SIGNED || shape.scalar.kind == KIND_UNSIGNED;
}

static bool holds_range(Shape shape, Span range)
{
    bool is_unsigned = shape.scalar.kind == KIND_UNSIGNED;
    long double bound = ldexpl(1, shape.scalar.bits - !is_unsigned);
    return range.least >= (is_unsigned ? 0 : -bound) && range.most < bound;
}

static bool is_of_type(Shape shape, Type type)
{
    Kind kind = shape.scalar.kind;
    bool whole = shape_is_whole(shape) || kind == KIND_NUMBER || kind == KIND_BIGINT;
    const bool fits[] = {
        [BASE_INT] = whole,
        [BASE_LONG] = whole,
        [BASE_DOUBLE] = kind == KIND_REAL || kind == KIND_NUMBER,
        [BASE_BOOL] = kind == KIND_BOOL,
        [BASE_STRING] = kind == KIND_STRING,
    };
    return shape.rank == type.rank && fits[type.base];
}

bool shape_takes_characters(Shape shape, const Parameter *parameter)
{
    Type type = parameter->type;
    return shape.scalar.kind == KIND_CHARACTER && type.base == BASE_STRING && type.rank > 0 &&
           shape.rank == type.rank && parameter->word_length.most == 1;
}

char *shape_nest(const char *scalar, int rank, const char *before, const char *after)
{
    GString *type = g_string_new(scalar);
    for (int level = 0; level < rank; level++) {
        g_string_prepend(type, before);
        g_string_append(type, after);
    }
    return g_string_free(type, FALSE);
}

/* As judge.yaml writes it. */
static char *describe(Type type)
{
    return shape_nest(description_base_name(type.base), type.rank, "", "[]");
}

bool shape_check_parameter(const Outline *outline, Stretch written, Shape shape,
                           const Parameter *parameter, GError **error)
{
    Type type = parameter->type;
    if (!is_of_type(shape, type) && !shape_takes_characters(shape, parameter)) {
        g_autofree char *text = tokens_quote(outline->tokens, written);
        g_autofree char *quoted = text_quote(text, strlen(text), MAX_QUOTED_CHARS);
        g_autofree char *wanted = describe(type);
        return error_source(error, "has the parameter %s, which cannot take %s (%s)", quoted,
                            parameter->name, wanted);
    }
    if (type.base <= BASE_LONG && !holds_range(shape, parameter->range)) {
        return error_source(
            error, "takes %s as %s, which is too narrow for values from %.0Lf to %.0Lf",
            parameter->name, shape.scalar.spelling, parameter->range.least, parameter->range.most);
    }
    return type.base != BASE_DOUBLE || shape.scalar.bits > 32 ||
           error_source(error, "takes %s as float, which is too narrow for a double",
                        parameter->name);
}

bool shape_check_result(Shape shape, Type type, GError **error)
{
    g_autofree char *wanted = describe(type);
    if (!is_of_type(shape, type)) {
        return error_source(error, "has the wrong return type for its result (%s)", wanted);
    }
    return !shape_is_whole(shape) || shape.scalar.bits >= (type.base == BASE_LONG ? 64 : 32) ||
           error_source(error, "returns %s, which is too narrow for its result (%s)",
                        shape.scalar.spelling, wanted);
}
