#include "authoring/mutants.h"

#include "base/lexer.h"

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
    {"double", {"float"}},
};

static void add(GArray *mutants, const BundleFile *file, Token token, const char *replacement)
{
    Mutant mutant = {file, token.line, token.start, token.length, ""};
    g_strlcpy(mutant.replacement, replacement, sizeof mutant.replacement);
    g_array_append_val(mutants, mutant);
}

static void add_neighbours(GArray *mutants, const BundleFile *file, Token token)
{
    g_autofree char *text = g_strndup(token.start, token.length);
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT64, &number, NULL)) {
        return;
    }
    g_autofree char *above = g_strdup_printf("%" G_GUINT64_FORMAT, number + 1);
    g_autofree char *below = g_strdup_printf("%" G_GUINT64_FORMAT, number - 1);
    add(mutants, file, token, above);
    if (number > 0) {
        add(mutants, file, token, below);
    }
}

static void add_swaps(GArray *mutants, const BundleFile *file, const Token *token, Token whole)
{
    for (size_t index = 0; index < G_N_ELEMENTS(SWAPS); index++) {
        for (int choice = 0; choice < 2 && token_is(token, SWAPS[index].from); choice++) {
            if (SWAPS[index].to[choice]) {
                add(mutants, file, whole, SWAPS[index].to[choice]);
            }
        }
    }
}

void mutants_list(const BundleFile *file, GArray *mutants)
{
    g_autoptr(GArray) tokens = lexer_split(file->name, file->content);
    for (size_t index = 0; index < tokens->len; index++) {
        const Token *token = &g_array_index(tokens, Token, index);
        Token whole = *token;
        if (index + 1 < tokens->len && token_is(token, "long") && token_is(token + 1, "long")) {
            whole.length = token[1].start + token[1].length - token->start;
            index++;
        }
        if (token->kind == TOKEN_NUMBER) {
            add_neighbours(mutants, file, whole);
        } else {
            add_swaps(mutants, file, token, whole);
        }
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
