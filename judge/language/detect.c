#include "language/detect.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "language/lexer/tokens.h"

/* The bound keeps a pattern's backtracking short, whatever the source. */
enum { SIGN_BYTES = 8192, COMMENTED_SIGN_BYTES = 16 * SIGN_BYTES };

Syntax detect_syntax(const Language *language)
{
    g_autofree char *name = g_strconcat(".", language->extensions[0], NULL);
    return tokens_syntax_of(name);
}

static char *read_text(GBytes *content)
{
    g_autoptr(GBytes) clean = saved_text_clean_source(content);
    return g_strndup(g_bytes_get_data(clean, NULL) ?: "", g_bytes_get_size(clean));
}

/* Where the lexer does not know what a comment is, all the text counts as code. */
static char *read_code(GBytes *content, Syntax syntax)
{
    if (syntax == SYNTAX_UNKNOWN) {
        return read_text(content);
    }
    g_autoptr(Tokens) tokens = tokens_read_saved(content, syntax);
    return tokens_code(tokens);
}

static bool matches_start(const Pattern *pattern, const char *text)
{
    return pattern_is_in(pattern, text, (gssize)strnlen(text, SIGN_BYTES));
}

bool detect_in_code(const Pattern *pattern, GBytes *content, Syntax syntax)
{
    if (!pattern) {
        return false;
    }
    g_autofree char *code = read_code(content, syntax);
    return pattern_is_in(pattern, code, -1);
}

bool detect_in_sources(const char *regex, const Bundle *files, Syntax syntax)
{
    g_autoptr(Pattern) pattern = pattern_compile(regex, PATTERN_MULTILINE, NULL);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (tokens_syntax_of(file->name) == syntax &&
            detect_in_code(pattern, file->content, syntax)) {
            return true;
        }
    }
    return false;
}

bool detect_declared_encoding(const Language *language, GBytes *content)
{
    if (!language->declares_encoding) {
        return false;
    }
    g_autofree char *text = read_text(content);
    return matches_start(language->declares_encoding, text);
}

static bool has_sign(const Language *language, GBytes *content)
{
    if (!language->sign) {
        return false;
    }
    size_t size = MIN(g_bytes_get_size(content), COMMENTED_SIGN_BYTES);
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(content, 0, size);
    g_autofree char *code = read_code(start, detect_syntax(language));
    return matches_start(language->sign, code);
}

/* The first language that claims the file, unless a later one's sign is in it. */
static const Language *language_of(const Languages *languages, const BundleFile *file)
{
    const Language *found = NULL;
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        if (language_claims(language, file->name) &&
            (!found || has_sign(language, file->content))) {
            found = language;
        }
    }
    return found;
}

static bool claims_all(const Language *language, const GPtrArray *sources)
{
    for (size_t index = 0; index < sources->len; index++) {
        if (!language_claims(language, ((const BundleFile *)sources->pdata[index])->name)) {
            return false;
        }
    }
    return true;
}

/* Among files of several languages, such as a program and its test script, "main" decides. */
static const Language *choose(const Languages *languages, const GPtrArray *sources)
{
    const Language *common = NULL;
    const Language *of_main = NULL;
    unsigned mains = 0;
    for (size_t index = 0; index < sources->len; index++) {
        const BundleFile *file = sources->pdata[index];
        const Language *language = language_of(languages, file);
        bool better = !common || (language != common && language->sign);
        if (better && claims_all(language, sources)) {
            common = language;
        }
        g_autofree char *stem = file_stem(file->name);
        if (g_ascii_strcasecmp(stem, "main") == 0 && language != of_main) {
            of_main = language;
            mains++;
        }
    }
    if (common) {
        return common;
    }
    return mains == 1 ? of_main : NULL;
}

static void fail_unknown(const Languages *languages, const Bundle *files, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t index = 0; index < languages->len; index++) {
        const Language *language = languages->pdata[index];
        g_autofree char *item = g_strconcat(" .", language->extensions[0], NULL);
        if (!g_str_has_suffix(known->str, item)) {
            g_string_append(known, item);
        }
    }
    error_input(error, "unknown language: %s%s not a source file (%s); rename it or use --language",
                bundle_file(files, 0)->name, files->len == 1 ? " is" : ", like all the others, is",
                g_strchug(known->str));
}

static GPtrArray *list_sources(const Languages *languages, const Bundle *files)
{
    GPtrArray *sources = g_ptr_array_new();
    for (size_t index = 0; index < files->len; index++) {
        if (languages_claim(languages, bundle_file(files, index)->name)) {
            g_ptr_array_add(sources, files->pdata[index]);
        }
    }
    return sources;
}

bool detect_is_mixed(const Languages *languages, const Bundle *files)
{
    g_autoptr(GPtrArray) sources = list_sources(languages, files);
    for (size_t index = 0; index < languages->len; index++) {
        if (claims_all(languages->pdata[index], sources)) {
            return false;
        }
    }
    return true;
}

/* Names the first source, and the first that its language does not claim. */
void detect_fail_mixed(const Languages *languages, const Bundle *files, GError **error)
{
    g_autoptr(GPtrArray) sources = list_sources(languages, files);
    const BundleFile *first = sources->pdata[0];
    const Language *language = language_of(languages, first);
    const BundleFile *other = first;
    for (size_t index = 1; index < sources->len && language_claims(language, other->name);
         index++) {
        other = sources->pdata[index];
    }
    error_input(error, "%s and %s are in different languages; choose one with --language",
                first->name, other->name);
}

const Language *detect_language(const Languages *languages, const Bundle *files, GError **error)
{
    g_autoptr(GPtrArray) sources = list_sources(languages, files);
    if (sources->len == 0) {
        fail_unknown(languages, files, error);
        return NULL;
    }
    const Language *language = choose(languages, sources);
    if (!language) {
        detect_fail_mixed(languages, files, error);
    }
    return language;
}

static bool is_plainly_python2(const Bundle *files)
{
    g_autoptr(Pattern) sign =
        pattern_compile("\\A#!.*(python2|pypy2?\\s*$)|^[^#\"'\\n]*\\bprint +(>>|[\\w\"'])|"
                        "^[^#\\n]*(?<!def )\\b(raw_input|xrange)\\(|^\\s*except [\\w.]+, *\\w+:",
                        PATTERN_MULTILINE | PATTERN_UNICODE, NULL);
    g_autoptr(Pattern) shim = pattern_compile(
        "\\A#!.*python3|\\b(raw_input|xrange) *=|def (raw_input|xrange)", PATTERN_UNICODE, NULL);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        const char *extension = file_extension(file->name);
        if (strcmp(extension, "py2") == 0) {
            return true;
        }
        if (strcmp(extension, "py") != 0) {
            continue;
        }
        g_autofree char *code = read_code(file->content, SYNTAX_PYTHON);
        if (matches_start(sign, code) && !matches_start(shim, code)) {
            return true;
        }
    }
    return false;
}

const Language *detect_packages_language(const Languages *languages, const Bundle *files,
                                         GError **error)
{
    const Language *language = detect_language(languages, files, error);
    if (language && detect_syntax(language) == SYNTAX_PYTHON && is_plainly_python2(files)) {
        return languages_find(languages, "python2", error);
    }
    return language;
}

bool detect_any_language(const Languages *languages, const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        if (languages_claim(languages, bundle_file(files, index)->name)) {
            return true;
        }
    }
    return false;
}

size_t detect_count_sources(const Language *language, const Bundle *files)
{
    size_t count = 0;
    for (size_t index = 0; files && index < files->len; index++) {
        count += language_claims(language, bundle_file(files, index)->name);
    }
    return count;
}
