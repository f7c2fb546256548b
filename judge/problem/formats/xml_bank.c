#include "problem/formats/xml_bank.h"

#include "base/file.h"
#include "base/saved_text.h"
#include "base/text.h"
#include "problem/formats/conversion.h"

enum { MAX_LISTED = 40, START_BYTES = 4096 };

/* The path in `argument`, or NULL. An item's title may itself hold a colon. */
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

bool xml_bank_is_named(const char *argument)
{
    g_autofree char *path = find_path(argument);
    return path != NULL;
}

void xml_bank_clear(XmlBank *bank)
{
    g_clear_pointer(&bank->root, xml_element_free);
    g_clear_pointer(&bank->items, g_ptr_array_unref);
    g_clear_pointer(&bank->choice, g_free);
}

static bool is_coderunner_question(const XmlElement *question)
{
    const char *prototype = xml_field(question, "prototypetype");
    return xml_attribute_is(question, "type", "coderunner") &&
           (!*prototype || strcmp(prototype, "0") == 0);
}

const XmlBankKind MOODLE_BANK = {
    .file_name = CODERUNNER_FILE,
    .root = "quiz",
    .item = "question",
    .title = "name/text",
    .noun = "question",
    .wanted = "CodeRunner question, or only prototypes",
    .max_mib = XML_USUAL_MIB,
    .is_wanted = is_coderunner_question,
};

/* It holds all the tests of all its problems. */
const XmlBankKind FPS_BANK = {
    .file_name = FPS_FILE,
    .root = "fps",
    .item = "item",
    .title = "title",
    .noun = "problem",
    .wanted = "problem",
    .max_mib = 512,
};

bool xml_bank_names_fps(const char *argument)
{
    g_autofree char *path = find_path(argument);
    auto_fd fd = path ? file_open(path, NULL) : -1;
    g_autoptr(GBytes) start = fd >= 0 ? file_read_start(fd, START_BYTES) : NULL;
    g_autoptr(GBytes) text = start ? saved_text_clean(start) : NULL;
    g_autoptr(Pattern) root = pattern_compile("\\A(\\s*<[?!][^>]*>)*\\s*<fps\\b", 0, NULL);
    return text && pattern_is_in(root, g_bytes_get_data(text, NULL) ?: "", g_bytes_get_size(text));
}

bool xml_bank_names_moodle(const char *argument)
{
    return xml_bank_is_named(argument) && !xml_bank_names_fps(argument);
}

bool xml_bank_read(XmlBank *bank, const XmlBankKind *kind, const char *argument, GError **error)
{
    g_autofree char *path = find_path(argument);
    if (!path) {
        path = g_build_filename(argument, kind->file_name, NULL);
    } else if (argument[strlen(path)]) {
        bank->choice = g_strstrip(g_strdup(argument + strlen(path) + 1));
    }
    bank->kind = kind;
    bank->items = g_ptr_array_new();
    bank->root = xml_load(path, kind->max_mib, error);
    if (!bank->root) {
        return false;
    }
    if (strcmp(bank->root->name, kind->root) != 0) {
        return error_input(error,
                           "%s: is not Moodle's export of questions, nor an FPS file; for any "
                           "other problem, name its folder",
                           path);
    }
    g_autoptr(GPtrArray) all = xml_all(bank->root, kind->item);
    for (size_t index = 0; index < all->len; index++) {
        if (!kind->is_wanted || kind->is_wanted(all->pdata[index])) {
            g_ptr_array_add(bank->items, all->pdata[index]);
        }
    }
    return bank->items->len > 0 || error_input(error, "%s: holds no %s", path, kind->wanted);
}

/* NOUN in `cause` stands for what the items are called. */
static bool fail_to_choose(const XmlBank *bank, const GPtrArray *listed, const char *cause,
                           GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    guint number = 0;
    for (size_t index = 0; index < MIN(listed->len, MAX_LISTED); index++) {
        g_ptr_array_find(bank->items, listed->pdata[index], &number);
        g_autofree char *name = text_inert(xml_field(listed->pdata[index], bank->kind->title), -1);
        g_string_append_printf(list, "\n%4u  %s", number + 1, name);
    }
    if (listed->len > MAX_LISTED) {
        g_string_append_printf(list, "\nand %u more", listed->len - MAX_LISTED);
    }
    const char *path = bank->root->file;
    g_autoptr(GString) words = g_string_new(cause);
    text_replace_all(words, "NOUN", bank->kind->noun);
    return error_input(error, "%s: %s; name one by its number or its name, as in %s:1%s", path,
                       words->str, path, list->str);
}

