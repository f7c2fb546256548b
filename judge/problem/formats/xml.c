#include "problem/formats/xml.h"

#include "base/file.h"
#include "base/saved_text.h"

enum {
    MAX_ELEMENTS = 500 * 1000,
    MAX_DEPTH = 32,
};

typedef struct {
    GPtrArray *open; /* of XmlElement: the document, then each element that has not yet ended */
    size_t elements;
} XmlParser;

void xml_element_free(XmlElement *element)
{
    g_free(element->name);
    g_ref_string_release(element->file);
    g_strfreev(element->keys);
    g_strfreev(element->values);
    g_string_free(element->text, TRUE);
    g_free(element->exact_text);
    g_ptr_array_unref(element->children);
    g_free(element);
}

static XmlElement *element_new(const char *name, char *file)
{
    XmlElement *element = g_new0(XmlElement, 1);
    element->name = g_strdup(name);
    element->file = g_ref_string_acquire(file);
    element->text = g_string_new(NULL);
    element->children = g_ptr_array_new_with_free_func((GDestroyNotify)xml_element_free);
    return element;
}

static XmlElement *innermost(const XmlParser *parser)
{
    return parser->open->pdata[parser->open->len - 1];
}

/* GMarkup counts a line as soon as it sees the newline that follows a tag. */
static int current_line(GMarkupParseContext *context)
{
    int line = 0;
    int column = 0;
    g_markup_parse_context_get_position(context, &line, &column);
    return line - (line > 1 && column == 1);
}

static void start_element(GMarkupParseContext *context, const char *name, const char **keys,
                          const char **values, void *data, GError **error)
{
    XmlParser *parser = data;
    XmlElement *element = element_new(name, innermost(parser)->file);
    element->line = current_line(context);
    element->keys = g_strdupv((char **)keys);
    element->values = g_strdupv((char **)values);
    g_ptr_array_add(innermost(parser)->children, element);
    if (parser->open->len > MAX_DEPTH) {
        xml_error(element, error, "nested deeper than the limit of %d levels", MAX_DEPTH);
    } else if (++parser->elements > MAX_ELEMENTS) {
        xml_error(element, error, "more than the limit of %d elements", MAX_ELEMENTS);
    }
    g_ptr_array_add(parser->open, element);
}

static void end_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name G_GNUC_UNUSED,
                        void *data, GError **error G_GNUC_UNUSED)
{
    XmlParser *parser = data;
    XmlElement *element = g_ptr_array_steal_index(parser->open, parser->open->len - 1);
    element->exact_text = g_strdup(element->text->str);
    g_string_truncate(element->text, strlen(g_strstrip(element->text->str)));
}

static void add_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize length,
                     void *data, GError **error G_GNUC_UNUSED)
{
    g_string_append_len(innermost(data)->text, text, length);
}

static bool parse(XmlElement *document, GBytes *content, GError **error)
{
    static const GMarkupParser PARSER = {start_element, end_element, add_text, NULL, NULL};
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_ptr_array_add(open, document);
    XmlParser parser = {open, 0};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&PARSER, G_MARKUP_TREAT_CDATA_AS_TEXT, &parser, NULL);
    size_t size = 0;
    const char *text = g_bytes_get_data(content, &size);
    g_autoptr(GError) cause = NULL;
    if (g_markup_parse_context_parse(context, text ?: "", size, &cause) &&
        g_markup_parse_context_end_parse(context, &cause)) {
        if (document->children->len != 1) {
            return error_input(error, "%s: must have one outermost element", document->file);
        }
        return true;
    }
    if (cause->domain == JUDGE_ERROR) {
        return error_input(error, "%s", cause->message);
    }
    const char *after_position = strstr(cause->message, ": ");
    return error_input(error, "%s:%d: is not valid XML: %s", document->file, current_line(context),
                       after_position ? after_position + strlen(": ") : cause->message);
}

XmlElement *xml_load(const char *path, size_t max_mib, GError **error)
{
    g_autoptr(GBytes) saved = file_read(path, max_mib << 20, error);
    if (!saved) {
        return NULL;
    }
    /* GMarkup would drop a CDATA section that is not UTF-8, and go on. */
    g_autoptr(GBytes) content = saved_text_clean_utf8(path, saved, error);
    if (!content) {
        return NULL;
    }
    g_autoptr(GRefString) file = g_ref_string_new(path);
    g_autoptr(XmlElement) document = element_new("", file);
    if (!parse(document, content, error)) {
        return NULL;
    }
    return g_ptr_array_steal_index(document->children, 0);
}

static void collect(const XmlElement *parent, const char *path, GPtrArray *found)
{
    size_t length = strcspn(path, "/");
    for (size_t index = 0; parent && index < parent->children->len; index++) {
        XmlElement *child = parent->children->pdata[index];
        if (strncmp(child->name, path, length) != 0 || child->name[length] != '\0') {
            continue;
        }
        if (path[length]) {
            collect(child, path + length + 1, found);
        } else {
            g_ptr_array_add(found, child);
        }
    }
}

GPtrArray *xml_all(const XmlElement *parent, const char *path)
{
    GPtrArray *found = g_ptr_array_new();
    collect(parent, path, found);
    return found;
}

const XmlElement *xml_first(const XmlElement *parent, const char *path)
{
    g_autoptr(GPtrArray) found = xml_all(parent, path);
    return found->len > 0 ? found->pdata[0] : NULL;
}

const XmlElement *xml_require(const XmlElement *parent, const char *path, GError **error)
{
    const XmlElement *found = xml_first(parent, path);
    if (!found) {
        xml_error(parent, error, "<%s> has no <%s>", parent->name, path);
    }
    return found;
}

const char *xml_attribute(const XmlElement *element, const char *key)
{
    for (size_t index = 0; element && element->keys[index]; index++) {
        if (strcmp(element->keys[index], key) == 0 && *element->values[index]) {
            return element->values[index];
        }
    }
    return NULL;
}

const char *xml_require_attribute(const XmlElement *element, const char *key, GError **error)
{
    const char *value = xml_attribute(element, key);
    if (!value) {
        xml_error(element, error, "<%s> has no %s", element->name, key);
    }
    return value;
}

bool xml_attribute_is(const XmlElement *element, const char *key, const char *value)
{
    return g_strcmp0(xml_attribute(element, key), value) == 0;
}

bool xml_number(const XmlElement *element, const char *key, Range range, double *value,
                GError **error)
{
    const char *text = key ? xml_attribute(element, key) : element->text->str;
    if (!text || setting_parse_number(text, range, value)) {
        return true;
    }
    return xml_error(element, error, "%s must be %s from %.15g to %.15g, not \"%.40s\"",
                     key ?: element->name, range.wanted, range.least, range.most, text);
}

bool xml_choice(const XmlElement *element, const char *key, const char *const *choices, int *value,
                GError **error)
{
    const char *text = xml_attribute(element, key);
    if (!text) {
        return true;
    }
    for (int index = 0; choices[index]; index++) {
        if (strcmp(text, choices[index]) == 0) {
            *value = index;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return xml_error(element, error, "%s must be one of %s, not \"%.40s\"", key, list, text);
}

bool xml_error(const XmlElement *element, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_input(error, "%s:%d: %s", element->file, element->line, text);
}

const char *xml_field(const XmlElement *parent, const char *path)
{
    const XmlElement *element = xml_first(parent, path);
    return element ? element->text->str : "";
}

const char *xml_exact_field(const XmlElement *parent, const char *path)
{
    const XmlElement *element = xml_first(parent, path);
    return element ? element->exact_text : "";
}
