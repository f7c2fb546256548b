#include "engine/unit_tests/native/test_repair.h"

#include "base/text.h"
#include "engine/unit_tests/native/compiler_errors.h"
#include "engine/unit_tests/native/declarations.h"

#define MISSING_CALL "judge_harness_missing"

enum { MAX_MESSAGE_BYTES = 1000 };

typedef struct {
    TestRepair *repair;
    Tokens *tokens;
    GArray *declarations;
    SourceEdits *edits;
    GHashTable *done; /* the declarations that have an edit */
} FileRepair;

TestRepair test_repair_start(const Bundle *tests)
{
    TestRepair repair = {
        .tests = bundle_new(),
        .causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    bundle_put_all(repair.tests, tests);
    return repair;
}

void test_repair_clear(TestRepair *repair)
{
    g_clear_pointer(&repair->tests, g_ptr_array_unref);
    g_clear_pointer(&repair->causes, g_hash_table_unref);
    g_clear_pointer(&repair->loss, g_free);
}

char *test_repair_quote(const char *text)
{
    g_autofree char *start = g_strndup(text, MAX_MESSAGE_BYTES);
    g_autofree char *escaped = g_strescape(start, NULL);
    g_autoptr(GString) quoted = g_string_new(escaped);
    text_replace_all(quoted, "??", "?\\?");
    return g_strconcat("\"", quoted->str, "\"", NULL);
}

static const char *find_cause(const TestRepair *repair, const CompilerError *error)
{
    return g_hash_table_lookup(repair->causes, error->name) ?: error->name;
}

static bool has_own_body(const FileRepair *file, const CDeclaration *declaration)
{
    return declaration->body && !tokens_is(file->tokens, declaration->body + 1, MISSING_CALL);
}

static void replace_body(FileRepair *file, const CDeclaration *function, const CompilerError *error)
{
    g_autofree char *name = test_repair_quote(find_cause(file->repair, error));
    g_autofree char *message = test_repair_quote(error->message);
    g_autofree char *body = g_strdup_printf("{ " MISSING_CALL "(%s, %s); }", name, message);
    source_edits_replace(file->edits, file->tokens,
                         (TokenRange){function->body, function->tokens.end}, body);
}

static void leave_out(FileRepair *file, const CDeclaration *declaration, const CompilerError *error)
{
    TestRepair *repair = file->repair;
    g_autofree char *cause = g_strdup(find_cause(repair, error));
    TokenRange range = declaration->tokens;
    for (size_t at = range.first; at < range.end; at = tokens_after(file->tokens, at)) {
        if (tokens_is_word(file->tokens, at)) {
            g_hash_table_insert(repair->causes, tokens_text(file->tokens, at), g_strdup(cause));
        }
    }
    bool is_macro = declarations_name(file->tokens, declaration) == range.first;
    if (is_macro && !repair->loss) {
        repair->loss = g_strconcat(cause, "\n", error->message, NULL);
    }
    source_edits_replace(file->edits, file->tokens, range, "");
}

/* Leaving out a check would let the code pass that it is there to stop. */
static bool is_check(const FileRepair *file, const CDeclaration *declaration)
{
    TokenRange range = declaration->tokens;
    return tokens_find(file->tokens, range, "static_assert _Static_assert") < range.end;
}

static bool calls(const FileRepair *file, const CDeclaration *function, const char *name)
{
    for (size_t at = function->body; at < function->tokens.end; at++) {
        if (tokens_is(file->tokens, at, name) && tokens_is(file->tokens, at + 1, "(") &&
            !tokens_is(file->tokens, at - 1, ". > ->")) {
            return true;
        }
    }
    return false;
}

/* A compiler reports an undeclared function of C only where it is first called. */
static void replace_other_callers(FileRepair *file, const CompilerError *error)
{
    if (!strstr(error->message, "implicit declaration")) {
        return;
    }
    for (size_t index = 0; index < file->declarations->len; index++) {
        CDeclaration *function = &g_array_index(file->declarations, CDeclaration, index);
        if (has_own_body(file, function) && calls(file, function, error->name) &&
            g_hash_table_add(file->done, function)) {
            replace_body(file, function, error);
        }
    }
}

static void answer(FileRepair *file, unsigned line, const CompilerError *error)
{
    const CDeclaration *declaration = declarations_find(file->declarations, line);
    if (!declaration || is_check(file, declaration)) {
        return;
    }
    if (g_hash_table_add(file->done, (CDeclaration *)declaration)) {
        if (has_own_body(file, declaration)) {
            replace_body(file, declaration, error);
        } else {
            leave_out(file, declaration, error);
        }
    }
    replace_other_callers(file, error);
}

/* NULL if no error is set off in that file. */
static GBytes *repair_file(TestRepair *repair, const BundleFile *source, const GPtrArray *errors)
{
    g_autoptr(Tokens) tokens = tokens_read_saved(source->content, SYNTAX_C);
    g_autoptr(GArray) declarations = declarations_list(tokens);
    g_autoptr(SourceEdits) edits = source_edits_new();
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    FileRepair file = {repair, tokens, declarations, edits, done};
    for (size_t index = 0; index < errors->len; index++) {
        const CompilerError *error = errors->pdata[index];
        const ErrorPlace *outermost = (const ErrorPlace *)error->places->data;
        if (error->places->len > 0 && outermost->file == source->name) {
            answer(&file, outermost->line, error);
        }
    }
    return edits->len > 0 ? source_edits_apply(edits, tokens) : NULL;
}

bool test_repair_apply(TestRepair *repair, const char *log)
{
    g_autoptr(GPtrArray) errors = compiler_errors_read(log, repair->tests);
    g_autoptr(Bundle) changed = bundle_new();
    for (size_t index = 0; index < repair->tests->len; index++) {
        const BundleFile *file = bundle_file(repair->tests, index);
        bool is_code = tokens_syntax_of(file->name) == SYNTAX_C;
        g_autoptr(GBytes) content = is_code ? repair_file(repair, file, errors) : NULL;
        if (content) {
            bundle_put(changed, file->name, content);
        }
    }
    bundle_put_all(repair->tests, changed);
    repair->has_changed |= changed->len > 0;
    return changed->len > 0;
}
