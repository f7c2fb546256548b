/*
 * An XML file as a tree that remembers where each element was written, so that every complaint
 * names the file and the line. It is UTF-8, with at most 500,000 elements nested 32 deep.
 * Entities of its own are refused, never expanded. All failures are JUDGE_ERROR_INPUT.
 */
#pragma once

#include "base/yaml/setting.h"

typedef struct XmlElement {
    char *name;
    char *file; /* a GRefString */
    int line;
    GStrv keys; /* of its attributes, */
    GStrv values;
    GString *text;       /* without white space at its ends */
    char *exact_text;    /* with that */
    GPtrArray *children; /* of XmlElement */
} XmlElement;

enum { XML_USUAL_MIB = 16 };

/* Returns the outermost element. */
XmlElement *xml_load(const char *path, size_t max_mib, GError **error);
void xml_element_free(XmlElement *element);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(XmlElement, xml_element_free)

/* The elements at `path`, such as "tests/test", borrowed. A NULL `parent` has none. */
GPtrArray *xml_all(const XmlElement *parent, const char *path);

/* The first of them, or NULL. */
const XmlElement *xml_first(const XmlElement *parent, const char *path);

/* The same, but there must be one. */
const XmlElement *xml_require(const XmlElement *parent, const char *path, GError **error);

/* The text at `path` under `parent`, without white space at its ends; "" if there is none. */
const char *xml_field(const XmlElement *parent, const char *path);

/* The same, as it was written. */
const char *xml_exact_field(const XmlElement *parent, const char *path);

/* NULL if it is absent or empty, or if `element` is NULL. */
const char *xml_attribute(const XmlElement *element, const char *key);

/* The same, but it must be there. */
const char *xml_require_attribute(const XmlElement *element, const char *key, GError **error);

bool xml_attribute_is(const XmlElement *element, const char *key, const char *value);

/* An attribute, or with a NULL `key` the text. An absent attribute leaves `*value` alone. */
bool xml_number(const XmlElement *element, const char *key, Range range, double *value,
                GError **error);

/* The index of an attribute in `choices` (NULL-terminated). An absent one leaves `*value` alone. */
bool xml_choice(const XmlElement *element, const char *key, const char *const *choices, int *value,
                GError **error);

/* Sets `error` to "file:line: …" and returns false. */
bool xml_error(const XmlElement *element, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
