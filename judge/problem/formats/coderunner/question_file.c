#include "problem/formats/coderunner/question_file.h"

#include "base/file.h"
#include "base/text.h"

enum { MAX_LISTED = 40 };

/* The path in `argument`, or NULL. A question's name may itself hold a colon. */
static char *find_path(const char *argument)
{
    g_autofree char *lower = g_ascii_strdown(argument, -1);
    for (const char *at = strstr(lower, ".xml"); at; at = strstr(at + 1, ".xml")) {
        size_t length = at - lower + strlen(".xml");
        g_autofree char *path = g_strndup(argument, length);
        if ((!argument[length] || argument[length] == ':') && file_is_regular(path)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

bool question_file_is_named(const char *argument)
{
    g_autofree char *path = find_path(argument);
    return path != NULL;
}

void question_file_clear(QuestionFile *file)
{
    g_clear_pointer(&file->quiz, xml_element_free);
    g_clear_pointer(&file->questions, g_ptr_array_unref);
    g_clear_pointer(&file->choice, g_free);
}

const char *question_file_field(const XmlElement *parent, const char *path)
{
    const XmlElement *element = xml_first(parent, path);
    return element ? element->text->str : "";
}

const char *question_file_exact_field(const XmlElement *parent, const char *path)
{
    const XmlElement *element = xml_first(parent, path);
    return element ? element->exact_text : "";
}

static bool is_prototype(const XmlElement *question)
{
    const char *kind = question_file_field(question, "prototypetype");
    return *kind && strcmp(kind, "0") != 0;
}

bool question_file_read(QuestionFile *file, const char *argument, GError **error)
{
    g_autofree char *path = find_path(argument);
    if (!path) {
        path = g_build_filename(argument, CODERUNNER_FILE, NULL);
    } else if (argument[strlen(path)]) {
        file->choice = g_strstrip(g_strdup(argument + strlen(path) + 1));
    }
    file->questions = g_ptr_array_new();
    file->quiz = xml_load(path, error);
    if (!file->quiz) {
        return false;
    }
    if (strcmp(file->quiz->name, "quiz") != 0) {
        return error_input(error,
                           "%s: is not Moodle's export of questions; for any other problem, name "
                           "its folder",
                           path);
    }
    g_autoptr(GPtrArray) all = xml_all(file->quiz, "question");
    for (size_t index = 0; index < all->len; index++) {
        XmlElement *question = all->pdata[index];
        if (xml_attribute_is(question, "type", "coderunner") && !is_prototype(question)) {
            g_ptr_array_add(file->questions, question);
        }
    }
    return file->questions->len > 0 ||
           error_input(error, "%s: holds no CodeRunner question, or only prototypes", path);
}

static bool fail_to_choose(const QuestionFile *file, const GPtrArray *listed, const char *cause,
                           GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint number = 0;
    for (size_t index = 0; index < MIN(listed->len, MAX_LISTED); index++) {
        g_ptr_array_find(file->questions, listed->pdata[index], &number);
        g_autofree char *name =
            text_inert(question_file_field(listed->pdata[index], "name/text"), -1);
        g_string_append_printf(list, "\n%4u  %s", number + 1, name);
    }
    if (listed->len > MAX_LISTED) {
        g_string_append_printf(list, "\nand %u more", listed->len - MAX_LISTED);
    }
    const char *path = file->quiz->file;
    return error_input(error, "%s: %s; name one by its number or its name, as in %s:1%s", path,
                       cause, path, list->str);
}

static GPtrArray *find_named(const QuestionFile *file, bool whole_name)
{
    GPtrArray *found = g_ptr_array_new();
    g_autofree char *valid = g_utf8_make_valid(file->choice, -1);
    g_autofree char *wanted = g_utf8_casefold(valid, -1);
    for (size_t index = 0; index < file->questions->len; index++) {
        XmlElement *question = file->questions->pdata[index];
        g_autofree char *name = g_utf8_casefold(question_file_field(question, "name/text"), -1);
        if (whole_name ? strcmp(name, wanted) == 0 : strstr(name, wanted) != NULL) {
            g_ptr_array_add(found, question);
        }
    }
    return found;
}

const XmlElement *question_file_choose(const QuestionFile *file, GError **error)
{
    const GPtrArray *all = file->questions;
    if (!file->choice) {
        if (all->len == 1) {
            return all->pdata[0];
        }
        fail_to_choose(file, all, "holds several questions", error);
        return NULL;
    }
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(file->choice, 10, 1, all->len, &number, NULL)) {
        return all->pdata[number - 1];
    }
    for (int whole_name = 1; whole_name >= 0 && !text_is_digits(file->choice); whole_name--) {
        g_autoptr(GPtrArray) found = find_named(file, whole_name);
        if (found->len == 1) {
            return found->pdata[0];
        }
        if (found->len > 1) {
            fail_to_choose(file, found, "several questions have that in their name", error);
            return NULL;
        }
    }
    fail_to_choose(file, all, "has no such question", error);
    return NULL;
}

GStrv question_file_list(const char *argument, GError **error)
{
    g_auto(QuestionFile) file = {0};
    if (!question_file_read(&file, argument, error)) {
        return NULL;
    }
    if (file.choice || file.questions->len == 1) {
        return g_strdupv((char *[]){(char *)argument, NULL});
    }
    GStrv arguments = g_new0(char *, file.questions->len + 1);
    for (size_t index = 0; index < file.questions->len; index++) {
        arguments[index] = g_strdup_printf("%s:%zu", argument, index + 1);
    }
    return arguments;
}

static void write_escaped(GString *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (strchr("<>&\"\r", *at)) {
            g_string_append_printf(out, "&#%d;", *at);
        } else {
            g_string_append_c(out, *at);
        }
    }
}

static void write_element(GString *out, const XmlElement *element)
{
    g_string_append_printf(out, "<%s", element->name);
    for (size_t index = 0; element->keys[index]; index++) {
        g_string_append_printf(out, " %s=\"", element->keys[index]);
        write_escaped(out, element->values[index]);
        g_string_append_c(out, '"');
    }
    g_string_append_c(out, '>');
    write_escaped(out, element->exact_text);
    for (size_t index = 0; index < element->children->len; index++) {
        write_element(out, element->children->pdata[index]);
    }
    g_string_append_printf(out, "</%s>", element->name);
}

GBytes *question_file_write(const XmlElement *question)
{
    GString *out = g_string_new("<quiz>");
    write_element(out, question);
    return g_string_free_to_bytes(g_string_append(out, "</quiz>\n"));
}
