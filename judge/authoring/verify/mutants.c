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

/* The lexer gives most operators a character at a time. */
static const char *const JOINED[] = {
    "===", "!==", "<<=", ">>=", "<=", ">=", "!=", "&&", "||",       "+=",
    "-=",  "*=",  "/=",  "%=",  "<<", ">>", "//", "**", "long long"};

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

static void add_changes(GArray *mutants, Mutant place)
{
    g_autofree char *text = g_strndup(place.start, place.length);
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT64, &number, NULL)) {
        add_neighbours(mutants, place, number);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(SWAPS); index++) {
        for (int choice = 0; choice < 2 && strcmp(text, SWAPS[index].from) == 0; choice++) {
            if (SWAPS[index].to[choice]) {
                add(mutants, place, SWAPS[index].to[choice]);
            }
        }
    }
}

static size_t joined_length(const Tokens *tokens, Token token)
{
    for (size_t index = 0; index < G_N_ELEMENTS(JOINED); index++) {
        if (g_str_has_prefix(tokens->text + token.offset, JOINED[index])) {
            return strlen(JOINED[index]);
        }
    }
    return token.length;
}

void mutants_list(const BundleFile *file, GArray *mutants)
{
    size_t size = 0;
    const char *source = g_bytes_get_data(file->content, &size);
    g_autoptr(Tokens) tokens = tokens_read(source, size, tokens_syntax_of(file->name));
    Mutant place = {.file = file, .line = 1, .start = source};
    for (size_t index = 0; index < tokens->count; index++) {
        Token token = tokens_at(tokens, index);
        if (source + token.offset < place.start + place.length) {
            continue;
        }
        while (place.start < source + token.offset) {
            place.line += *place.start++ == '\n';
        }
        place.length = joined_length(tokens, token);
        add_changes(mutants, place);
    }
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
