#include "engine/snippets/java_snippets.h"

#include "base/file.h"
#include "engine/snippets/snippet_files.h"
#include "language/compile/java.h"

FILE_EMBED(JAVA_SNIPPET_MAIN, "judge/engine/snippets/harnesses/JudgeSnippetMain.java");

#define ENTRY "judge_harness/JudgeSnippetMain.java"
#define METHODS_CLASS "JudgeMethods"

/* What each snippet's source takes from the author's. */
typedef struct {
    char *package;    /* "org.example.", or "" */
    GString *imports; /* on one line */
    bool has_bare_methods;
} JavaContext;

static void java_context_clear(JavaContext *context)
{
    g_free(context->package);
    g_string_free(context->imports, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JavaContext, java_context_clear)

/* Where the package and the imports end. The imports are added to `imports`, if that is set. */
static size_t skip_imports(const Tokens *tokens, GString *imports)
{
    size_t index = 0;
    size_t offset = 0;
    while (tokens_is(tokens, index, "package import")) {
        size_t end = tokens_find(tokens, (TokenRange){index, tokens->count}, ";");
        if (end == tokens->count) {
            break;
        }
        if (imports && tokens_is(tokens, index, "import")) {
            g_autofree char *line = tokens_quote(tokens, (TokenRange){index, end + 1});
            g_string_append(imports, line);
        }
        offset = tokens_at(tokens, end).offset + 1;
        index = end + 1;
    }
    return offset;
}

static bool has_bare_methods(const Tokens *tokens)
{
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (tokens_is_word(tokens, index) && tokens_is(tokens, index + 1, "(") &&
            !tokens_is(tokens, index - 1, "@ . record")) {
            return true;
        }
    }
    return false;
}

static void blank(GString *text, Token token)
{
    memset(text->str + token.offset, ' ', token.length);
}

/* The snippets extend the class, so nothing in it may be private. Each line keeps its number. */
static void put_methods_in_class(const Tokens *tokens, GString *text)
{
    for (size_t index = 0; index < tokens->count; index++) {
        if (tokens_is(tokens, index, "private")) {
            blank(text, tokens_at(tokens, index));
        }
    }
    g_string_insert(text, (gssize)skip_imports(tokens, NULL), "class " METHODS_CLASS " { ");
    g_string_append(text, "\n}\n");
}

/* One source may then hold several classes that were meant to be public. */
static void drop_public(const Tokens *tokens, GString *text)
{
    for (size_t index = 0; index < tokens->count; index = tokens_after(tokens, index)) {
        if (tokens_is(tokens, index, "public") && tokens_is(tokens, index + 1, "class")) {
            blank(text, tokens_at(tokens, index));
        }
    }
}

static void read_source(const SnippetBuild *build, const BundleFile *file, Bundle *files,
                        JavaContext *context)
{
    g_autofree char *package = g_strdelimit(java_package_folder(file->content), "/", '.');
    if (!context->package) {
        context->package = g_strdup(package);
    } else if (*package && strcmp(package, context->package) != 0) {
        g_string_append_printf(context->imports, "import %s*;", package);
    }
    g_autoptr(Tokens) tokens = tokens_read_saved(file->content, SYNTAX_JAVA);
    g_autoptr(GString) text = g_string_new(tokens->text);
    if (tokens->balanced && !context->has_bare_methods && has_bare_methods(tokens)) {
        context->has_bare_methods = true;
        put_methods_in_class(tokens, text);
        bundle_put_text(files, file->name, text->str);
    } else if (build->problem->snippets.are_one_source) {
        skip_imports(tokens, context->imports);
        drop_public(tokens, text);
        bundle_put_text(files, file->name, text->str);
    }
}

/* A class outside any package cannot be imported, so the snippets go where those are. */
static void read_sources(const SnippetBuild *build, Bundle *files, JavaContext *context)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (size_t index = 0; index < build->own_files->len; index++) {
        const BundleFile *file = bundle_file(build->own_files, index);
        if (language_claims(build->request.language, file->name)) {
            g_autofree char *folder = java_package_folder(file->content);
            g_ptr_array_insert(sources, *folder ? -1 : 0, (BundleFile *)file);
        }
    }
    for (size_t index = 0; index < sources->len; index++) {
        read_source(build, sources->pdata[index], files, context);
    }
}

static void put_snippet(const JavaContext *context, const Test *test, Bundle *files)
{
    g_autofree char *code = snippet_files_text(&test->snippet);
    g_autoptr(Tokens) tokens = tokens_read(code, strlen(code), SYNTAX_JAVA);
    int body = (int)skip_imports(tokens, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    if (context->package && *context->package) {
        g_string_printf(text, "package %.*s;", (int)strlen(context->package) - 1, context->package);
    }
    g_string_append_printf(text,
                           "%s%.*s public class " SNIPPET_NAME "%zu%s { "
                           "public void judgeRun(java.lang.String[] judgeArguments) "
                           "throws java.lang.Throwable {\n%s\n; } }\n",
                           context->imports->str, body, code, test->index,
                           context->has_bare_methods ? " extends " METHODS_CLASS : "", code + body);
    g_autofree char *name = g_strdup_printf(SNIPPET_NAME "%zu.java", test->index);
    bundle_put_text(files, name, text->str);
}

static Program *build_java(const SnippetBuild *build, const GPtrArray *tests,
                           Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) files = snippet_files_join(build);
    g_auto(JavaContext) context = {.imports = g_string_new(NULL)};
    read_sources(build, files, &context);
    for (size_t index = 0; index < tests->len; index++) {
        put_snippet(&context, tests->pdata[index], files);
    }
    g_autofree char *prefix = g_strconcat(context.package ?: "", SNIPPET_NAME, NULL);
    g_autoptr(GString) harness = g_string_new(JAVA_SNIPPET_MAIN);
    g_string_replace(harness, "{{prefix}}", prefix, 1);
    bundle_put_text(files, ENTRY, harness->str);
    CompileRequest request = build->request;
    request.files = files;
    request.entry = ENTRY;
    return compile_program(build->box, &request, compilation, error);
}

const SnippetLanguage JAVA_SNIPPETS = {.build = build_java, .has_separate_files = true};
