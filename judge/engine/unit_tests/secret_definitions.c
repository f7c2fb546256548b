#include "engine/unit_tests/secret_definitions.h"

#include "base/file.h"
#include "engine/unit_tests/frameworks.h"
#include "engine/unit_tests/word_counts.h"

typedef struct {
    const BundleFile *file;
    char *stem;
    Syntax syntax;
    Tokens *tokens;
    GArray *definitions; /* of SourceDefinition */
    GPtrArray *unused;   /* those of them that secret tests used, and no known code leads to */
    WordCounts *words;   /* of its code outside those */
    bool has_tests;
} ShownSource;

static void shown_source_free(void *data)
{
    ShownSource *source = data;
    g_free(source->stem);
    tokens_free(source->tokens);
    g_array_unref(source->definitions);
    g_ptr_array_unref(source->unused);
    g_hash_table_unref(source->words);
    g_free(source);
}

/* A string has code in it if it is formatted. In Python and Java, one without spaces may be a name.
 */
static bool may_have_names(const char *literal, Syntax syntax)
{
    if (syntax == SYNTAX_PYTHON || syntax == SYNTAX_JAVA) {
        return !strchr(literal, ' ') || strchr(literal, '{');
    }
    return *literal == '`';
}

static void add_words(WordCounts *words, const Tokens *tokens, size_t index, Syntax syntax)
{
    g_autofree char *text = tokens_text(tokens, index);
    TokenKind kind = tokens_at(tokens, index).kind;
    if (kind == TOKEN_WORD || (kind == TOKEN_LITERAL && may_have_names(text, syntax)) ||
        (kind == TOKEN_DIRECTIVE && !pattern_matches("^#\\s*include", 0, text))) {
        word_counts_add_words(words, text);
    }
}

/* A framework may find a test by the class and the function that its id has. Node's has titles. */
static void add_test_names(WordCounts *words, const UnitTest *test, Syntax syntax)
{
    const char *path = strstr(test->id, "::");
    if (path && syntax != SYNTAX_JAVASCRIPT) {
        g_autofree char *names = g_strndup(path, strcspn(path, "["));
        word_counts_add_words(words, names);
    }
}

static WordCounts *count_words(const Framework *framework, const Bundle *files)
{
    WordCounts *words = word_counts_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (frameworks_is_teachers_source(framework, file->name)) {
            g_autoptr(Tokens) tokens = tokens_read_saved(file->content, framework->syntax);
            for (size_t at = 0; at < tokens->count; at++) {
                add_words(words, tokens, at, framework->syntax);
            }
        }
    }
    return words;
}

static WordCounts *list_secret_words(const Problem *problem, UnitTestChoice *is_chosen,
                                     const Bundle *files)
{
    const Framework *framework = frameworks_find(problem->suite.framework);
    g_autoptr(WordCounts) left = count_words(framework, files);
    WordCounts *words = count_words(framework, problem->suite.files);
    word_counts_subtract(words, left);
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (test->unit.id && !is_chosen(test)) {
            add_test_names(words, &test->unit, framework->syntax);
        }
    }
    return words;
}

static ShownSource *read_source(const Problem *problem, UnitTestChoice *is_chosen,
                                const BundleFile *file)
{
    const Framework *framework = frameworks_find(problem->suite.framework);
    ShownSource *source = g_new0(ShownSource, 1);
    source->file = file;
    source->stem = file_stem(file->name);
    source->syntax = framework->syntax;
    source->tokens = tokens_read_saved(file->content, source->syntax);
    source->definitions = framework->list_definitions(source->tokens);
    source->unused = g_ptr_array_new();
    source->words = word_counts_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        const Test *test = problem_test(problem, index);
        if (!test_places_is_in_file(&test->unit, file->name)) {
            continue;
        }
        source->has_tests = true;
        if (is_chosen(test)) {
            add_test_names(source->words, &test->unit, source->syntax);
            if (source->syntax == SYNTAX_JAVA) {
                word_counts_add(source->words, source->stem);
            }
        }
    }
    return source;
}

static bool is_named_in(const SourceDefinition *definition, WordCounts *words)
{
    for (size_t index = 0; index < definition->names->len; index++) {
        if (g_hash_table_contains(words, definition->names->pdata[index])) {
            return true;
        }
    }
    return false;
}

