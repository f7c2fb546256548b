#include "engine/snippets/c_snippets.h"

#include "base/file.h"
#include "base/words.h"
#include "engine/snippets/snippet_files.h"
#include "language/detect.h"
#include "language/outline/outline.h"
#include "language/project/c_includes.h"

FILE_EMBED(C_SNIPPET_MAIN, "judge/engine/snippets/harnesses/judge_snippet_main.c");

#define INCLUDE_LINE "^[ \\t]*#[ \\t]*include\\b.*"

/* A header is included only if a snippet seems to need it, since it may clash with the author. */
static const struct {
    const char *c;
    const char *cpp;
    const char *sign;
} HEADERS[] = {
    {"stdio.h", "cstdio", "\\b(\\w*printf|\\w*scanf|f?puts|putchar|getchar|fgets|fopen|NULL)\\b"},
    {"stdlib.h", "cstdlib", "\\b([mc]alloc|realloc|free|l*abs|qsort|s?rand|atoi|size_t)\\b"},
    {"string.h", "cstring", "\\b(strn?(len|cmp|cpy|cat|dup)|mem(set|cpy|cmp))\\b"},
    {"math.h", "cmath", "\\b(fabs|sqrt|floor|ceil|isnan|M_PI)\\b"},
    {"limits.h", "climits", "\\b(U?INT|U?L?LONG)_M(AX|IN)\\b"},
    {"stdint.h", "cstdint", "\\bu?int\\d+_t\\b"},
    {"assert.h", "cassert", "\\bassert\\b"},
    {NULL, "iostream", "\\b(cout|cin|cerr)\\b"},
    {NULL, "iomanip", "\\b(setw|setprecision|setfill)\\b"},
    {NULL, "sstream", "stringstream\\b"},
    {NULL, "string", "string\\b"},
    {NULL, "vector", "\\bvector\\s*<"},
    {NULL, "map", "\\bmap\\s*<"},
    {NULL, "set", "\\bset\\s*<"},
    {NULL, "stdexcept", "\\bcatch\\b"},
};

static bool is_cpp(const SnippetBuild *build)
{
    return language_claims(build->request.language, "a.cpp");
}

static bool any_matches(const GPtrArray *tests, const char *sign)
{
    for (size_t index = 0; index < tests->len; index++) {
        if (pattern_matches(sign, 0, ((const Test *)tests->pdata[index])->snippet.code)) {
            return true;
        }
    }
    return false;
}

static GPtrArray *list_all_snippets(const Problem *problem)
{
    GPtrArray *tests = g_ptr_array_new();
    for (size_t index = 0; index < problem->tests->len; index++) {
        if (problem_test(problem, index)->snippet.code) {
            g_ptr_array_add(tests, problem_test(problem, index));
        }
    }
    return tests;
}

/* It is the same in each build, so that the author's code compiles in all of them or in none. */
static void write_prelude(const SnippetBuild *build, GString *text)
{
    if (build->problem->snippets.prelude) {
        g_string_append(text, build->problem->snippets.prelude);
        return;
    }
    g_autoptr(GPtrArray) tests = list_all_snippets(build->problem);
    for (size_t index = 0; index < G_N_ELEMENTS(HEADERS); index++) {
        const char *header = is_cpp(build) ? HEADERS[index].cpp : HEADERS[index].c;
        if (header && any_matches(tests, HEADERS[index].sign)) {
            g_string_append_printf(text, "#include <%s>\n", header);
        }
    }
}

static bool has_header(const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        if (c_includes_is_header(bundle_file(files, index)->name)) {
            return true;
        }
    }
    return false;
}

/*
 * A lone source is included, and so are several that have no header. Otherwise they are linked. A
 * header is included unless an included file does that itself.
 */
static void write_includes(const SnippetBuild *build, const Bundle *files, GString *text)
{
    const Language *language = build->request.language;
    bool takes_sources =
        detect_count_sources(language, build->own_files) == 1 || !has_header(files);
    g_autoptr(Bundle) taken = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        bool is_own_source =
            language_claims(language, file->name) && bundle_find(build->own_files, file->name);
        if (c_includes_is_header(file->name) || (takes_sources && is_own_source)) {
            bundle_put(taken, file->name, file->content);
        }
    }
    g_autoptr(GHashTable) included = c_includes_list(taken);
    for (int are_headers = 1; are_headers >= 0; are_headers--) {
        for (size_t index = 0; index < taken->len; index++) {
            const char *name = bundle_file(taken, index)->name;
            if (c_includes_is_header(name) == are_headers && !c_includes_has(included, name)) {
                g_string_append_printf(text, "#include \"%s\"\n", name);
            }
        }
    }
}

