#include "language/compile/go.h"

#include "base/pattern.h"
#include "base/saved_text.h"
#include "language/detect.h"

/* No part of the path can be "..", or too long for a file's name. */
#define GO_MODULE "^module[ \\t]+\"?\\K\\w[\\w.-]{0,99}(/\\w[\\w.-]{0,99}){0,7}"

char *go_module_folder(const Bundle *files)
{
    const BundleFile *manifest = bundle_find(files, "go.mod");
    if (!manifest || saved_text_is_blank(manifest->content)) {
        return NULL;
    }
    g_autoptr(GBytes) content = saved_text_clean(manifest->content);
    g_autoptr(Pattern) pattern = pattern_compile(GO_MODULE, PATTERN_MULTILINE, NULL);
    g_autoptr(PatternMatch) match =
        pattern_find(pattern, g_bytes_get_data(content, NULL), (gssize)g_bytes_get_size(content));
    if (!match) {
        return NULL;
    }
    g_autofree char *module = pattern_match_group(match, 0);
    return g_strconcat("src/", module, "/", NULL);
}

bool go_is_in_main_package(const Language *language, const BundleFile *file, const char *entry)
{
    g_autofree char *folder = g_path_get_dirname(file->name);
    g_autofree char *main_folder = g_path_get_dirname(entry);
    if (strcmp(folder, main_folder) != 0 || g_str_has_suffix(file->name, "_test.go")) {
        return false;
    }
    if (strcmp(file->name, entry) == 0) {
        return true;
    }
    /* Another file with a main is another program. */
    return !detect_in_code(language->entry_sign, file->content, SYNTAX_GO);
}
