#include "language/compile/precompiled_fit.h"

#include "base/pattern.h"
#include "language/lexer/directive.h"

/* No flag here names a file, so none can bring in what the header's build would not see. */
#define COMPILING_FLAG \
    "\\A-(std=[\\w+]+|O\\w*|[DU]\\w+(=[\\w.]*)?|W[\\w+=-]+|w|pedantic(-errors)?)\\z"

/* These change only the code that is made and how it is linked, not what a header's text means. */
#define LINKING_FLAG \
    "\\A-(static|s|l\\w+|fvisibility=hidden|fsanitize(=unreachable|-undefined-trap-on-error))\\z"

/* Whether each flag is one of the two kinds above. */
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

bool precompiled_fit_check(const BuildCommand *build_command, const char *header)
{
    char *const *sources = build_command->values.sources;
    if (!sources[0] || sources[1]) {
        return false;
    }
    /* The program's own files could be found in place of the system's. */
    if (!are_flat(build_command->files) || bundle_find(build_command->files, header)) {
        return false;
    }
    if (!are_known(build_command->values.flags)) {
        return false;
    }
    const BundleFile *source = bundle_find(build_command->files, sources[0]);
    return source && directive_source_begins_with_include(source->content, header);
}

GStrv precompiled_fit_flags(char *const *flags)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char *const *flag = flags; flag && *flag; flag++) {
        if (!pattern_matches(LINKING_FLAG, 0, *flag)) {
            g_strv_builder_add(kept, *flag);
        }
    }
    return g_strv_builder_end(kept);
}

bool precompiled_fit_is_shadowed(const Bundle *files, char *const *headers)
{
    for (char *const *path = headers; *path; path++) {
        const char *slash = strrchr(*path, '/');
        if (bundle_find(files, slash ? slash + 1 : *path)) {
            return true;
        }
    }
    return false;
}
