#include "engine/submission_rules.h"

#include "base/notebook.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "engine/included_files.h"
#include "engine/snippets/snippet_files.h"
#include "engine/submission_files.h"
#include "engine/unit_tests/suite_files.h"
#include "language/constructs/code_read.h"
#include "language/constructs/construct.h"
#include "language/detect.h"

enum { MAX_SHOWN_USES = 3, MAX_LINE_TOKENS = 100 };

typedef struct {
    const Code *own;
    const Code *starter;
    GString *breaches;
} RuleCheck;

/* `files` and `given` may be NULL. */
static Bundle *keep_sources(const Bundle *files, const Bundle *given, Syntax syntax)
{
    Bundle *sources = bundle_new();
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        Syntax own = tokens_syntax_of(file->name);
        bool is_source = own == syntax || (own == SYNTAX_UNKNOWN && files->len == 1);
        if (is_source && !(given && bundle_find(given, file->name))) {
            bundle_put(sources, file->name, file->content);
        }
    }
    return sources;
}

/* Removes from `sources` the unchanged copies of `teachers` (may be NULL), wherever they lie. */
static void remove_copies(Bundle *sources, const Bundle *teachers)
{
    if (!teachers) {
        return;
    }
    g_autoptr(GHashTable) texts =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (size_t index = 0; index < teachers->len; index++) {
        const BundleFile *file = bundle_file(teachers, index);
        if (tokens_syntax_of(file->name) != SYNTAX_UNKNOWN) {
            g_hash_table_add(texts, saved_text_clean_source(file->content));
        }
    }
    for (guint index = sources->len; index-- > 0;) {
        g_autoptr(GBytes) text = saved_text_clean_source(bundle_file(sources, index)->content);
        if (g_hash_table_contains(texts, text)) {
            g_ptr_array_remove_index(sources, index);
        }
    }
}

Bundle *submission_rules_select(const Problem *problem, const Languages *languages,
                                const Language *language, const Bundle *files, const char *entry)
{
    const Bundle *included = included_files_find(problem, languages, language);
    g_autoptr(Bundle) none = bundle_new();
    g_autoptr(Bundle) program =
        problem->suite.framework
            ? suite_files_select(problem, language, files, included ?: none)
            : submission_files_select(problem, language, files, included, entry);
    g_autoptr(Bundle) all = bundle_new();
    bundle_put_all(all, program);
    if (problem_has_snippets(problem)) {
        g_autoptr(Bundle) called =
            snippet_files_select(problem, language, files, included ?: none, NULL);
        bundle_put_all(all, called ?: none);
    }
    Bundle *own = keep_sources(all, included, detect_syntax(language));
    remove_copies(own, included);
    remove_copies(own, problem->libraries.files);
    return own;
}

/* The code on its line, without what an editor moves: spaces, comments and braces. */
static char *read_line(CodePlace place)
{
    const Tokens *tokens = place.file->tokens;
    size_t first = place.token;
    while (!tokens_at(tokens, first).opens_line && first > 0 &&
           place.token - first < MAX_LINE_TOKENS) {
        first--;
    }
    GString *line = g_string_new(NULL);
    size_t index = first;
    do {
        Token token = tokens_at(tokens, index);
        if (!tokens_is(tokens, index, "{ }")) {
            g_string_append_len(line, tokens->text + token.offset, MIN(token.length, 100));
        }
        index++;
    } while (index < MIN(tokens->count, place.token + MAX_LINE_TOKENS) &&
             !tokens_at(tokens, index).opens_line);
    return g_string_free(line, FALSE);
}

/* Of CodePlace. Each use in the starter excuses one on a line that reads the same. */
static GArray *find_own_uses(const RuleCheck *check, const char *text, Certainty certainty)
{
    GArray *own = g_array_new(FALSE, FALSE, sizeof(CodePlace));
    g_auto(Construct) construct = {0};
    if (!construct_parse(text, &construct)) {
        return own;
    }
    g_autoptr(GArray) given = construct_find(&construct, check->starter, certainty);
    g_autoptr(GPtrArray) excused = g_ptr_array_new_with_free_func(g_free);
    for (size_t index = 0; index < given->len; index++) {
        g_ptr_array_add(excused, read_line(g_array_index(given, CodePlace, index)));
    }
    g_autoptr(GArray) all = construct_find(&construct, check->own, certainty);
    for (size_t index = 0; index < all->len && own->len < MAX_SHOWN_USES; index++) {
        CodePlace place = g_array_index(all, CodePlace, index);
        g_autofree char *line = read_line(place);
        guint found = 0;
        if (g_ptr_array_find_with_equal_func(excused, line, g_str_equal, &found)) {
            g_ptr_array_remove_index_fast(excused, found);
        } else {
            g_array_append_val(own, place);
        }
    }
    return own;
}

