#include "language/compile/preamble.h"

#include "base/pattern.h"

/* No flag here names a file, so none can bring in what the header's build would not see. */
#define COMPILING_FLAG \
    "\\A-(std=[\\w+]+|O\\w*|[DU]\\w+(=[\\w.]*)?|W[\\w+=-]+|w|pedantic(-errors)?)\\z"

/* These change only the code that is made and how it is linked, not what a header's text means. */
#define LINKING_FLAG \
    "\\A-(static|s|l\\w+|fvisibility=hidden|fsanitize(=unreachable|-undefined-trap-on-error))\\z"

/* A backslash or its trigraph joins lines, even with white space after it. A lone CR ends one. */
#define LINE_COMMENT "//[^\\r\\n]*+(?<![\\\\\\s]|\\?\\?/)\\n"
#define PADDED_LINE_COMMENT "//(?:[^\\r\\n\\\\?]|\\?(?!\\?/))*+\\n"
#define BLOCK_COMMENT "/\\*(?:[^*]++|\\*(?![/\\\\?]))*+\\*/"
#define BLANK "(?:[ \\t\\n]++|" LINE_COMMENT "|" PADDED_LINE_COMMENT "|" BLOCK_COMMENT ")*+"

static bool begins_with_include(GBytes *source, const char *header)
{
    g_autofree char *name = g_regex_escape_string(header, -1);
    g_autofree char *form =
        g_strdup_printf("\\A" BLANK "#[ \\t]*include[ \\t]*(?:<%s>|\"%s\")", name, name);
    g_autoptr(Pattern) pattern = pattern_compile(form, 0, NULL);
    size_t size = 0;
    const char *text = g_bytes_get_data(source, &size) ?: "";
    return pattern && pattern_is_in(pattern, text, (gssize)size);
}

static bool are_known(char *const *flags)
{
    for (char *const *flag = flags; flag && *flag; flag++) {
        if (!pattern_matches(COMPILING_FLAG "|" LINKING_FLAG, 0, *flag)) {
            return false;
        }
    }
    return true;
}

/* What lies in a folder, such as bits/ or include/, may answer an include or a __has_include. */
static bool are_flat(const Bundle *files)
{
    for (size_t index = 0; index < files->len; index++) {
        const char *name = bundle_file(files, index)->name;
        if (strchr(name, '/') || g_str_has_suffix(name, ".gch")) {
            return false;
        }
    }
    return true;
}

bool preamble_fits(const Builder *builder, const char *header)
{
    char *const *sources = builder->values.sources;
    const BundleFile *source =
        sources[0] && !sources[1] ? bundle_find(builder->files, sources[0]) : NULL;
    return source && are_flat(builder->files) && !bundle_find(builder->files, header) &&
           are_known(builder->values.flags) && begins_with_include(source->content, header);
}

GStrv preamble_flags(char *const *flags)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char *const *flag = flags; flag && *flag; flag++) {
        if (!pattern_matches(LINKING_FLAG, 0, *flag)) {
            g_strv_builder_add(kept, *flag);
        }
    }
    return g_strv_builder_end(kept);
}

bool preamble_is_shadowed(const Bundle *files, char *const *headers)
{
    for (char *const *path = headers; *path; path++) {
        const char *slash = strrchr(*path, '/');
        if (bundle_find(files, slash ? slash + 1 : *path)) {
            return true;
        }
    }
    return false;
}
