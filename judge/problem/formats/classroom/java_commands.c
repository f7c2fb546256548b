#include "problem/formats/classroom/java_commands.h"

#include "base/pattern.h"
#include "base/text.h"
#include "language/project/entry_point.h"

/*
 * An id is src/test/java/PACKAGE/FILE.java::METHOD, with [N] after it for each case. A class that
 * is not the file's own comes before the method.
 */
#define BEFORE_PACKAGE "^src/test/java/"
#define BEFORE_CLASS "^[^:]*(?:/|::)"
#define AFTER_CLASS "(?:\\.java)?::"
#define DOT "(?:/|" AFTER_CLASS ")"
#define PART_END "(?:" AFTER_CLASS "|\\[|$)"

/* The classes that Maven runs unless it is told which. */
#define MAVEN_CLASSES BEFORE_CLASS "(?:Test\\w*|\\w*(?:Tests?|TestCase))" AFTER_CLASS

static bool declares_package(const Bundle *repository, const char *start)
{
    g_autofree char *escaped = command_regex_for(start, NULL);
    g_autofree char *declaration = g_strdup_printf("^\\s*package\\s+%s\\b", escaped);
    for (size_t index = 0; index < repository->len; index++) {
        const BundleFile *file = bundle_file(repository, index);
        if (g_str_has_suffix(file->name, ".java") && command_file_has(file, declaration)) {
            return true;
        }
    }
    return false;
}

/* Without its library a test would not compile, and everyone would fail it. */
static bool check_imports(const EntryCommand *command, const BundleFile *file, GError **error)
{
    g_autoptr(Pattern) import = pattern_compile(
        "^\\s*import\\s+(?:static\\s+)?(?!org\\.(?:junit|hamcrest|opentest4j|w3c|xml)\\.)"
        "((?:org|com|io|net)\\.\\w+|lombok|javafx|jakarta)",
        PATTERN_MULTILINE, NULL);
    g_autofree char *text = command_file_text(file);
    g_autoptr(PatternMatch) match = pattern_find(import, text, -1);
    for (; match; pattern_match_next(&match)) {
        g_autofree char *start = pattern_match_group(match, 1);
        if (!declares_package(command->repository, start)) {
            return error_input(error,
                               "%s imports %s, and the judge fetches nothing; list the jars under "
                               "libraries in a judge.yaml",
                               file->name, start);
        }
    }
    return true;
}

static bool check_build_file(const EntryCommand *command, GError **error)
{
    static const char *const NAMES[] = {"build.gradle", "build.gradle.kts", "pom.xml"};
    static const char CHANGES_MARKS[] =
        "\\b(in|ex)clude(Tags|TestsMatching|Categories)\\b|\\bignoreFailures\\b|"
        "<(groups|excludedGroups|testFailureIgnore|skipTests)>|"
        "(?s:surefire-plugin(?:(?!</plugin>).)*<(in|ex)cludes>)";
    for (size_t index = 0; index < G_N_ELEMENTS(NAMES); index++) {
        const BundleFile *file = bundle_find(command->repository, NAMES[index]);
        if (file && command_file_has(file, CHANGES_MARKS)) {
            return error_input(error, "%s changes which tests count", file->name);
        }
    }
    return true;
}

static bool set_suite(EntryCommand *command, const char *selection, GError **error)
{
    command_add_test_files(command, "^src/test/");
    if (command->test_files->len == 0) {
        return error_input(error, "the repository has no tests in src/test");
    }
    for (size_t index = 0; !command->has_libraries && index < command->repository->len; index++) {
        const BundleFile *file = bundle_file(command->repository, index);
        if (pattern_matches("^src/.*\\.java\\z", 0, file->name) &&
            !check_imports(command, file, error)) {
            return false;
        }
    }
    command->selection = g_strdup(selection);
    return check_build_file(command, error);
}

static char *regex_for_dotted(const char *name, const char *star)
{
    g_autofree char *escaped = command_regex_for(name, star);
    g_auto(GStrv) parts = g_strsplit(escaped, "\\.", -1);
    return g_strjoinv(DOT, parts);
}

/* Gradle takes a filter that begins with a capital for a class's name without its package. */
static void add_gradle_filter(GString *choices, const char *filter)
{
    g_autofree char *name = regex_for_dotted(filter, ".*");
    g_string_append_printf(choices, "%s%s%s" PART_END, choices->len > 0 ? "|" : "",
                           g_ascii_isupper(*filter) ? BEFORE_CLASS : BEFORE_PACKAGE, name);
}

