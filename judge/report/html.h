/*
 * The one writer of HTML: it fills a template from a tree of values, and escapes every one of them.
 *
 *   {{name}}               the value, from the innermost scope that has it
 *   {{.}}                  the scope itself
 *   {{#name}}...{{/name}}  once for each item of a list, or once unless it is empty, 0 or false
 *   {{^name}}...{{/name}}  otherwise
 *   {{?name}}...{{/name}}  once, if a list has any items
 *   {{>name}}              one of the parts, which is a template too
 *
 * A value may stand in an element's text or in a quoted attribute.
 */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
    const char *name;
    const char *template;
} HtmlPart;

/* `parts` ends with a NULL name. */
GBytes *html_render(const char *template, const HtmlPart *parts, json_t *values);
