#include "engine/snippets/script_snippets.h"

#include "base/file.h"
#include "base/json.h"
#include "engine/snippets/snippet_files.h"
#include "language/compile/es_modules.h"
#include "language/project/entry_point.h"

FILE_EMBED(PYTHON_SNIPPET_MAIN, "judge/engine/snippets/harnesses/judge_snippet_main.py");
FILE_EMBED(SNIPPET_TOP_LEVEL, "judge/engine/unit_tests/harnesses/python/judge_top_level.py");
FILE_EMBED(NODE_SNIPPET_MAIN, "judge/engine/snippets/harnesses/judge_snippet_main.js");

/* Only code in the module itself can see what that does not export. */
#define NODE_SCOPE "\n;globalThis.judgeScopes?.push((judgeCode) => eval(judgeCode));\n"

typedef bool SourceChoice(const SnippetBuild *build, const BundleFile *file);

static bool is_entry_point(const SnippetBuild *build, const BundleFile *file)
{
    const char *entry = build->problem->course.entrypoint;
    return entry && entry_point_find(entry, build->request.language, build->own_files) == file;
}

/* Only one source can be the main program, and the others are for it to import. */
static bool is_main_program(const SnippetBuild *build, const BundleFile *file)
{
    if (!build->problem->snippets.are_one_source) {
        return false;
    }
    g_autofree char *stem = file_stem(file->name);
    g_autofree char *escaped = g_regex_escape_string(stem, -1);
    g_autofree char *regex = g_strconcat("\\b(import|from|require)\\b.*\\b", escaped, "\\b", NULL);
    g_autoptr(Pattern) import = pattern_compile(regex, 0, NULL);
    for (size_t index = 0; import && index < build->own_files->len; index++) {
        const BundleFile *other = bundle_file(build->own_files, index);
        size_t size = 0;
        const char *text = g_bytes_get_data(other->content, &size) ?: "";
        if (other != file && pattern_is_in(import, text, (gssize)size)) {
            return false;
        }
    }
    return true;
}

static bool is_in_starter(const SnippetBuild *build, const BundleFile *file)
{
    const Bundle *starter = build->problem->course.starter;
    return starter && bundle_find(starter, file->name);
}

static bool is_at_top(const SnippetBuild *build G_GNUC_UNUSED, const BundleFile *file)
{
    return !strchr(file->name, '/');
}

/* The sources whose names the snippets can use: those of the first choice that finds any. */
static GStrv list_modules(const SnippetBuild *build)
{
    static SourceChoice *const CHOICES[] = {is_entry_point, is_main_program, is_in_starter,
                                            is_at_top, NULL};
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    bool has_any = false;
    for (size_t choice = 0; choice < G_N_ELEMENTS(CHOICES) && !has_any; choice++) {
        for (size_t index = 0; index < build->own_files->len; index++) {
            const BundleFile *file = bundle_file(build->own_files, index);
            if (language_claims(build->request.language, file->name) &&
                (!CHOICES[choice] || CHOICES[choice](build, file))) {
                g_strv_builder_add(names, file->name);
                has_any = true;
            }
        }
    }
    return g_strv_builder_end(names);
}

static void put_harness(Bundle *files, const char *name, const char *template, GStrv modules)
{
    json_auto_t *list = json_array();
    for (char **module = modules; *module; module++) {
        json_array_append_new(list, json_from_text(*module));
    }
    g_autofree char *names = json_dumps(list, 0);
    g_autoptr(GString) text = g_string_new(template);
    g_string_replace(text, "[\"{{modules}}\"]", names, 1);
    bundle_put_text(files, name, text->str);
}

/* A slip in a file that is never loaded costs nothing. */
static void check_only_modules(Source *source, const void *modules)
{
    g_autoptr(GStrvBuilder) checked = g_strv_builder_new();
    for (char **name = source->sources; *name; name++) {
        if (g_strv_contains(modules, *name)) {
            g_strv_builder_add(checked, *name);
        }
    }
    g_strfreev(source->sources);
    source->sources = g_strv_builder_end(checked);
}

static Program *build_python(const SnippetBuild *build, const GPtrArray *tests G_GNUC_UNUSED,
                             Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) files = snippet_files_join(build);
    g_auto(GStrv) modules = list_modules(build);
    CompileRequest request = build->request;
    request.files = files;
    request.entry = "judge_harness/judge_snippet_main.py";
    request.amend = check_only_modules;
    request.amend_context = modules;
    put_harness(files, request.entry, PYTHON_SNIPPET_MAIN, modules);
    bundle_put_text(files, "judge_harness/judge_top_level.py", SNIPPET_TOP_LEVEL);
    return compile_program(build->box, &request, compilation, error);
}

static void open_scopes(Source *source, const void *modules)
{
    check_only_modules(source, modules);
    for (char *const *name = modules; *name; name++) {
        GBytes *content = bundle_find(source->files, *name)->content;
        GString *text =
            g_string_new_len(g_bytes_get_data(content, NULL), (gssize)g_bytes_get_size(content));
        g_autoptr(GBytes) opened = g_string_free_to_bytes(g_string_append(text, NODE_SCOPE));
        bundle_put(source->files, *name, opened);
    }
}

static Program *build_javascript(const SnippetBuild *build, const GPtrArray *tests G_GNUC_UNUSED,
                                 Compilation *compilation, GError **error)
{
    g_autoptr(Bundle) files = snippet_files_join(build);
    if (!es_modules_any_commonjs(build->request.language, files)) {
        es_modules_declare(build->request.language, files);
    }
    g_auto(GStrv) modules = list_modules(build);
    CompileRequest request = build->request;
    request.files = files;
    request.entry = "judge_harness/judge_snippet_main.cjs";
    request.amend = open_scopes;
    request.amend_context = modules;
    put_harness(files, request.entry, NODE_SNIPPET_MAIN, modules);
    return compile_program(build->box, &request, compilation, error);
}

const SnippetLanguage PYTHON_SNIPPETS = {.build = build_python, .is_script = true};
const SnippetLanguage JAVASCRIPT_SNIPPETS = {.build = build_javascript, .is_script = true};
