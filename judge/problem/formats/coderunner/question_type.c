#include "problem/formats/coderunner/question_type.h"

#include "base/pattern.h"

#define C_FLAGS "-Wall -Werror -std=c99 -O0"
#define CPP_FLAGS "-Wall -Werror -O0"
#define INCLUDE(header) "#include <" header ">\n"

#define C_PRELUDE      \
    INCLUDE("ctype.h") \
    INCLUDE("math.h")  \
    INCLUDE("stdbool.h") INCLUDE("stdio.h") INCLUDE("stdlib.h") INCLUDE("string.h")
#define CPP_PRELUDE      \
    INCLUDE("algorithm") \
    INCLUDE("cmath")     \
    INCLUDE("fstream")   \
    INCLUDE("iostream") INCLUDE("string") INCLUDE("vector") "using namespace std;\n"

static const QuestionType TYPES[] = {
    {"python3", "python3", "python3", "answer.py", 1000, .runs_code = true, .combines_tests = true,
     .shares_names = true},
    {"python3_w_input", "python3", "python3", "answer.py", 1000, .runs_code = true,
     .combines_tests = true, .shares_names = true, .echoes_input = true},
    {"c_function", "c", "c", "answer.c", 400, C_FLAGS, C_PRELUDE, .runs_code = true,
     .combines_tests = true},
    {"c_program", "c", "c", "answer.c", 400, .flags = C_FLAGS},
    {"cpp_function", "cpp", "cpp", "answer.cpp", 400, CPP_FLAGS, CPP_PRELUDE, .runs_code = true,
     .runs_extra = true, .combines_tests = true},
    {"cpp_program", "cpp", "cpp", "answer.cpp", 400, .flags = CPP_FLAGS},
    {"java_method", "java", "java", "Answer.java", 2000, .runs_code = true, .combines_tests = true},
    {"java_class", "java", "java", "Answer.java", 2000, .runs_code = true},
    {"java_program", "java", "java", "Answer.java", .memory_mib = 2000},
    {"nodejs", "nodejs", "javascript", "answer.js", 1000, .runs_code = true, .combines_tests = true,
     .shares_names = true},
};

/* Moodle leaves a setting empty where it is the type's own. `allowed` matches what does no harm. */
static const struct {
    const char *field;
    const char *allowed;
    const char *meaning;
} SETTINGS[] = {
    {"template", "", "a custom template"},
    {"pertesttemplate", "", "a custom template"},
    {"combinatortemplate", "", "a custom template"},
    {"allowmultiplestdins", "0", "several inputs in one run"},
    {"testsplitterre", "\\Q|#<ab@17943918#@>#\\n|ms\\E", "its own separator of tests"},
    {"sandbox", "default|jobesandbox", "another sandbox"},
    {"sandboxparams", "\\{\\s*(\"linkargs\":\\s*\\[\"-lm\"\\])?\\s*\\}", "sandbox parameters"},
    {"uiplugin", "ace|none", "an answer that is not typed as code"},
    {"grader", "(Equality|NearEquality|Regex)Grader", "a grader of its own"},
};

static bool refuse(const XmlElement *question, const char *field, const char *meaning,
                   GError **error)
{
    return xml_error(xml_first(question, field), error,
                     "\"%.80s\" has %s (<%s>), which the judge cannot honour",
                     xml_field(question, "name/text"), meaning, field);
}

static bool check_setting(const XmlElement *question, const char *field, const char *allowed,
                          const char *meaning, GError **error)
{
    g_autofree char *regex = g_strconcat("\\A(", allowed, ")?\\z", NULL);
    return pattern_matches(regex, PATTERN_CASELESS, xml_field(question, field)) ||
           refuse(question, field, meaning, error);
}

static bool holds_twig(const XmlElement *element)
{
    bool holds = pattern_matches("\\{[{%#]", 0, element->text->str);
    for (size_t index = 0; index < element->children->len && !holds; index++) {
        holds = holds_twig(element->children->pdata[index]);
    }
    return holds;
}

static bool check_settings(const XmlElement *question, const QuestionType *type, GError **error)
{
    if (strcmp(xml_field(question, "twigall"), "1") == 0 && holds_twig(question)) {
        return refuse(question, "twigall", "Twig in its text or its tests", error);
    }
    for (size_t index = 0; index < G_N_ELEMENTS(SETTINGS); index++) {
        if (!check_setting(question, SETTINGS[index].field, SETTINGS[index].allowed,
                           SETTINGS[index].meaning, error)) {
            return false;
        }
    }
    return check_setting(question, "language", type->moodle_language,
                         "another language than its type's", error) &&
           check_setting(question, "iscombinatortemplate", type->combines_tests ? "1" : "0",
                         "another way to combine tests than its type's", error);
}

static bool has_own_prototype(const XmlElement *quiz, const char *name)
{
    g_autoptr(GPtrArray) questions = xml_all(quiz, "question");
    for (size_t index = 0; index < questions->len; index++) {
        const XmlElement *other = questions->pdata[index];
        if (strcmp(xml_field(other, "prototypetype"), "2") == 0 &&
            strcmp(xml_field(other, "coderunnertype"), name) == 0) {
            return true;
        }
    }
    return false;
}

const QuestionType *question_type_find(const XmlElement *quiz, const XmlElement *question,
                                       GError **error)
{
    const char *name = xml_field(question, "coderunnertype");
    const char *title = xml_field(question, "name/text");
    if (has_own_prototype(quiz, name)) {
        xml_error(question, error,
                  "\"%.80s\" has a prototype of its own (%.80s), which the judge cannot honour",
                  title, name);
        return NULL;
    }
    g_autoptr(GString) known = g_string_new(NULL);
    for (const QuestionType *type = TYPES; type < TYPES + G_N_ELEMENTS(TYPES); type++) {
        if (strcmp(type->name, name) == 0) {
            return check_settings(question, type, error) ? type : NULL;
        }
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", type->name);
    }
    xml_error(question, error,
              "\"%.80s\" has the type \"%.80s\", whose prototype the judge lacks; it has %s", title,
              name, known->str);
    return NULL;
}