static GPtrArray *find_named(const XmlBank *bank, bool whole_name)
{
    GPtrArray *found = g_ptr_array_new();
    g_autofree char *valid = g_utf8_make_valid(bank->choice, -1);
    g_autofree char *wanted = g_utf8_casefold(valid, -1);
    for (size_t index = 0; index < bank->items->len; index++) {
        XmlElement *item = bank->items->pdata[index];
        g_autofree char *name = g_utf8_casefold(xml_field(item, bank->kind->title), -1);
        if (whole_name ? strcmp(name, wanted) == 0 : strstr(name, wanted) != NULL) {
            g_ptr_array_add(found, item);
        }
    }
    return found;
}

const XmlElement *xml_bank_choose(const XmlBank *bank, GError **error)
{
    const GPtrArray *all = bank->items;
    if (!bank->choice) {
        if (all->len == 1) {
            return all->pdata[0];
        }
        fail_to_choose(bank, all, "holds several NOUNs", error);
        return NULL;
    }
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(bank->choice, 10, 1, all->len, &number, NULL)) {
        return all->pdata[number - 1];
    }
    for (int whole_name = 1; whole_name >= 0 && !text_is_digits(bank->choice); whole_name--) {
        g_autoptr(GPtrArray) found = find_named(bank, whole_name);
        if (found->len == 1) {
            return found->pdata[0];
        }
        if (found->len > 1) {
            fail_to_choose(bank, found, "several NOUNs have that in their name", error);
            return NULL;
        }
    }
    fail_to_choose(bank, all, "has no such NOUN", error);
    return NULL;
}

GStrv xml_bank_list(const char *argument, GError **error)
{
    g_auto(XmlBank) bank = {0};
    const XmlBankKind *kind = xml_bank_names_fps(argument) ? &FPS_BANK : &MOODLE_BANK;
    if (!xml_bank_read(&bank, kind, argument, error)) {
        return NULL;
    }
    if (bank.choice || bank.items->len == 1) {
        return g_strdupv((char *[]){(char *)argument, NULL});
    }
    GStrv arguments = g_new0(char *, bank.items->len + 1);
    for (size_t index = 0; index < bank.items->len; index++) {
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

/* For a file, the problem is called by the item's title, as a folder could be. */
static void name_problem(Problem *problem, const char *title)
{
    g_autoptr(Pattern) other = pattern_compile("[^\\p{L}\\p{N}_]+", 0, NULL);
    g_autofree char *lower = g_utf8_strdown(title, -1);
    g_autofree char *words = g_strstrip(pattern_replace(other, lower, " "));
    if (*words && strlen(words) <= XML_BANK_NAME_BYTES && !file_is_folder(problem->folder)) {
        g_free(problem->name);
        problem->name = g_strdelimit(g_steal_pointer(&words), " ", '-');
    }
}

static void move_path(char **path, const char *folder)
{
    g_autofree char *inner = *path;
    *path = g_build_filename(folder, inner, NULL);
}

bool xml_bank_store(const XmlBank *bank, const XmlElement *item, Problem *problem, Bundle *files,
                    GError **error)
{
    g_autoptr(GString) alone = g_string_new(NULL);
    g_string_printf(alone, "<%s>", bank->kind->root);
    write_element(alone, item);
    g_string_append_printf(alone, "</%s>\n", bank->kind->root);
    bundle_put_text(files, bank->kind->file_name, alone->str);
    char *folder = conversion_store(files, problem->folder, error);
    if (!folder) {
        return false;
    }
    name_problem(problem, xml_field(item, bank->kind->title));
    g_free(problem->folder);
    problem->folder = folder;
    problem->from_archive = true; /* so that messages do not name that folder */
    g_free(problem->data_folder);
    problem->data_folder = g_build_filename(folder, "tests", NULL);
    for (size_t index = 0; index < problem->tests->len; index++) {
        move_path(&problem_test(problem, index)->input_path, folder);
        move_path(&problem_test(problem, index)->answer_path, folder);
    }
    return true;
}
