#include "site/store/text_key.h"

#include <glib.h>
#include <stdbool.h>

char *text_key(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    g_autofree char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    GString *key = g_string_new(NULL);
    bool follows_space = false;
    for (const char *at = normal; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character)) {
            follows_space = key->len > 0;
        } else if (g_unichar_type(character) != G_UNICODE_FORMAT) {
            g_string_append(key, follows_space ? " " : "");
            g_string_append_unichar(key, character);
            follows_space = false;
        }
    }
    return g_string_free(key, FALSE);
}
