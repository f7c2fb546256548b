#include "engine/function/declared_type.h"

#include "base/text.h"

#include <math.h>

/* Aliases may refer to each other without end. */
enum { MAX_EXPANSIONS = 32, MAX_QUOTED_CHARS = 60 };

#define CONTAINERS "vector List ArrayList LinkedList Collection Array ReadonlyArray"
#define C_KEYWORDS "signed unsigned short long int char double"

static const DeclaredScalar SCALARS[] = {
    {"void", DECLARED_VOID, 0},          {"byte", DECLARED_SIGNED, 8},
    {"int8_t", DECLARED_SIGNED, 8},      {"int16_t", DECLARED_SIGNED, 16},
    {"int32_t", DECLARED_SIGNED, 32},    {"int64_t", DECLARED_SIGNED, 64},
    {"ssize_t", DECLARED_SIGNED, 64},    {"ptrdiff_t", DECLARED_SIGNED, 64},
    {"Integer", DECLARED_SIGNED, 32},    {"Long", DECLARED_SIGNED, 64},
    {"uint8_t", DECLARED_UNSIGNED, 8},   {"uint16_t", DECLARED_UNSIGNED, 16},
    {"uint32_t", DECLARED_UNSIGNED, 32}, {"uint64_t", DECLARED_UNSIGNED, 64},
    {"size_t", DECLARED_UNSIGNED, 64},   {"float", DECLARED_REAL, 32},
    {"Double", DECLARED_REAL, 64},       {"number", DECLARED_NUMBER, 54},
    {"bigint", DECLARED_BIGINT, 64},     {"bool", DECLARED_BOOL, 1},
    {"_Bool", DECLARED_BOOL, 1},         {"boolean", DECLARED_BOOL, 1},
    {"Boolean", DECLARED_BOOL, 1},       {"string", DECLARED_STRING, 0},
    {"String", DECLARED_STRING, 0},      {"Character", DECLARED_CHARACTER, 16},
    {"ListNode", DECLARED_LIST_NODE, 0}, {"TreeNode", DECLARED_TREE_NODE, 0},
};

typedef struct {
    GHashTable *aliases;
    int expansions;
    DeclaredType declared;
    GString *keywords; /* C's, which combine */
    bool is_unknown;
} TypeReader;

static void read_range(TypeReader *reader, const Tokens *tokens, TokenRange range);

static bool has_scalar(const TypeReader *reader)
{
    return reader->declared.scalar.spelling || reader->keywords->len > 0;
}

static void read_word(TypeReader *reader, const Tokens *tokens, size_t index)
{
    g_autofree char *word = tokens_text(tokens, index);
    bool is_keyword = tokens_is(tokens, index, C_KEYWORDS);
    const char *alias = g_hash_table_lookup(reader->aliases, word);
    /* After the scalar, a word is the parameter's name, even if it is an alias too. */
    bool may_be_type = is_keyword || !has_scalar(reader);
    if (alias && may_be_type && reader->expansions < MAX_EXPANSIONS) {
        reader->expansions++;
        g_autoptr(Tokens) inner = tokens_read(alias, strlen(alias), SYNTAX_C);
        read_range(reader, inner, (TokenRange){0, inner->count});
    } else if (tokens_is(tokens, index + 1, "<")) {
        reader->is_unknown |= !tokens_is(tokens, index, CONTAINERS);
        reader->declared.containers++;
        reader->declared.dimensions++;
    } else if (is_keyword) {
        g_string_append_printf(reader->keywords, "%s ", word);
    }
    for (size_t known = 0; known < G_N_ELEMENTS(SCALARS) && !has_scalar(reader); known++) {
        if (strcmp(word, SCALARS[known].spelling) == 0) {
            reader->declared.scalar = SCALARS[known];
        }
    }
}

static void read_range(TypeReader *reader, const Tokens *tokens, TokenRange range)
{
    DeclaredType *declared = &reader->declared;
    for (size_t index = range.first; index < range.end; index = tokens_after(tokens, index)) {
        if (tokens_is_word(tokens, index)) {
            read_word(reader, tokens, index);
        }
        declared->dimensions += tokens_is(tokens, index, "* [ ...");
        declared->brackets += tokens_is(tokens, index, "[");
        declared->ampersands += tokens_is(tokens, index, "&");
        /* A union, or a function's type. */
        reader->is_unknown |= tokens_is(tokens, index, "| (");
    }
}

/* The first row whose words are all there. Sizes are those of 64-bit Linux, and of Java. */
static DeclaredScalar combine_keywords(const char *keywords)
{
    static const struct {
        const char *words[2];
        DeclaredScalar scalar;
    } ROWS[] = {
        {{"double", "long"}, {"long double", DECLARED_REAL, 80}},
        {{"double", ""}, {"double", DECLARED_REAL, 64}},
        {{"char", "unsigned"}, {"unsigned char", DECLARED_UNSIGNED, 8}},
        {{"char", ""}, {"char", DECLARED_CHARACTER, 8}},
        {{"long long", "unsigned"}, {"unsigned long long", DECLARED_UNSIGNED, 64}},
        {{"long long", ""}, {"long long", DECLARED_SIGNED, 64}},
        {{"long", "unsigned"}, {"unsigned long", DECLARED_UNSIGNED, 64}},
        {{"long", ""}, {"long", DECLARED_SIGNED, 64}},
        {{"short", "unsigned"}, {"unsigned short", DECLARED_UNSIGNED, 16}},
        {{"short", ""}, {"short", DECLARED_SIGNED, 16}},
        {{"unsigned", ""}, {"unsigned", DECLARED_UNSIGNED, 32}},
        {{"", ""}, {"int", DECLARED_SIGNED, 32}},
    };
    size_t row = 0;
    while (!strstr(keywords, ROWS[row].words[0]) || !strstr(keywords, ROWS[row].words[1])) {
        row++;
    }
    return ROWS[row].scalar;
}

