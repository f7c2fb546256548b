/* What an HTML element's attributes and CSS do that changes how its text reads. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <stdbool.h>

typedef struct {
    bool is_hidden;
    bool is_struck;
    bool is_in_symbol_font; /* where "£" is drawn as "≤" */
    char raising_mark;      /* '^' for a superscript, '_' for a subscript, or else 0 */
} HtmlStyle;

/* From a class's name to its declarations, by the simple rules of the <style> elements in `html`.
 */
GHashTable *html_style_read_classes(const char *html);

HtmlStyle html_style_of(const xmlNode *element, GHashTable *classes);

/* Stripped; "" if it has none. */
char *html_style_attribute(const xmlNode *element, const char *name);
