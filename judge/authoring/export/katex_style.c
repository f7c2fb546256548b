#include "authoring/export/katex_style.h"

#include "base/file.h"

#include <stdint.h>

#define FOLDER "/usr/share/javascript/katex/"

/* A browser makes the other bold and slanted forms from these. */
/* clang-format off */
#define FONTS(X) \
    X(AMS_REGULAR, "AMS-Regular") \
    X(CALIGRAPHIC_REGULAR, "Caligraphic-Regular") \
    X(FRAKTUR_REGULAR, "Fraktur-Regular") \
    X(MAIN_BOLD, "Main-Bold") \
    X(MAIN_BOLDITALIC, "Main-BoldItalic") \
    X(MAIN_ITALIC, "Main-Italic") \
    X(MAIN_REGULAR, "Main-Regular") \
    X(MATH_BOLDITALIC, "Math-BoldItalic") \
    X(MATH_ITALIC, "Math-Italic") \
    X(SANSSERIF_REGULAR, "SansSerif-Regular") \
    X(SCRIPT_REGULAR, "Script-Regular") \
    X(SIZE1_REGULAR, "Size1-Regular") \
    X(SIZE2_REGULAR, "Size2-Regular") \
    X(SIZE3_REGULAR, "Size3-Regular") \
    X(SIZE4_REGULAR, "Size4-Regular") \
    X(TYPEWRITER_REGULAR, "Typewriter-Regular")
/* clang-format on */

#define EMBED(name, file) FILE_EMBED_BYTES(KATEX_##name, FOLDER "fonts/KaTeX_" file ".woff2");
#define PUT(name, file) put_font(css, file, FILE_EMBEDDED_BYTES(KATEX_##name));

FILE_EMBED(KATEX_STYLE, FOLDER "katex.min.css");
FONTS(EMBED)

static void put_font(GString *css, const char *file, GBytes *taken_font)
{
    g_autoptr(GBytes) font = taken_font;
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(font, NULL), g_bytes_get_size(font));
    g_autofree char *address = g_strconcat("fonts/KaTeX_", file, ".woff2", NULL);
    g_autofree char *data = g_strconcat("data:font/woff2;base64,", base64, NULL);
    g_string_replace(css, address, data, 1);
}

char *katex_style_make(void)
{
    GString *css = g_string_new(KATEX_STYLE);
    FONTS(PUT)
    return g_string_free(css, FALSE);
}
