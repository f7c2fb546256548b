#include "language/language.h"

#include "base/file.h"

/* An extension that the table writes with capitals, as C++'s "C", matches only that way. */
bool language_claims(const Language *language, const char *file_name)
{
    const char *extension = file_extension(file_name);
    g_autofree char *lower = g_ascii_strdown(extension, -1);
    const char *const *extensions = (const char *const *)language->extensions;
    return g_strv_contains(extensions, extension) || g_strv_contains(extensions, lower);
}

bool language_is_c_or_cpp(const Language *language)
{
    return strcmp(language->id, "c") == 0 || strcmp(language->id, "cpp") == 0;
}
