/* A token as it is compared: one spelling stands for all that mean the same, in any language. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef enum {
    SYMBOL_NAME, /* a word that the author chose: only where else it is used matters */
    SYMBOL_ATOM, /* a literal, or a function of a library */
    SYMBOL_TYPE,
    SYMBOL_KEYWORD,
    SYMBOL_OPERATOR,
    SYMBOL_OPEN,
    SYMBOL_CLOSE,
} SymbolKind;

/* How tightly an operator holds its operands, the loosest first. */
typedef enum {
    BINDING_NONE,
    BINDING_COMMA,
    BINDING_KEYWORD,
    BINDING_ASSIGNMENT,
    BINDING_CHOICE,
    BINDING_OR,
    BINDING_AND,
    BINDING_COMPARISON,
    BINDING_BITS,
    BINDING_SUM,
    BINDING_PRODUCT,
    BINDING_PREFIX,
    BINDING_MEMBER,
} OperatorBinding;

typedef struct {
    guint32 code; /* symbol_code of its usual spelling */
    guint32 line;
    guint8 kind;    /* a SymbolKind */
    guint8 binding; /* a Binding */
    bool opens_line;
    bool declared;        /* a type stood before it */
    bool starts_function; /* it is the name in a function's head */
} Symbol;

/* The keyword, type or mark with this spelling; anything else is a name. */
Symbol symbol_spelt(const char *text, size_t length);

static inline guint32 symbol_code(const char *text, size_t length)
{
    guint32 code = 2166136261U;
    for (size_t index = 0; index < length; index++) {
        code = (code ^ (guint8)text[index]) * 16777619U;
    }
    return code;
}

static inline bool symbol_is(Symbol symbol, const char *spelling)
{
    return symbol.code == symbol_code(spelling, strlen(spelling));
}

/* Past either end there is a closing bracket of no kind. */
static inline Symbol symbol_at(const GArray *symbols, size_t index)
{
    return index < symbols->len ? g_array_index(symbols, Symbol, index)
                                : (Symbol){.kind = SYMBOL_CLOSE};
}

static inline Symbol symbol_last(const GArray *symbols)
{
    return symbol_at(symbols, (size_t)symbols->len - 1);
}
