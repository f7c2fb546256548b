#include "engine/function/go_rust_type.h"

/* Aliases may refer to each other without end. */
enum { MAX_EXPANSIONS = 32 };

static const DeclaredScalar GO_SCALARS[] = {
    {"int", DECLARED_SIGNED, 64},
    {"int8", DECLARED_SIGNED, 8},
    {"int16", DECLARED_SIGNED, 16},
    {"int32", DECLARED_SIGNED, 32},
    {"int64", DECLARED_SIGNED, 64},
    {"uint", DECLARED_UNSIGNED, 64},
    {"uint8", DECLARED_UNSIGNED, 8},
    {"uint16", DECLARED_UNSIGNED, 16},
    {"uint32", DECLARED_UNSIGNED, 32},
    {"uint64", DECLARED_UNSIGNED, 64},
    {"byte", DECLARED_CHARACTER, 8},
    {"rune", DECLARED_CHARACTER, 32},
    {"float32", DECLARED_REAL, 32},
    {"float64", DECLARED_REAL, 64},
    {"bool", DECLARED_BOOL, 1},
    {"string", DECLARED_STRING, 0},
    {"*ListNode", DECLARED_LIST_NODE, 0},
    {"*TreeNode", DECLARED_TREE_NODE, 0},
    {0},
};

static const DeclaredScalar RUST_SCALARS[] = {
    {"i8", DECLARED_SIGNED, 8},
    {"i16", DECLARED_SIGNED, 16},
    {"i32", DECLARED_SIGNED, 32},
    {"i64", DECLARED_SIGNED, 64},
    {"i128", DECLARED_SIGNED, 128},
    {"isize", DECLARED_SIGNED, 64},
    {"u8", DECLARED_UNSIGNED, 8},
    {"u16", DECLARED_UNSIGNED, 16},
    {"u32", DECLARED_UNSIGNED, 32},
    {"u64", DECLARED_UNSIGNED, 64},
    {"u128", DECLARED_UNSIGNED, 128},
    {"usize", DECLARED_UNSIGNED, 64},
    {"f32", DECLARED_REAL, 32},
    {"f64", DECLARED_REAL, 64},
    {"bool", DECLARED_BOOL, 1},
    {"char", DECLARED_CHARACTER, 32},
    {"String", DECLARED_STRING, 0},
    {"str", DECLARED_STRING, 0},
    {0},
};

/* A type's tokens with nothing between them, and with its aliases replaced. */
typedef struct {
    GHashTable *aliases;
    Syntax syntax;
    int expansions;
    GString *text;
} PlainType;

/* Rust's lifetimes, paths and `mut` say nothing of what a value is. */
static bool is_left_out(const Tokens *tokens, size_t index)
{
    return tokens_is(tokens, index, "' mut ::") || tokens_is(tokens, index - 1, "'") ||
           tokens_is(tokens, index + 1, "::");
}

static void append_range(PlainType *plain, const Tokens *tokens, TokenRange range)
{
    for (size_t index = range.first; index < range.end; index++) {
        g_autofree char *word = tokens_text(tokens, index);
        const char *alias = g_hash_table_lookup(plain->aliases, word);
        if (alias && plain->expansions < MAX_EXPANSIONS) {
            plain->expansions++;
            g_autoptr(Tokens) inner = tokens_read(alias, strlen(alias), plain->syntax);
            append_range(plain, inner, (TokenRange){0, inner->count});
        } else if (!is_left_out(tokens, index)) {
            g_string_append(plain->text, word);
        }
    }
}

static char *spell_plainly(const Outline *outline, TokenRange range, Syntax syntax)
{
    PlainType plain = {outline->aliases, syntax, .text = g_string_new(NULL)};
    append_range(&plain, outline->tokens, range);
    return g_string_free(plain.text, FALSE);
}

/* Moves `*text` past `prefix`, if it begins so. */
static bool skip(const char **text, const char *prefix)
{
    if (!g_str_has_prefix(*text, prefix)) {
        return false;
    }
    *text += strlen(prefix);
    return true;
}

static DeclaredType with_scalar(DeclaredType declared, const DeclaredScalar *scalars,
                                const char *name)
{
    for (; scalars->spelling; scalars++) {
        if (strcmp(scalars->spelling, name) == 0) {
            declared.scalar = *scalars;
            return declared;
        }
    }
    return (DeclaredType){0};
}

static const DeclaredType NO_RESULT = {.scalar = {"void", DECLARED_VOID, 0}};

DeclaredType go_type_read(const Outline *outline, TokenRange range, const ValueType *wanted)
{
    g_autofree char *text = spell_plainly(outline, range, SYNTAX_GO);
    if (!*text) {
        return NO_RESULT;
    }
    DeclaredType declared = {0};
    const char *rest = text;
    while (skip(&rest, "[]")) {
        declared.dimensions++;
    }
    declared = with_scalar(declared, GO_SCALARS, rest);
    bool is_number = value_type_is_integer(value_type_scalar(wanted));
    if (is_number && declared.scalar.kind == DECLARED_CHARACTER) {
        declared.scalar.kind = declared.scalar.bits == 8 ? DECLARED_UNSIGNED : DECLARED_SIGNED;
    }
    return declared;
}

DeclaredType rust_type_read(const Outline *outline, TokenRange range)
{
    g_autofree char *text = spell_plainly(outline, range, SYNTAX_RUST);
    if (!*text || strcmp(text, "()") == 0) {
        return NO_RESULT;
    }
    DeclaredType declared = {0};
    const char *rest = text;
    while (true) {
        if (skip(&rest, "Vec<") || skip(&rest, "&[")) {
            declared.dimensions++;
        } else if (!skip(&rest, "&")) {
            break;
        }
    }
    if (skip(&rest, "Option<Box<ListNode>>")) {
        declared.scalar = (DeclaredScalar){"ListNode", DECLARED_LIST_NODE, 0};
        return declared;
    }
    if (skip(&rest, "Option<Rc<RefCell<TreeNode>>>")) {
        declared.scalar = (DeclaredScalar){"TreeNode", DECLARED_TREE_NODE, 0};
        return declared;
    }
    g_autofree char *name = g_strndup(rest, strcspn(rest, ">]"));
    return with_scalar(declared, RUST_SCALARS, name);
}
