#include "report/explain/explain_text.h"

#include "base/terminal.h"
#include "report/explain/excerpt.h"

enum {
    INDENT = 2,
    LABEL_WIDTH = 11,
    MOST_LINES = 20,
    MESSAGE_LINES = 100,
    MOST_COLUMNS = 84,
    MEASURE_WIDTH = 20,
    TIME_WIDTH = 14,
    SHOWN_POINTS = 7,
};

static void print_field(int indent, const char *label, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(*text ? text : "(nothing)", "\n", MOST_LINES + 2);
    for (char **line = lines; *line && line - lines <= MOST_LINES; line++) {
        printf("%*s", indent, "");
        terminal_cell(stdout, STYLE_FAINT, LABEL_WIDTH, "%s", line == lines ? label : "");
        terminal_print(stdout, STYLE_PLAIN, "%s\n", *line);
    }
}

/* Between two plain words, the difference shows without it. */
static bool needs_checker_message(const RecordedRun *run, const char *expected, const char *actual)
{
    const Outcome *outcome = &run->outcome;
    if (outcome->code != VERDICT_WA || !outcome->judge_message || !*outcome->judge_message) {
        return false;
    }
    if (!run->actual || outcome->detail) {
        return true;
    }
    return strpbrk(expected, " \n") || strpbrk(actual, " \n") || !g_str_is_ascii(actual);
}

void explain_text_print_run(const RecordedRun *run, int indent)
{
    const Outcome *outcome = &run->outcome;
    g_autofree char *input = excerpt_make(run->input);
    g_autofree char *expected = excerpt_make(run->expected);
    g_autofree char *actual = excerpt_make(run->actual);
    const Test *test = run->test;
    if (test && test->arguments && *test->arguments) {
        g_autofree char *words = g_strjoinv(" ", test->arguments);
        print_field(indent, "args", words);
    }
    print_field(indent, "input", input);
    if (run->actual) {
        print_field(indent, "expected", expected);
    }
    if (*actual || (run->actual && outcome->code == VERDICT_WA)) {
        print_field(indent, "actual", actual);
    }
    if (outcome->dialogue) {
        print_field(indent, "dialogue", outcome->dialogue);
    }
    if (outcome->code != VERDICT_WA || outcome->detail) {
        g_autofree char *message = outcome_message(outcome, NULL);
        print_field(indent, "result", outcome->code == VERDICT_TLE ? "no answer" : message);
    }
    if (needs_checker_message(run, expected, actual)) {
        print_field(indent, "why", outcome->judge_message);
    }
}

static void print_call(const CallView *call, const Outcome *outcome)
{
    print_field(INDENT, call->is_class ? "calls" : "arguments", call->input);
    if (call->expected) {
        print_field(INDENT, "expected", call->expected);
    }
    if (call->actual) {
        print_field(INDENT, "actual", call->actual);
    }
    if (outcome->code != VERDICT_WA || outcome->detail) {
        g_autofree char *message = outcome_message(outcome, NULL);
        print_field(INDENT, "result", outcome->code == VERDICT_TLE ? "no answer" : message);
    }
}

static void print_counterexample(const Explanation *explanation, const Verdict *verdict)
{
    const RecordedRun *run = explanation->counterexample;
    terminal_print(stdout, STYLE_BOLD, "\nIt fails on this input");
    if (run->test) {
        terminal_print(stdout, STYLE_PLAIN, ", the test %s", run->test->name);
    }
    puts(":");
    if (explanation->call) {
        print_call(explanation->call, &run->outcome);
        return;
    }
    if (verdict->mode == MODE_FUNCTION && explanation->arguments &&
        strlen(explanation->arguments) <= MOST_COLUMNS * 2) {
        print_field(INDENT, "arguments", explanation->arguments);
    }
    explain_text_print_run(run, INDENT);
}

static void print_unit_failure(const TestVerdict *failure)
{
    const Outcome *outcome = failure->outcome;
    g_autofree char *result = outcome_message(outcome, NULL);
    terminal_print(stdout, STYLE_BOLD, "\nIt fails the unit test %s", failure->test->name);
    terminal_print(stdout, STYLE_PLAIN, ", in %s:\n", failure->test->unit.file);
    bool has_message = outcome->judge_message && *outcome->judge_message;
    terminal_block(stdout, INDENT, has_message ? outcome->judge_message : result, MESSAGE_LINES);
}

