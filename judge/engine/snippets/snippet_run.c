#include "engine/snippets/snippet_run.h"

#include "engine/runner/run_end.h"
#include "engine/snippets/compiler_log.h"
#include "language/detect.h"

const CompiledSnippet *snippet_run_find(const Program *program, const Test *test)
{
    if (!program->snippets || test->index >= program->snippets->len) {
        return NULL;
    }
    return &g_array_index(program->snippets, CompiledSnippet, test->index);
}

char *snippet_run_start(const Problem *problem, const Program *program, const Test *test,
                        RunFiles *files)
{
    const Snippet *snippet = &test->snippet;
    if (!snippet->code) {
        return NULL;
    }
    char *key = g_uuid_string_random();
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%zu\n", key, test->index);
    g_string_append(text, problem->snippets.are_one_source ? " as_main" : "");
    g_string_append(text, problem->snippets.echo_input ? " echo_input" : "");
    g_string_append(text, snippet->counts_loading ? " counts_loading\n" : "\n");
    Syntax syntax = detect_syntax(program->language);
    if (syntax == SYNTAX_PYTHON || syntax == SYNTAX_JAVASCRIPT) {
        g_string_append(text, snippet->code);
    }
    g_autoptr(Bundle) shared = files->work;
    files->work = bundle_new();
    bundle_put_all(files->work, shared);
    bundle_put_text(files->work, "judge_snippet", text->str);
    return key;
}

/* What follows the key and `kind` on the harness's line of that kind, or NULL. */
static char *find_report(const char *key, const char *log, const char *kind)
{
    g_autofree char *start = g_strconcat(key, " ", kind, NULL);
    const char *found = strstr(log, start);
    if (!found) {
        return NULL;
    }
    found += strlen(start);
    return g_strndup(found, strcspn(found, "\n"));
}

bool snippet_run_has_ended(const Test *test, const char *key, const char *log)
{
    g_autofree char *end = find_report(key, log, "end");
    return end || test->snippet.may_exit;
}

char *snippet_run_clean_log(const char *key, const char *log)
{
    g_autofree char *regex = g_strconcat("\\n?", key, " .*\\n?", NULL);
    g_autoptr(Pattern) pattern = pattern_compile(regex, 0, NULL);
    return pattern_replace(pattern, log, "");
}

/*
 * The author's code could choose the name. So it must be one that the snippet uses and does not
 * define, which tells nothing of its data.
 */
static bool is_used_by_snippet(const Test *test, const Language *language, const char *name)
{
    const char *code = test->snippet.code;
    g_autoptr(Tokens) tokens = tokens_read(code, strlen(code), detect_syntax(language));
    bool is_used = false;
    for (size_t index = 0; index < tokens->count; index++) {
        g_autofree char *word = tokens_is_word(tokens, index) ? tokens_text(tokens, index) : NULL;
        if (g_strcmp0(word, name) == 0 && tokens_is(tokens, index + 1, "=")) {
            return false;
        }
        is_used |= g_strcmp0(word, name) == 0;
    }
    return is_used;
}

/* NULL if the name is not to be shown. */
static char *describe_missing(const Test *test, const Language *language, const char *name)
{
    if (!name || !is_used_by_snippet(test, language, name)) {
        return NULL;
    }
    return g_strdup_printf("%s is missing, or is declared differently", name);
}

void snippet_run_amend(const Test *test, const Language *language, const char *key, const char *log,
                       Outcome *outcome)
{
    g_autofree char *invalid = find_report(key, log, "invalid");
    g_autofree char *name = find_report(key, log, "missing ");
    g_autofree char *missing = describe_missing(test, language, name);
    if (invalid) {
        run_end_set_code(outcome, VERDICT_JE,
                         g_strdup("the test's own code is not valid in this language"));
    } else if (outcome->code == VERDICT_RTE && missing) {
        run_end_set_code(outcome, VERDICT_WA, g_steal_pointer(&missing));
    } else if (outcome->code == VERDICT_AC && !snippet_run_has_ended(test, key, log)) {
        run_end_set_code(outcome, VERDICT_RTE,
                         g_strdup("the program exited before the test's code was over"));
    }
}

char *snippet_run_describe_rejection(const Test *test, const Language *language,
                                     const char *rejection)
{
    g_autofree char *name = compiler_log_missing_name(rejection);
    return describe_missing(test, language, name)
               ?: g_strdup("the test's code does not compile with yours");
}