/* The author's code may use what is meant to be used from elsewhere. */
static bool may_serve_author(const UnitSuite *suite, const ShownSource *source,
                             const SourceDefinition *definition)
{
    if (!suite->public_names || (source->has_tests && !definition->is_shared)) {
        return false;
    }
    for (size_t index = 0; index < definition->names->len; index++) {
        if (g_strv_contains((const char *const *)suite->public_names,
                            definition->names->pdata[index])) {
            return true;
        }
    }
    return false;
}

/* Adds to `unused` what `secret_words` name, and its words to those. Returns whether it added any.
 */
static bool find_used_by_secrets(const UnitSuite *suite, ShownSource *source,
                                 WordCounts *secret_words)
{
    size_t count = source->unused->len;
    for (size_t index = 0; index < source->definitions->len; index++) {
        SourceDefinition *definition = &g_array_index(source->definitions, SourceDefinition, index);
        if (!is_named_in(definition, secret_words) || may_serve_author(suite, source, definition) ||
            g_ptr_array_find(source->unused, definition, NULL)) {
            continue;
        }
        g_ptr_array_add(source->unused, definition);
        for (size_t at = definition->range.first; at < definition->range.end; at++) {
            add_words(secret_words, source->tokens, at, source->syntax);
        }
    }
    return source->unused->len > count;
}

static void add_words_in_use(ShownSource *source)
{
    g_autofree bool *is_unused = g_new0(bool, source->tokens->count + 1);
    for (size_t index = 0; index < source->unused->len; index++) {
        TokenRange range = ((const SourceDefinition *)source->unused->pdata[index])->range;
        for (size_t at = range.first; at < MIN(range.end, source->tokens->count); at++) {
            is_unused[at] = true;
        }
    }
    for (size_t at = 0; at < source->tokens->count; at++) {
        if (!is_unused[at]) {
            add_words(source->words, source->tokens, at, source->syntax);
        }
    }
}

/* Two files of tests may well use one name for different things. */
static bool is_in_use(const GPtrArray *sources, const ShownSource *owner,
                      const SourceDefinition *definition)
{
    for (size_t index = 0; index < sources->len; index++) {
        const ShownSource *user = sources->pdata[index];
        if (is_named_in(definition, user->words) &&
            (user == owner || definition->is_shared || !owner->has_tests ||
             strstr(user->tokens->text, owner->stem))) {
            return true;
        }
    }
    return false;
}

/* Takes out of `unused` what other code names. Returns whether there was any. */
static bool keep_those_in_use(const GPtrArray *sources)
{
    for (size_t index = 0; index < sources->len; index++) {
        add_words_in_use(sources->pdata[index]);
    }
    bool has_kept = false;
    for (size_t index = 0; index < sources->len; index++) {
        const ShownSource *source = sources->pdata[index];
        for (size_t each = source->unused->len; each-- > 0;) {
            if (is_in_use(sources, source, source->unused->pdata[each])) {
                g_ptr_array_remove_index(source->unused, each);
                has_kept = true;
            }
        }
    }
    return has_kept;
}

static int compare_places(const void *one, const void *other)
{
    size_t first = (*(SourceDefinition *const *)one)->range.first;
    size_t second = (*(SourceDefinition *const *)other)->range.first;
    return (first > second) - (first < second);
}

bool secret_definitions_remove(const Problem *problem, UnitTestChoice *is_chosen, Bundle *files)
{
    const Framework *framework = frameworks_find(problem->suite.framework);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(shown_source_free);
    for (size_t index = 0; index < files->len; index++) {
        if (frameworks_is_teachers_source(framework, bundle_file(files, index)->name)) {
            g_ptr_array_add(sources, read_source(problem, is_chosen, bundle_file(files, index)));
        }
    }
    g_autoptr(WordCounts) secret_words = list_secret_words(problem, is_chosen, files);
    for (bool has_found = true; has_found;) {
        has_found = false;
        for (size_t index = 0; index < sources->len; index++) {
            has_found |= find_used_by_secrets(&problem->suite, sources->pdata[index], secret_words);
        }
    }
    while (keep_those_in_use(sources)) {
        /* Each may lead to others. */
    }
    g_autoptr(Bundle) changed = bundle_new();
    for (size_t index = 0; index < sources->len; index++) {
        const ShownSource *source = sources->pdata[index];
        if (source->unused->len > 0) {
            g_ptr_array_sort(source->unused, compare_places);
            g_autoptr(GBytes) content = source_definitions_remove(source->unused, source->tokens);
            bundle_put(changed, source->file->name, content);
        }
    }
    bundle_put_all(files, changed);
    return changed->len > 0;
}