static void print_fault(const Fault *fault, const Verdict *verdict)
{
    g_autofree char *headline = fault_headline(fault);
    bool is_cause = verdict->code == VERDICT_RTE || verdict->code == VERDICT_MLE;
    terminal_print(stdout, STYLE_BOLD, "\n%s: %s\n",
                   is_cause ? "The fault" : "It has a fault, which may be the cause", headline);
    if (fault->file) {
        terminal_print(stdout, STYLE_FAINT, "%*s%u | ", INDENT, "", fault->line);
        terminal_print(stdout, STYLE_BAD, "%s\n", fault->source);
    }
    terminal_block(stdout, INDENT, fault->detail, MOST_LINES);
    terminal_block(stdout, INDENT, fault->words, MOST_LINES);
}

char *explain_text_describe_growth(const Growth *growth)
{
    CurveFit own = growth->own.fit;
    GrowthClass solver = growth->solver.points ? growth->solver.fit.class : GROWTH_UNKNOWN;
    if (own.class == GROWTH_UNKNOWN) {
        return NULL;
    }
    GString *words = g_string_new(NULL);
    g_string_printf(words, "Its growth is %s: %s.", curve_class_name(own.class),
                    curve_class_words(own.class));
    if (own.projected_ms < 3600 * 1000) {
        g_string_append_printf(words, "\nAt that rate the test, of size %.0f, needs about %.*f s.",
                               growth->full_size, own.projected_ms < 10 * 1000,
                               own.projected_ms / 1000);
    } else {
        g_string_append_printf(words,
                               "\nAt that rate the test, of size %.0f, needs hours at least.",
                               growth->full_size);
    }
    if (solver != GROWTH_UNKNOWN) {
        g_string_append_printf(words, "\nThe reference solution's is %s%s",
                               curve_class_name(solver),
                               solver == own.class ? " too, so look for a cheaper step." : ".");
    }
    return g_string_free(words, FALSE);
}

size_t explain_text_first_point(const Curve *curve)
{
    return curve->points->len - MIN(curve->points->len, SHOWN_POINTS);
}

static void print_curve(const char *whose, const char *measure, const Curve *curve)
{
    int width = MAX(MEASURE_WIDTH, terminal_width(measure) + INDENT);
    terminal_cell(stdout, STYLE_FAINT, -width, "%s", measure);
    terminal_cell(stdout, STYLE_FAINT, -TIME_WIDTH, "%s", whose);
    putchar('\n');
    for (size_t index = explain_text_first_point(curve); index < curve->points->len; index++) {
        CurvePoint point = g_array_index(curve->points, CurvePoint, index);
        terminal_cell(stdout, STYLE_PLAIN, -width, "%.0f", point.size);
        terminal_cell(stdout, STYLE_PLAIN, -TIME_WIDTH, "%s%.*f ms", point.stopped ? "over " : "",
                      point.cpu_ms < 100, point.cpu_ms);
        putchar('\n');
    }
}

static void print_growth(const Growth *growth)
{
    g_autofree char *words = explain_text_describe_growth(growth);
    terminal_print(stdout, STYLE_BOLD, "\n%s\n", words ?: "Its times on smaller inputs:");
    print_curve("this program", growth->measure, &growth->own);
    if (growth->solver.points) {
        putchar('\n');
        print_curve("reference", growth->measure, &growth->solver);
    }
}

void explain_text_print(const Explanation *explanation, const Verdict *verdict)
{
    if (explanation->counterexample) {
        print_counterexample(explanation, verdict);
    }
    if (explanation->unit_failure) {
        print_unit_failure(explanation->unit_failure);
    }
    if (explanation->fault) {
        print_fault(explanation->fault, verdict);
    }
    if (explanation->growth) {
        print_growth(explanation->growth);
    }
    for (size_t index = 0; index < explanation->notes->len; index++) {
        terminal_print(stdout, STYLE_PLAIN, "\n%s\n", (char *)explanation->notes->pdata[index]);
    }
}
