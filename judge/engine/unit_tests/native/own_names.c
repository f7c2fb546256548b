#include "engine/unit_tests/native/own_names.h"

#include "base/pattern.h"
#include "base/text.h"
#include "language/project/c_includes.h"

#define SUFFIX "_judge_own"

#define COMMENT_OR_LITERAL                                                     \
    "//[^\\n]*|/\\*[\\s\\S]*?\\*/|\"(?:\\\\.|[^\"\\\\\\n])*+\"|\\b\\d[\\w']*|" \
    "'(?:\\\\.|[^'\\\\\\n])*+'|#\\s*include\\s*<[^>\\n]*>"
#define HARNESS_NAMES "(?i:judge_harness)\\w*|__(?:wrap|real|asan|lsan|ubsan|sanitizer)_\\w+"
/* A framework's macros are made of these, so a macro of such a name would change them. */
#define KEYWORDS "if|else|do|while|for|switch|return|try|catch|throw|void"

static char *text_of(const BundleFile *file)
{
    return g_strndup(g_bytes_get_data(file->content, NULL) ?: "", g_bytes_get_size(file->content));
}

static bool defines_macro(const Bundle *files, const char *word)
{
    g_autofree char *regex = g_strconcat("#\\s*define\\s+\\Q", word, "\\E\\b", NULL);
    for (size_t index = 0; index < files->len; index++) {
        g_autofree char *text = text_of(bundle_file(files, index));
        if (pattern_matches(regex, 0, text)) {
            return true;
        }
    }
    return false;
}

static void rename_word(const PatternMatch *match, GString *result, void *given_files)
{
    g_autofree char *whole = pattern_match_group(match, 0);
    g_autofree char *word = pattern_match_named(match, "word");
    g_string_append(result, whole);
    if (!word || !defines_macro(given_files, word)) {
        g_string_append(result, SUFFIX);
    }
}

static Pattern *compile_reserved(const char *reserved)
{
    g_autofree char *regex = g_strdup_printf("(?:" COMMENT_OR_LITERAL ")(*SKIP)(*FAIL)"
                                             "|\\b(?:define|undef)\\s+(?:" KEYWORDS ")\\b"
                                             "|\\b(?<word>" HARNESS_NAMES "|%s)\\b",
                                             reserved);
    return pattern_compile(regex, PATTERN_BYTES, NULL);
}

static Bundle *list_code(const Bundle *files, GHashTable *included)
{
    Bundle *code = bundle_new();
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) == SYNTAX_C || c_includes_has(included, file->name)) {
            bundle_put(code, file->name, file->content);
        }
    }
    return code;
}

void own_names_separate(Bundle *own_files, const char *reserved, const Bundle *given_files)
{
    g_autoptr(Pattern) pattern = compile_reserved(reserved);
    g_autoptr(GHashTable) included = c_includes_list(own_files);
    g_autoptr(Bundle) code = list_code(own_files, included);
    for (size_t index = 0; index < code->len; index++) {
        const BundleFile *file = bundle_file(code, index);
        g_autofree char *text = text_of(file);
        g_autofree char *renamed =
            pattern_replace_with(pattern, text, rename_word, (Bundle *)given_files);
        if (strcmp(text, renamed) != 0) {
            bundle_put_text(own_files, file->name, renamed);
        }
    }
}

char *own_names_restore(const char *log)
{
    GString *restored = g_string_new(log);
    text_replace_all(restored, SUFFIX, "");
    return g_string_free(restored, FALSE);
}

#define OPEN_INCLUDED                                                      \
    "#pragma GCC diagnostic push\n"                                        \
    "#ifndef __cplusplus\n"                                                \
    "#pragma GCC diagnostic warning \"-Wimplicit-function-declaration\"\n" \
    "#endif\n"                                                             \
    "#pragma push_macro(\"main\")\n"                                       \
    "#ifndef main\n"                                                       \
    "#define main judge_harness_own_main_%zu\n"                            \
    "#endif\n"                                                             \
    "#line 1\n"
#define CLOSE_INCLUDED "\n\n#pragma pop_macro(\"main\")\n#pragma GCC diagnostic pop\n"

void own_names_wrap_included(Bundle *code, const Bundle *tests)
{
    g_autoptr(GHashTable) by_tests = c_includes_list(tests);
    g_autoptr(GHashTable) by_code = c_includes_list(code);
    for (size_t index = 0; index < code->len; index++) {
        const BundleFile *file = bundle_file(code, index);
        if (!c_includes_has(by_tests, file->name) && !c_includes_has(by_code, file->name)) {
            continue;
        }
        g_autofree char *text = text_of(file);
        if (!g_str_has_suffix(file->name, ".c") && !pattern_matches("\\bmain\\s*\\(", 0, text)) {
            continue;
        }
        g_autofree char *name = g_strdup(file->name);
        g_autofree char *wrapped = g_strdup_printf(OPEN_INCLUDED "%s" CLOSE_INCLUDED, index, text);
        bundle_put_text(code, name, wrapped);
    }
}
