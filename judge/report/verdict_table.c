#include "report/verdict_table.h"

#include "report/reveal.h"

enum {
    INDENT = 2,
    VERDICT_WIDTH = 9,
    PASSED_WIDTH = 9,
    SCORE_WIDTH = 10,
    TIME_WIDTH = 9,
    MEMORY_WIDTH = 12,
    SHARE_WIDTH = 5,
    FEW_TESTS = 30,
    FEW_FAILURES = 8,
    FULL_LOG_LINES = 40,
    BRIEF_LOG_LINES = 8,
};

/* A test, a group or a whole submission. */
typedef struct {
    const char *name;
    VerdictCode code;
    size_t passed;
    size_t run;
    size_t total; /* 0: a count is not shown */
    double score; /* NAN: not shown */
    double max_score;
    double cpu_ms;
    guint64 memory_kib;
    const char *worker; /* may be NULL */
} VerdictTableRow;

void verdict_table_print_problem(const Problem *problem)
{
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", problem->name);
    terminal_print(stdout, STYLE_PLAIN, ": %u test%s, %.10g s, %.10g MiB\n\n", problem->tests->len,
                   problem->tests->len == 1 ? "" : "s", problem->limits.seconds,
                   problem->limits.memory_mib);
}

static void print_heading(const char *what, int name_width, bool counts, bool scores)
{
    terminal_cell(stdout, STYLE_FAINT, name_width + INDENT, "%s", what);
    terminal_cell(stdout, STYLE_FAINT, VERDICT_WIDTH, "verdict");
    if (counts) {
        terminal_cell(stdout, STYLE_FAINT, -PASSED_WIDTH, "passed");
    }
    if (scores) {
        terminal_cell(stdout, STYLE_FAINT, -SCORE_WIDTH, "score");
    }
    terminal_cell(stdout, STYLE_FAINT, -TIME_WIDTH - SHARE_WIDTH, "time");
    terminal_cell(stdout, STYLE_FAINT, -MEMORY_WIDTH - SHARE_WIDTH, "memory");
    putchar('\n');
}

static char *format_score(double score, double max_score)
{
    if (isnan(score)) {
        return g_strdup("");
    }
    double shown = round(score * 100) / 100;
    if (!isfinite(max_score)) {
        return g_strdup_printf("%.10g", shown);
    }
    return g_strdup_printf("%.10g/%.10g", shown, round(max_score * 100) / 100);
}

static void print_share(double used, double limit)
{
    double share = used / limit;
    terminal_cell(stdout, share > 1 ? STYLE_BAD : STYLE_FAINT, -SHARE_WIDTH, "%.0f%%", share * 100);
}

static void print_row(const VerdictTableRow *row, const Limits *limits, int name_width, bool scores)
{
    g_autofree char *score = format_score(row->score, row->max_score);
    terminal_cell(stdout, STYLE_PLAIN, name_width, "%s", row->name);
    printf("%*s", INDENT, "");
    terminal_cell(stdout, verdict_code_style(row->code), row->run > 0 ? VERDICT_WIDTH : 0, "%s",
                  verdict_code_name(row->code) ?: "not run");
    if (row->run > 0) {
        if (row->total > 0) {
            terminal_cell(stdout, STYLE_PLAIN, -PASSED_WIDTH, "%zu/%zu", row->passed, row->total);
        }
        if (scores) {
            terminal_cell(stdout, STYLE_PLAIN, -SCORE_WIDTH, "%s", score);
        }
        terminal_cell(stdout, STYLE_PLAIN, -TIME_WIDTH, "%.*f ms", row->cpu_ms < 10, row->cpu_ms);
        print_share(row->cpu_ms * 1000, limits->cpu_us);
        terminal_cell(stdout, STYLE_PLAIN, -MEMORY_WIDTH, "%.1f MiB", row->memory_kib / 1024.0);
        print_share(row->memory_kib, limits->memory_kib);
    }
    if (row->worker) {
        terminal_cell(stdout, STYLE_FAINT, 0, "  on %s", row->worker);
    }
    putchar('\n');
}

static void add_to_row(VerdictTableRow *row, const Outcome *outcome)
{
    /* The row keeps the code of its first failure. */
    if (row->run == 0 || row->code == VERDICT_AC) {
        row->code = outcome->code;
    }
    row->run++;
    row->passed += outcome->code == VERDICT_AC;
    row->cpu_ms = fmax(row->cpu_ms, outcome->cpu_ms);
    row->memory_kib = MAX(row->memory_kib, outcome->memory_kib);
}

static VerdictTableRow row_of_test(const Verdict *verdict, const Test *test, double score)
{
    bool has_marks = verdict->problem->course.has_marks;
    return (VerdictTableRow){.name = has_marks || test->unit.id ? reveal_title(test) : test->name,
                             .code = VERDICT_NOT_RUN,
                             .score = score,
                             .max_score = has_marks ? test_full_score(test) : INFINITY};
}

