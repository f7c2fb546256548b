#include "problem/formats/coderunner/coderunner.h"

#include "base/file.h"
#include "base/text.h"
#include "problem/formats/coderunner/question_tests.h"
#include "problem/formats/limit_ranges.h"

/* The first two are those of Jobe, CodeRunner's sandbox, as is the memory for C and Python. */
enum { DEFAULT_SECONDS = 5, PROCESSES = 30, UNLIMITED_MEMORY_MIB = 4096 };

/* Reads the files that Moodle attaches to `parent`. */
static bool read_files(const XmlElement *parent, Bundle *files, GError **error)
{
    g_autoptr(GPtrArray) elements = xml_all(parent, "file");
    for (size_t index = 0; index < elements->len; index++) {
        const XmlElement *element = elements->pdata[index];
        const char *name = xml_require_attribute(element, "name", error);
        if (!name) {
            return false;
        }
        if (strlen(name) > XML_BANK_NAME_BYTES ||
            !pattern_matches("\\A[^./][^/\\n]*\\z", 0, name)) {
            return xml_error(element, error, "a file cannot be called \"%.80s\"", name);
        }
        if (!xml_attribute_is(element, "encoding", "base64") ||
            pattern_matches("[^A-Za-z0-9+/=\\s]", 0, element->text->str)) {
            return xml_error(element, error, "%s must be in base64", name);
        }
        size_t size = 0;
        guchar *data = g_base64_decode(element->text->str, &size);
        g_autoptr(GBytes) content = g_bytes_new_take(data, size);
        bundle_put(files, name, content);
    }
    return true;
}

/* Each is in the working folder, and one that is code can also be included or imported. */
static bool include_support_code(Problem *problem, const XmlElement *question,
                                 const QuestionType *type, const Bundle *support, GError **error)
{
    g_autoptr(Bundle) code = bundle_new();
    for (size_t index = 0; index < support->len; index++) {
        const BundleFile *file = bundle_file(support, index);
        const char *extension = file_extension(file->name);
        bool is_header = type->flags && pattern_matches("\\A(h|hpp|hh)\\z", 0, extension);
        bool is_source = strcmp(extension, file_extension(type->source_name)) == 0;
        if (pattern_matches("\\A(class|jar)\\z", 0, extension) || (is_source && type->flags)) {
            return xml_error(question, error,
                             "the support file %s is compiled code, or a C or C++ source, which "
                             "the judge cannot honour",
                             file->name);
        }
        if (is_header || is_source) {
            bundle_put(code, file->name, file->content);
        }
    }
    if (code->len > 0) {
        g_hash_table_insert(problem->included, g_strdup("default"), g_steal_pointer(&code));
    }
    return true;
}

static bool read_limit(const XmlElement *question, const char *field, Range range, double *value,
                       GError **error)
{
    const XmlElement *element = xml_first(question, field);
    return !element || element->text->len == 0 || xml_number(element, NULL, range, value, error);
}

static bool read_limits(ProblemLimits *limits, const XmlElement *question, const QuestionType *type,
                        GError **error)
{
    problem_limits_set_seconds(limits, DEFAULT_SECONDS);
    limits->memory_mib = type->memory_mib;
    limits->processes = PROCESSES;
    if (strcmp(xml_field(question, "memlimitmb"), "0") == 0) {
        limits->memory_mib = UNLIMITED_MEMORY_MIB;
    } else if (!read_limit(question, "memlimitmb", MEMORY_LIMIT_RANGE, &limits->memory_mib,
                           error)) {
        return false;
    }
    return read_limit(question, "cputimelimitsecs", TIME_LIMIT_RANGE, &limits->seconds, error);
}

static void apply_type(Problem *problem, const QuestionType *type)
{
    problem->languages = setting_split(type->language);
    problem->exact_bytes = true;
    problem->forbids_stderr = true;
    problem->snippets = (SnippetRules){true, type->echoes_input, g_strdup(type->prelude)};
    if (type->flags) {
        LanguageFlags flags = {g_strdup(type->language), setting_split(type->flags),
                               g_strdup(type->name)};
        g_array_append_val(problem->flags, flags);
    }
}

