#include "authoring/verify/mutants.h"

#include "language/lexer/tokens.h"

/* A change that does not compile, as of `<` in a template, is simply not counted. */
static const struct {
    const char *from;
    const char *to[2];
} SWAPS[] = {
    {"<", {"<=", ">"}},
    {"<=", {"<", ">="}},
    {">", {">=", "<"}},
    {">=", {">", "<="}},
    {"==", {"!="}},
    {"!=", {"=="}},
    {"===", {"!=="}},
    {"!==", {"==="}},
    {"+", {"-"}},
    {"-", {"+"}},
    {"*", {"+"}},
    {"/", {"*"}},
    {"%", {"/"}},
    {"+=", {"-=", "="}},
    {"-=", {"+=", "="}},
    {"<<", {">>"}},
    {"&&", {"||"}},
    {"||", {"&&"}},
    {"and", {"or"}},
    {"or", {"and"}},
    {"!", {""}},
    {"not", {""}},
    {"true", {"false"}},
    {"false", {"true"}},
    {"True", {"False"}},
    {"False", {"True"}},
    {"min", {"max"}},
    {"max", {"min"}},
    {"break", {"continue"}},
    {"continue", {"break"}},
    {"int64_t", {"int"}},
    {"uint64_t", {"unsigned"}},
    {"i64", {"i32"}},
    {"int64", {"int32"}},
    {"long", {"int"}},
    {"long long", {"int"}},
    {"double", {"float"}},
};

/* The lexer gives these operators as two or three tokens. */
static const char *const LONG_OPERATORS[] = {
    "===", "!==", "<<=", ">>=", "<=", ">=", "!=", "&&", "||", "+=",
    "-=",  "*=",  "/=",  "%=",  "<<", ">>", "//", "**", NULL};
enum { MAX_OPERATOR_TOKENS = 3 };

static void add(GArray *mutants, Mutant place, const char *replacement)
{
    g_strlcpy(place.replacement, replacement, sizeof place.replacement);
    g_array_append_val(mutants, place);
}

static void add_neighbours(GArray *mutants, Mutant place, guint64 number)
{
    g_autofree char *above = g_strdup_printf("%" G_GUINT64_FORMAT, number + 1);
    g_autofree char *below = g_strdup_printf("%" G_GUINT64_FORMAT, number - 1);
    add(mutants, place, above);
    if (number > 0) {
        add(mutants, place, below);
    }
}

static void add_swaps(GArray *mutants, Mutant place, const char *text)
{
    for (size_t index = 0; index < G_N_ELEMENTS(SWAPS); index++) {
        if (strcmp(text, SWAPS[index].from) != 0) {
            continue;
        }
        for (size_t choice = 0; choice < G_N_ELEMENTS(SWAPS[index].to); choice++) {
            if (SWAPS[index].to[choice]) {
                add(mutants, place, SWAPS[index].to[choice]);
            }
        }
    }
}

/* The tokens from `first` that are changed as one: an operator, "long long", or only that token. */
static TokenRange find_unit(const Tokens *tokens, size_t first)
{
    if (tokens_is(tokens, first, "long") && tokens_is(tokens, first + 1, "long")) {
        return (TokenRange){first, first + 2};
    }
    size_t end = first;
    while (end < first + MAX_OPERATOR_TOKENS && tokens_at(tokens, end).kind == TOKEN_PUNCTUATION) {
        end++;
    }
    for (; end > first + 1; end--) {
        g_autofree char *text = tokens_quote(tokens, (TokenRange){first, end});
        if (g_strv_contains(LONG_OPERATORS, text)) {
            return (TokenRange){first, end};
        }
    }
    return (TokenRange){first, first + 1};
}

void mutants_list(const BundleFile *file, GArray *mutants)
{
    size_t size = 0;
    const char *source = g_bytes_get_data(file->content, &size);
    g_autoptr(Tokens) tokens = tokens_read(source, size, tokens_syntax_of(file->name));
    size_t index = 0;
    while (index < tokens->count) {
        TokenRange unit = find_unit(tokens, index);
        g_autofree char *text = tokens_quote(tokens, unit);
        Mutant place = {file, source + tokens_at(tokens, index).offset, strlen(text), ""};
        guint64 number = 0;
        if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT64, &number, NULL)) {
            add_neighbours(mutants, place, number);
        } else {
            add_swaps(mutants, place, text);
        }
        index = unit.end;
    }
}

unsigned mutant_line_number(const Mutant *mutant)
{
    unsigned line = 1;
    for (const char *at = g_bytes_get_data(mutant->file->content, NULL); at < mutant->start; at++) {
        line += *at == '\n';
    }
    return line;
}

GBytes *mutant_apply(const Mutant *mutant)
{
    size_t size = 0;
    const char *source = g_bytes_get_data(mutant->file->content, &size);
    GString *changed = g_string_new_len(source, size);
    g_string_erase(changed, mutant->start - source, mutant->length);
    g_string_insert(changed, mutant->start - source, mutant->replacement);
    return g_string_free_to_bytes(changed);
}

char *mutant_show_line(const Mutant *mutant)
{
    const char *source = g_bytes_get_data(mutant->file->content, NULL);
    const char *newline = memrchr(source, '\n', mutant->start - source);
    g_autoptr(GBytes) changed = mutant_apply(mutant);
    const char *line =
        (const char *)g_bytes_get_data(changed, NULL) + (newline ? newline + 1 - source : 0);
    return g_strstrip(g_strndup(line, strcspn(line, "\n")));
}