static GArray *rows_of_tests(const Verdict *verdict)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(VerdictTableRow));
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *test = &g_array_index(verdict->tests, TestVerdict, index);
        VerdictTableRow row = row_of_test(verdict, test->test, test->score);
        add_to_row(&row, test->outcome);
        g_array_append_val(rows, row);
    }
    for (size_t index = 0; index < verdict->not_run->len; index++) {
        VerdictTableRow row = row_of_test(verdict, verdict->not_run->pdata[index], 0);
        g_array_append_val(rows, row);
    }
    return rows;
}

static VerdictTableRow row_of_group(const Verdict *verdict, const Group *group)
{
    VerdictTableRow row = {
        .name = *group->name ? group->name : "tests", .code = VERDICT_NOT_RUN, .score = NAN};
    for (size_t index = 0; index < group->members->len; index++) {
        row.total += g_array_index(group->members, GroupMember, index).test != NULL;
    }
    for (size_t index = 0; row.total > 0 && index < verdict->tests->len; index++) {
        const TestVerdict *test = &g_array_index(verdict->tests, TestVerdict, index);
        if (test->test->group == group) {
            add_to_row(&row, test->outcome);
        }
    }
    for (size_t index = 0; index < verdict->groups->len; index++) {
        const GroupVerdict *graded = &g_array_index(verdict->groups, GroupVerdict, index);
        if (graded->group == group) {
            row.score = graded->score;
        }
    }
    row.max_score = group->scoring.max_score;
    return row;
}

static GArray *rows_of_groups(const Verdict *verdict)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(VerdictTableRow));
    for (size_t index = 0; index < verdict->problem->groups->len; index++) {
        VerdictTableRow row = row_of_group(verdict, verdict->problem->groups->pdata[index]);
        if (row.total > 0) {
            g_array_append_val(rows, row);
        }
    }
    return rows;
}

static GArray *rows_of_subtasks(const Verdict *verdict)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(VerdictTableRow));
    for (size_t index = 0; index < verdict->groups->len; index++) {
        const Group *group = g_array_index(verdict->groups, GroupVerdict, index).group;
        VerdictTableRow row = row_of_group(verdict, group);
        g_array_append_val(rows, row);
    }
    return rows;
}

static void print_rows(const GArray *rows, const char *what, const Limits *limits)
{
    int name_width = terminal_width(what);
    bool scores = false;
    for (size_t index = 0; index < rows->len; index++) {
        const VerdictTableRow *row = &g_array_index(rows, VerdictTableRow, index);
        name_width = MAX(name_width, terminal_width(row->name));
        scores = scores || !isnan(row->score);
    }
    print_heading(what, name_width, g_array_index(rows, VerdictTableRow, 0).total > 0, scores);
    for (size_t index = 0; index < rows->len; index++) {
        print_row(&g_array_index(rows, VerdictTableRow, index), limits, name_width, scores);
    }
    putchar('\n');
}

static void print_dialogue(const Outcome *outcome, int indent, unsigned lines)
{
    if (outcome->dialogue) {
        terminal_print(stdout, STYLE_FAINT, "%*sat a terminal:\n", indent, "");
        terminal_block(stdout, indent + INDENT, outcome->dialogue, lines);
    }
}

static void print_code(const Test *test, unsigned lines)
{
    if (test_code(test) && test->snippet.is_shown) {
        terminal_print(stdout, STYLE_FAINT, "%*sthe test's code:\n", INDENT, "");
        terminal_block(stdout, 2 * INDENT, test_code(test), lines);
    }
}

void verdict_table_print_reason(const Verdict *verdict, int indent, unsigned log_lines)
{
    terminal_block(stdout, indent, verdict->message, log_lines);
    terminal_block(stdout, indent + INDENT, verdict->judge_message, log_lines);
    if (verdict->code == VERDICT_CE) {
        terminal_block(stdout, indent + INDENT, verdict->compilation.log, log_lines);
    }
}

/* That of the first test which got the submission's verdict. */
static void print_first_run(const Verdict *verdict)
{
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        const Outcome *outcome = listed->outcome;
        if (outcome->code == verdict->code) {
            if (outcome->code != VERDICT_AC) {
                print_code(listed->test, FULL_LOG_LINES);
            }
            print_dialogue(outcome, INDENT, FULL_LOG_LINES);
            return;
        }
    }
}

