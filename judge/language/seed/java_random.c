#include "language/seed/java_random.h"

#define SEEDED "judgeseed.SeededRandom"

static bool is_member(const Tokens *tokens, size_t index, const char *class, const char *member)
{
    return tokens_is(tokens, index, class) && tokens_is(tokens, index + 1, ". ::") &&
           tokens_is(tokens, index + 2, member);
}

static bool is_static_use(const Tokens *tokens, size_t index)
{
    return is_member(tokens, index, "Math StrictMath", "random") ||
           is_member(tokens, index, "Collections", "shuffle") ||
           is_member(tokens, index, "RandomGenerator", "getDefault");
}

/* The first token of the class's full name. */
static size_t find_package(const Tokens *tokens, size_t index)
{
    while (tokens_is(tokens, index - 1, ".") &&
           tokens_is(tokens, index - 2, "java util lang random concurrent")) {
        index -= 2;
    }
    return index;
}

static bool declares_random(const Bundle *files)
{
    for (size_t number = 0; number < files->len; number++) {
        const BundleFile *file = bundle_file(files, number);
        if (tokens_syntax_of(file->name) != SYNTAX_JAVA) {
            continue;
        }
        g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVA);
        for (size_t index = 0; index < tokens->count; index++) {
            if (tokens_is(tokens, index, "class") && tokens_is(tokens, index + 1, "Random")) {
                return true;
            }
        }
    }
    return false;
}

static bool is_redirected(const Tokens *tokens, size_t index, bool has_own_random)
{
    size_t first = find_package(tokens, index);
    if (tokens_is(tokens, first - 1, ".")) {
        return false;
    }
    if (tokens_is(tokens, index, "Random") && (first < index || !has_own_random)) {
        return tokens_is(tokens, first - 1, "new extends") ||
               is_member(tokens, index, "Random", "new");
    }
    if (tokens_is(tokens, index, "ThreadLocalRandom")) {
        return !tokens_is(tokens, first - 1, "import");
    }
    return is_static_use(tokens, index);
}

static GBytes *redirect(GBytes *source, bool has_own_random)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source, SYNTAX_JAVA);
    GString *text = g_string_new(NULL);
    size_t copied = 0;
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index,
                      "Random ThreadLocalRandom Math StrictMath Collections RandomGenerator") &&
            is_redirected(tokens, index, has_own_random)) {
            size_t start = tokens_at(tokens, find_package(tokens, index)).offset;
            g_string_append_len(text, tokens->text + copied, (gssize)(start - copied));
            g_string_append(text, SEEDED);
            copied = tokens_at(tokens, index).offset + tokens_at(tokens, index).length;
        }
    }
    return g_string_free_to_bytes(g_string_append(text, tokens->text + copied));
}

void java_random_redirect(Bundle *files)
{
    bool has_own_random = declares_random(files);
    g_autoptr(Bundle) changed = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) == SYNTAX_JAVA) {
            g_autoptr(GBytes) content = redirect(file->content, has_own_random);
            bundle_put(changed, file->name, content);
        }
    }
    bundle_put_all(files, changed);
}

size_t java_random_find_unfixed(const Tokens *tokens)
{
    bool has_all_math = false;
    bool has_all_collections = false;
    for (size_t index = 0; index < tokens->count; index++) {
        has_all_math |= is_member(tokens, index, "Math", "*");
        has_all_collections |= is_member(tokens, index, "Collections", "*");
        bool is_plain_call =
            !tokens_is(tokens, index - 1, ".") && tokens_is(tokens, index + 1, "(");
        if (is_plain_call && ((has_all_math && tokens_is(tokens, index, "random")) ||
                              (has_all_collections && tokens_is(tokens, index, "shuffle")))) {
            return index;
        }
    }
    return tokens->count;
}