static void check_banned(const RuleCheck *check, const char *text)
{
    g_autoptr(GArray) uses = find_own_uses(check, text, CERTAINTY_SURE);
    if (uses->len == 0) {
        return;
    }
    g_string_append_printf(check->breaches, "; `%s` is banned, and is used at", text);
    g_autofree char *last = NULL;
    for (size_t index = 0; index < uses->len; index++) {
        CodePlace place = g_array_index(uses, CodePlace, index);
        g_autofree char *line =
            notebook_name_line(place.file->source, tokens_line(place.file->tokens, place.token));
        g_autofree char *shown = text_inert(line, -1);
        if (g_strcmp0(shown, last) != 0) {
            g_string_append_printf(check->breaches, "%s %s", last ? "," : "", shown);
        }
        g_free(last);
        last = g_steal_pointer(&shown);
    }
}

static size_t count_mentions(const Code *code, const char *name)
{
    size_t count = 0;
    for (size_t number = 0; number < code->len; number++) {
        const Tokens *tokens = ((const CodeFile *)code->pdata[number])->tokens;
        for (size_t index = 0; index < tokens->count; index++) {
            count += tokens_is(tokens, index, name);
        }
    }
    return count;
}

/* A function or class that the starter defines looks like the author's own, and is not. */
static bool uses_given_definition(const RuleCheck *check, const char *name)
{
    for (size_t number = 0; number < check->starter->len; number++) {
        const CodeFile *file = check->starter->pdata[number];
        for (size_t index = 0; index < file->scopes->len; index++) {
            if (tokens_is(file->tokens, ((const CodeScope *)file->scopes->pdata[index])->name,
                          name)) {
                return count_mentions(check->own, name) > count_mentions(check->starter, name);
            }
        }
    }
    return false;
}

static void check_required(const RuleCheck *check, const char *text)
{
    g_autoptr(GArray) uses = find_own_uses(check, text, CERTAINTY_POSSIBLE);
    if (uses->len == 0 && !uses_given_definition(check, text)) {
        g_string_append_printf(check->breaches, "; `%s` is required, and the code does not use it",
                               text);
    }
}

static bool is_asked_for(const Problem *problem, const CodeFile *file)
{
    const Bundle *starter = problem->course.starter;
    return unit_suite_expects(&problem->suite, file->source->name) ||
           (starter && bundle_find(starter, file->source->name));
}

/*
 * With a bracket missing, nothing is sure, and the compiler has more to say. But beside the scripts
 * that the problem asks for, another may never be compiled.
 */
static bool is_readable(const Problem *problem, const Code *code, Syntax syntax)
{
    bool has_asked = false;
    bool has_broken_other = false;
    for (size_t index = 0; index < code->len; index++) {
        const CodeFile *file = code->pdata[index];
        bool is_asked = is_asked_for(problem, file);
        if (is_asked && !file->tokens->balanced) {
            return false;
        }
        has_asked |= is_asked;
        has_broken_other |= !file->tokens->balanced;
    }
    bool is_script = syntax == SYNTAX_PYTHON || syntax == SYNTAX_JAVASCRIPT;
    return !has_broken_other || (is_script && has_asked);
}

bool submission_rules_check(const Problem *problem, const Languages *languages,
                            const Language *language, const Bundle *files, const char *entry,
                            GError **error)
{
    const Coursework *course = &problem->course;
    if (!course->banned && !course->required) {
        return true;
    }
    Syntax syntax = detect_syntax(language);
    if (syntax == SYNTAX_UNKNOWN) {
        return error_input(
            error,
            "banned and required constructs cannot be checked in %s; leave it out of \"languages\"",
            language->name);
    }
    g_autoptr(Bundle) own_sources =
        submission_rules_select(problem, languages, language, files, entry);
    g_autoptr(Bundle) starter_sources = keep_sources(course->starter, NULL, syntax);
    g_autoptr(Code) own = code_read(own_sources, syntax);
    g_autoptr(Code) starter = code_read(starter_sources, syntax);
    g_autoptr(GString) breaches = g_string_new(NULL);
    RuleCheck check = {own, starter, breaches};
    for (char **text = course->banned; text && *text; text++) {
        check_banned(&check, *text);
    }
    bool may_require = is_readable(problem, own, syntax) && notebook_check_all(own_sources, NULL);
    for (char **text = course->required; may_require && text && *text; text++) {
        check_required(&check, *text);
    }
    return breaches->len == 0 || error_source(error, "%s", breaches->str + strlen("; "));
}