void verdict_table_print_summary(const Verdict *verdict, bool with_logs)
{
    terminal_print(stdout, verdict_code_style(verdict->code), "%s  ",
                   verdict_code_name(verdict->code));
    terminal_cell(stdout, STYLE_BOLD, 0, "%s", verdict->submission);
    if (verdict->problem->is_scored && verdict->max_score > 0 && !isnan(verdict->score)) {
        g_autofree char *score = format_score(verdict->score, verdict->max_score);
        terminal_print(stdout, STYLE_PLAIN, "  %s points", score);
    }
    if (verdict->compilation.toolchain) {
        terminal_print(stdout, STYLE_FAINT, "  (%s)", verdict->compilation.toolchain);
    }
    if (verdict->worker) {
        terminal_cell(stdout, STYLE_FAINT, 0, "  on %s", verdict->worker);
    }
    putchar('\n');
    terminal_block(stdout, INDENT, verdict->language_reason, 1);
    if (with_logs) {
        verdict_table_print_reason(verdict, INDENT, FULL_LOG_LINES);
        print_first_run(verdict);
    } else {
        terminal_block(stdout, INDENT, verdict->message, FULL_LOG_LINES);
    }
    if (verdict->not_run->len > 0) {
        printf("%*sAfter timing out, it was not run on the rest; `judge run --all` does so.\n",
               INDENT, "");
    }
}

/* With unit tests, or marks for each test, every failure is worth reading. */
static void print_failures(const Verdict *verdict)
{
    unsigned shown = 0;
    for (size_t index = 0; index < verdict->tests->len && shown < FEW_FAILURES; index++) {
        const TestVerdict *listed = &g_array_index(verdict->tests, TestVerdict, index);
        const Test *test = listed->test;
        if (listed->outcome->code == VERDICT_AC) {
            continue;
        }
        g_autofree char *message = outcome_message(listed->outcome, NULL);
        g_autofree char *hint = test->hint ? g_strconcat("Hint: ", test->hint, NULL) : NULL;
        terminal_print(stdout, STYLE_BOLD, "%s", reveal_title(test));
        terminal_print(stdout, STYLE_PLAIN, ": %s\n", message);
        print_code(test, BRIEF_LOG_LINES);
        if (test->unit.id) {
            terminal_block(stdout, INDENT, listed->outcome->judge_message, FULL_LOG_LINES);
        } else if (listed->outcome->code == VERDICT_WA || !verdict->limits.leak_check) {
            terminal_block(stdout, INDENT, listed->outcome->judge_message, BRIEF_LOG_LINES);
        }
        print_dialogue(listed->outcome, INDENT, BRIEF_LOG_LINES);
        terminal_block(stdout, INDENT, hint, BRIEF_LOG_LINES);
        shown++;
    }
    fputs(shown > 0 ? "\n" : "", stdout);
}

void verdict_table_print_full(const Verdict *verdict, bool each_test)
{
    const Problem *problem = verdict->problem;
    bool lists_failures =
        (problem->course.has_marks || problem->suite.files) && verdict->tests->len > 0;
    if (verdict->compilation.ok && verdict->compilation.log && *verdict->compilation.log) {
        terminal_block(stdout, 0, verdict->compilation.log, BRIEF_LOG_LINES);
        putchar('\n');
    }
    if (verdict->tests->len > 0) {
        bool has_few_tests = verdict->groups->len == 0 && verdict->tests->len <= FEW_TESTS;
        each_test = each_test || lists_failures || has_few_tests;
        g_autoptr(GArray) rows = each_test ? rows_of_tests(verdict) : rows_of_groups(verdict);
        print_rows(rows, each_test ? "test" : "group", &verdict->limits);
    }
    if (verdict->problem->course.has_marks && verdict->groups->len > 0) {
        g_autoptr(GArray) rows = rows_of_subtasks(verdict);
        print_rows(rows, "group", &verdict->limits);
    }
    if (lists_failures) {
        print_failures(verdict);
    }
    verdict_table_print_summary(verdict, !lists_failures || verdict->code == VERDICT_JE);
}

void verdict_table_print_heading(int name_width)
{
    print_heading("submission", name_width, true, true);
}

void verdict_table_print_row(const Verdict *verdict, int name_width)
{
    VerdictTableRow row = {
        .name = verdict->submission,
        .total = verdict->problem->tests->len,
        .score = verdict->max_score > 0 ? verdict->score : NAN,
        .max_score = verdict->max_score,
        .worker = verdict->worker,
    };
    for (size_t index = 0; index < verdict->tests->len; index++) {
        add_to_row(&row, g_array_index(verdict->tests, TestVerdict, index).outcome);
    }
    row.code = verdict->code;
    print_row(&row, &verdict->limits, name_width, true);
    terminal_block(stdout, INDENT, verdict->language_reason, 1);
    verdict_table_print_reason(verdict, INDENT, BRIEF_LOG_LINES);
}

void verdict_table_print_totals(const unsigned *counts, unsigned refused)
{
    const char *separator = "\n";
    for (VerdictCode code = VERDICT_AC; code <= VERDICT_JE; code++) {
        if (counts[code] > 0) {
            printf("%s%u ", separator, counts[code]);
            terminal_print(stdout, verdict_code_style(code), "%s", verdict_code_name(code));
            separator = ", ";
        }
    }
    if (refused > 0) {
        printf("%s%u not judged", separator, refused);
    }
    putchar('\n');
}