static void write_snippet(const Test *test, GString *text)
{
    g_autofree char *whole = snippet_files_text(&test->snippet);
    g_autoptr(Pattern) include = pattern_compile(INCLUDE_LINE, PATTERN_MULTILINE, NULL);
    g_autofree char *line_one = g_strdup_printf("#line 1 \"" SNIPPET_NAME "%zu\"", test->index);
    for (PatternMatch *match = pattern_find(include, whole, -1); match;
         pattern_match_next(&match)) {
        g_autofree char *line = pattern_match_group(match, 0);
        g_string_append_printf(text, "%s\n%s\n", line_one, line);
    }
    g_autofree char *body = pattern_replace(include, whole, "");
    g_string_append_printf(text,
                           "%s\n__attribute__((noinline)) int " SNIPPET_NAME
                           "%zu(int argc, char **argv) { (void)argc; (void)argv; {\n"
                           "%s\n%s\n; } return 0; }\n",
                           line_one, test->index, line_one, body);
}

static void write_snippets(const SnippetBuild *build, const GPtrArray *tests, GString *text)
{
    /* Contest code often gives `int` another meaning. */
    g_string_append(text, "#undef int\n");
    if (is_cpp(build)) {
        g_string_append(text, "namespace std {}\nusing namespace std;\n");
    } else {
        if (any_matches(tests, "\\b(bool|true|false)\\b")) {
            g_string_append(text, "#include <stdbool.h>\n");
        }
        g_string_append(text, "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n");
    }
    for (size_t index = 0; index < tests->len; index++) {
        write_snippet(tests->pdata[index], text);
    }
    g_string_append_printf(text,
                           "#line 1 \"judge_snippets\"\n"
                           "%svoid judge_run_snippet(int judge_number, int argc, char **argv) {\n"
                           "(void)judge_number; (void)argc; (void)argv;\n",
                           is_cpp(build) ? "extern \"C\" " : "");
    for (size_t index = 0; index < tests->len; index++) {
        size_t number = ((const Test *)tests->pdata[index])->index;
        g_string_append_printf(text, "if (judge_number == %zu) " SNIPPET_NAME "%zu(argc, argv);\n",
                               number, number);
    }
    g_string_append(text, "}\n");
}

/* No main is run, but a program may have only one. The author's first keeps its name. */
static void rename_mains(const Language *language, const Bundle *from, Bundle *files, size_t *count)
{
    for (size_t index = 0; index < from->len; index++) {
        const BundleFile *file = bundle_file(from, index);
        if (!language_claims(language, file->name)) {
            continue;
        }
        g_autoptr(Outline) outline = outline_new(file->name, file->content, SYNTAX_C);
        outline_c(outline);
        const Definition *found = outline_find_main(outline);
        if (found && (*count)++ > 0) {
            g_autoptr(GString) text = g_string_new(outline->tokens->text);
            g_autofree char *prefix = g_strdup_printf("judge_unused_%zu_", *count);
            g_string_insert(text, tokens_at(outline->tokens, found->place).offset, prefix);
            bundle_put_text(files, file->name, text->str);
        }
    }
}

static bool are_balanced(const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) == SYNTAX_C && !c_includes_is_header(file->name)) {
            g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_C);
            if (!tokens->balanced) {
                return false;
            }
        }
    }
    return true;
}

static Program *build_c(const SnippetBuild *build, const GPtrArray *tests, Compilation *compilation,
                        GError **error)
{
    const Language *language = build->request.language;
    g_autoptr(Bundle) files = snippet_files_join(build);
    size_t mains = 0;
    rename_mains(language, build->own_files, files, &mains);
    rename_mains(language, build->given_files, files, &mains);
    g_autoptr(GString) text = g_string_new(NULL);
    write_prelude(build, text);
    /* In an included source, a bracket that is left open would be reported in the judge's own. */
    if (tests->len > 0 || build->problem->snippets.prelude || are_balanced(build->own_files)) {
        write_includes(build, files, text);
    }
    write_snippets(build, tests, text);
    g_autofree char *name = g_strconcat("judge_snippets.", language->extensions[0], NULL);
    g_autofree char *entry = g_strconcat("judge_snippet_main.", language->extensions[0], NULL);
    bundle_put_text(files, name, text->str);
    bundle_put_text(files, entry, C_SNIPPET_MAIN);

    g_auto(GStrv) flags = words_concat(build->request.flags, (char *[]){"-Wl,--wrap=main", NULL});
    CompileRequest request = build->request;
    request.files = files;
    request.entry = entry;
    request.flags = flags;
    return compile_program(build->box, &request, compilation, error);
}

const SnippetLanguage C_SNIPPETS = {.build = build_c};