static void put_under(Bundle *files, const char *folder, const Bundle *inner)
{
    for (size_t index = 0; index < inner->len; index++) {
        g_autofree char *name = g_build_filename(folder, bundle_file(inner, index)->name, NULL);
        bundle_put(files, name, bundle_file(inner, index)->content);
    }
}

static bool put_statement(const XmlElement *question, Bundle *files, GError **error)
{
    const XmlElement *element = xml_first(question, "questiontext");
    const char *text = xml_field(element, "text");
    g_autoptr(Bundle) statement = bundle_new();
    if (!*text || !read_files(element, statement, error)) {
        return !*text;
    }
    g_autoptr(GString) linked = g_string_new(text);
    text_replace_all(linked, "@@PLUGINFILE@@/", "");
    if (xml_attribute_is(element, "format", "markdown")) {
        bundle_put_text(statement, "problem.md", linked->str);
    } else if (xml_attribute_is(element, "format", "plain_text")) {
        bundle_put_text(statement, "problem.txt", linked->str);
    } else {
        bundle_put_text(statement, "problem.html", linked->str);
    }
    put_under(files, "statement", statement);
    return true;
}

static bool put_answer(const XmlElement *question, const QuestionType *type, Bundle *files,
                       GError **error)
{
    g_autoptr(Bundle) answer = bundle_new();
    if (!read_files(xml_first(question, "answerfiles"), answer, error)) {
        return false;
    }
    if (*xml_field(question, "answer")) {
        bundle_put_text(answer, type->source_name, xml_exact_field(question, "answer"));
        put_under(files, "answer", answer);
    }
    return true;
}

static void read_preload(Problem *problem, const XmlElement *question, const QuestionType *type)
{
    if (*xml_field(question, "answerpreload")) {
        problem->course.starter = bundle_new();
        bundle_put_text(problem->course.starter, type->source_name,
                        xml_exact_field(question, "answerpreload"));
    }
}

static void add_example(Problem *problem)
{
    g_autofree char *answer = g_build_filename(problem->folder, "answer", NULL);
    if (file_is_folder(answer)) {
        Example *example = example_new("answer", answer, "accepted");
        example_expect(example)->permitted = RESULT_AC;
        g_ptr_array_add(problem->examples, example);
        problem->solver = g_steal_pointer(&answer);
    }
}

static bool read_question(Problem *problem, const XmlElement *question, const QuestionType *type,
                          Bundle *files, GError **error)
{
    apply_type(problem, type);
    read_preload(problem, question, type);
    g_autoptr(Bundle) support = bundle_new();
    if (!read_files(xml_first(question, "testcases"), support, error) ||
        !include_support_code(problem, question, type, support, error)) {
        return false;
    }
    return read_limits(&problem->limits, question, type, error) &&
           question_tests_add(problem, question, type, support, files, error) &&
           put_statement(question, files, error) && put_answer(question, type, files, error);
}

bool coderunner_load(Loading *loading, GError **error)
{
    Problem *problem = loading->problem;
    g_autofree char *settings = g_build_filename(problem->folder, "judge.yaml", NULL);
    if (file_is_regular(settings)) {
        return error_input(error, "%s: cannot change what " CODERUNNER_FILE " says; remove one",
                           settings);
    }
    g_auto(XmlBank) bank = {0};
    if (!xml_bank_read(&bank, &MOODLE_BANK, problem->folder, error)) {
        return false;
    }
    const XmlElement *question = xml_bank_choose(&bank, error);
    const QuestionType *type = question ? question_type_find(bank.root, question, error) : NULL;
    g_autoptr(Bundle) files = bundle_new();
    if (!type || !read_question(problem, question, type, files, error)) {
        return false;
    }
    if (!xml_bank_store(&bank, question, problem, files, error)) {
        return false;
    }
    add_example(problem);
    return true;
}