DeclaredType declared_type_read(const Outline *outline, TokenRange range)
{
    g_autoptr(GString) keywords = g_string_new(NULL);
    TypeReader reader = {.aliases = outline->aliases, .keywords = keywords};
    read_range(&reader, outline->tokens, range);
    if (keywords->len > 0) {
        reader.declared.scalar = combine_keywords(keywords->str);
    }
    if (reader.is_unknown || !has_scalar(&reader)) {
        return (DeclaredType){0};
    }
    return reader.declared;
}

bool declared_type_is_integer(DeclaredType declared)
{
    return declared.scalar.kind == DECLARED_SIGNED || declared.scalar.kind == DECLARED_UNSIGNED;
}

static bool holds_range(DeclaredType declared, Interval range)
{
    bool is_unsigned = declared.scalar.kind == DECLARED_UNSIGNED;
    long double bound = ldexpl(1, declared.scalar.bits - !is_unsigned);
    return range.least >= (is_unsigned ? 0 : -bound) && range.most < bound;
}

static bool is_of_scalar_kind(DeclaredType declared, TypeKind wanted)
{
    DeclaredKind kind = declared.scalar.kind;
    switch (wanted) {
    case TYPE_INT:
    case TYPE_LONG:
        return declared_type_is_integer(declared) || kind == DECLARED_NUMBER ||
               kind == DECLARED_BIGINT;
    case TYPE_DOUBLE:
        return kind == DECLARED_REAL || kind == DECLARED_NUMBER;
    case TYPE_BOOL:
        return kind == DECLARED_BOOL;
    case TYPE_STRING:
    case TYPE_TEXT:
        return kind == DECLARED_STRING;
    case TYPE_CHAR:
        /* TypeScript has only strings. */
        return kind == DECLARED_CHARACTER || g_strcmp0(declared.scalar.spelling, "string") == 0;
    case TYPE_LIST:
        return kind == DECLARED_LIST_NODE;
    case TYPE_TREE:
        return kind == DECLARED_TREE_NODE;
    case TYPE_VOID:
        return kind == DECLARED_VOID;
    default:
        return false;
    }
}

static bool is_of_type(DeclaredType declared, const ValueType *type)
{
    return declared.dimensions == value_type_dimensions(type) &&
           is_of_scalar_kind(declared, value_type_scalar(type)->kind);
}

bool declared_type_takes_characters(DeclaredType declared, const Parameter *parameter)
{
    const ValueType *type = parameter->type;
    if (!type->element || type->element->kind != TYPE_STRING || parameter->word_length.most != 1) {
        return false;
    }
    return declared.scalar.kind == DECLARED_CHARACTER &&
           declared.dimensions == value_type_dimensions(type);
}

bool declared_type_check_parameter(const Outline *outline, TokenRange written,
                                   DeclaredType declared, const Parameter *parameter,
                                   GError **error)
{
    const ValueType *type = parameter->type;
    const ValueType *scalar = value_type_scalar(type);
    if (!is_of_type(declared, type) && !declared_type_takes_characters(declared, parameter)) {
        g_autofree char *text = tokens_quote(outline->tokens, written);
        g_autofree char *quoted = text_quote(text, strlen(text), MAX_QUOTED_CHARS);
        return error_source(error, "has the parameter %s, which cannot take %s (%s)", quoted,
                            parameter->name, value_type_text(type));
    }
    Interval numbers = parameter_all_numbers(parameter);
    if (value_type_is_integer(scalar) && !holds_range(declared, numbers)) {
        return error_source(error,
                            "takes %s as %s, which is too narrow for values from %.0Lf to %.0Lf",
                            parameter->name, declared.scalar.spelling, numbers.least, numbers.most);
    }
    if (scalar->kind == TYPE_DOUBLE && declared.scalar.bits <= 32) {
        return error_source(error, "takes %s as float, which is too narrow for a double",
                            parameter->name);
    }
    return true;
}

bool declared_type_check_result(DeclaredType declared, const ValueType *type, GError **error)
{
    if (!is_of_type(declared, type)) {
        return error_source(error, "has the wrong return type for its result (%s)",
                            value_type_text(type));
    }
    int least_bits = value_type_scalar(type)->kind == TYPE_LONG ? 64 : 32;
    if (declared_type_is_integer(declared) && declared.scalar.bits < least_bits) {
        return error_source(error, "returns %s, which is too narrow for its result (%s)",
                            declared.scalar.spelling, value_type_text(type));
    }
    return true;
}