bool java_commands_read_gradle(EntryCommand *command, const ShellStep *step, GError **error)
{
    static const char FLAGS[] =
        "clean|cleanTest|-[qisS]|--(quiet|info|stacktrace|no-daemon|rerun(-tasks)?|continue)";
    g_autoptr(GString) choices = g_string_new(NULL);
    bool runs_tests = false;
    for (char *const *word = step->words + 1; *word; word++) {
        size_t ignored = command_option_length(word, FLAGS, "--(console|warning-mode)");
        const char *filter = command_take_value(&word, "--tests");
        if (ignored > 0) {
            word += ignored - 1;
        } else if (filter) {
            add_gradle_filter(choices, filter);
        } else if (pattern_matches("^:?test\\z", 0, *word)) {
            runs_tests = true;
        } else {
            return command_refuse_option(*word, error);
        }
    }
    if (!runs_tests) {
        return error_input(error, "of Gradle's tasks, the judge knows only test");
    }
    return set_suite(command, choices->len > 0 ? choices->str : "^", error);
}

/* CLASS, or CLASS#METHOD+METHOD. */
static bool add_maven_filter(GString *choices, const char *filter, GError **error)
{
    if (!pattern_matches("^([\\w.*]+|[\\w.*]*#[\\w*]+(\\+[\\w*]+)*)\\z", PATTERN_UNICODE, filter)) {
        return command_refuse_option(filter, error);
    }
    g_auto(GStrv) parts = g_strsplit(filter, "#", 2);
    if (g_str_has_suffix(parts[0], ".java")) {
        *strrchr(parts[0], '.') = '\0';
    }
    g_autofree char *class = regex_for_dotted(*parts[0] ? parts[0] : "*", "[^/:]*");
    g_string_append_printf(choices, "%s%s%s" AFTER_CLASS, choices->len > 0 ? "|" : "",
                           strchr(parts[0], '.') ? BEFORE_PACKAGE : BEFORE_CLASS, class);
    if (parts[1]) {
        g_autoptr(GString) methods = g_string_new(g_strdelimit(parts[1], "+", '|'));
        text_replace_all(methods, "*", "[^:[]*");
        g_string_append_printf(choices, "(?:%s)(?:\\[|$)", methods->str);
    }
    return true;
}

static bool add_maven_filters(GString *choices, const char *list, GError **error)
{
    g_auto(GStrv) filters = pattern_split("\\s*,\\s*", 0, list);
    for (char **filter = filters; *filter; filter++) {
        if (!add_maven_filter(choices, *filter, error)) {
            return false;
        }
    }
    return true;
}

bool java_commands_read_maven(EntryCommand *command, const ShellStep *step, GError **error)
{
    static const char FLAGS[] =
        "clean|compile|-[qBeU]|-ntp|--(quiet|batch-mode|errors|no-transfer-progress)";
    g_autoptr(GString) choices = g_string_new(NULL);
    bool runs_tests = false;
    for (char *const *word = step->words + 1; *word; word++) {
        if (command_option_length(word, FLAGS, "(*FAIL)") > 0) {
            continue;
        }
        if (strcmp(*word, "test") == 0) {
            runs_tests = true;
        } else if (!g_str_has_prefix(*word, "-Dtest=")) {
            return command_refuse_option(*word, error);
        } else if (!add_maven_filters(choices, *word + strlen("-Dtest="), error)) {
            return false;
        }
    }
    if (!runs_tests) {
        return error_input(error, "of Maven's phases, the judge knows only test");
    }
    return set_suite(command, choices->len > 0 ? choices->str : MAVEN_CLASSES, error);
}

bool java_commands_read(EntryCommand *command, const ShellStep *step, GError **error)
{
    char *const *word = step->words + 1;
    for (; *word && **word == '-'; word++) {
        const char *path = command_take_value(&word, "-cp")
                               ?: command_take_value(&word, "-classpath")
                               ?: command_take_value(&word, "--class-path");
        if (!path) {
            return command_refuse_option(*word, error);
        }
        if (!command->has_libraries && pattern_matches("\\.jar|\\*", 0, path)) {
            return error_input(error, "its class path has jars; if they are yours and not the "
                                      "students' work, list them under libraries in a judge.yaml");
        }
    }
    if (!*word) {
        return error_input(error, "it names no program");
    }
    for (size_t index = 0; index < command->repository->len; index++) {
        const BundleFile *file = bundle_file(command->repository, index);
        if (g_str_has_suffix(file->name, ".java") && entry_point_names(*word, file)) {
            command_add_driver(command, file);
        }
    }
    return command_set_program(command, "java", *word, step, word + 1, error);
}
