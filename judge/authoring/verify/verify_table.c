#include "authoring/verify/verify_table.h"

#include "report/explain/explain_text.h"
#include "report/test_grid.h"
#include "report/verdict_table.h"

#define REMEMBERED " remembered"

enum {
    MARK_WIDTH = 2,
    MAX_NAME_WIDTH = 48,
    VERDICT_WIDTH = 4,
    SCORE_WIDTH = 7,
    TIME_WIDTH = 9,
    INDENT = 4,
    LOG_LINES = 8,
};

static void print_row(const CheckedExample *checked, const TestGrid *grid, int name_width,
                      int remembered_width)
{
    const Verdict *verdict = checked->verdict;
    terminal_cell(stdout, checked->mismatch ? STYLE_BAD : STYLE_GOOD, MARK_WIDTH, "%s",
                  checked->mismatch ? "✗" : "✓");
    terminal_cell(stdout, STYLE_PLAIN, name_width + 2, "%s ", checked->example->name);
    terminal_cell(stdout, verdict_code_style(verdict->code), VERDICT_WIDTH, "%s",
                  verdict_code_name(verdict->code));
    if (verdict->problem->is_scored) {
        terminal_cell(stdout, STYLE_PLAIN, -SCORE_WIDTH, "%.5g",
                      isnan(verdict->score) ? 0 : verdict->score);
    }
    terminal_cell(stdout, STYLE_PLAIN, -TIME_WIDTH, "%.2f s", verdict->cpu_ms / 1000);
    terminal_cell(stdout, STYLE_NOTICE, remembered_width, "%s",
                  verdict->is_remembered ? REMEMBERED : "");
    fputs("  ", stdout);
    test_grid_print_row(grid, verdict);
    if (verdict->worker) {
        terminal_cell(stdout, STYLE_FAINT, 0, "  on %s", verdict->worker);
    }
    if (verdict->language_reason) {
        terminal_cell(stdout, STYLE_FAINT, 0, "  %s", verdict->language_reason);
    }
    putchar('\n');
    if (checked->mismatch) {
        terminal_print(stdout, STYLE_BAD, "%*snot as expected: %s\n", INDENT, "",
                       checked->mismatch);
        verdict_table_print_reason(verdict, INDENT, LOG_LINES);
    }
}

static void print_grid(const Verification *verification)
{
    g_autoptr(TestGrid) grid = test_grid_new(verification->problem);
    int name_width = 0;
    for (size_t index = 0; index < verification->checked->len; index++) {
        name_width = MAX(name_width,
                         terminal_width(verification_example(verification, index)->example->name));
    }
    name_width = MIN(name_width, MAX_NAME_WIDTH);
    int remembered_width = verification_remembered(verification) > 0 ? (int)strlen(REMEMBERED) : 0;
    test_grid_print_heading(grid, MARK_WIDTH + name_width + 2 + VERDICT_WIDTH + TIME_WIDTH +
                                      remembered_width + 2 +
                                      (verification->problem->is_scored ? SCORE_WIDTH : 0));
    for (size_t index = 0; index < verification->checked->len; index++) {
        print_row(verification_example(verification, index), grid, name_width, remembered_width);
    }
    putchar('\n');
}

static void print_example_timing(const char *label, const ExampleTiming *timing,
                                 double limit_seconds)
{
    if (timing->example) {
        terminal_print(stdout, STYLE_PLAIN, "  %-18s%s%.2f s%s, %.0f%% of the limit: %s\n", label,
                       timing->stopped ? "over " : "", timing->cpu_ms / 1000,
                       timing->is_remembered ? REMEMBERED : "", timing->cpu_ms / 10 / limit_seconds,
                       timing->example->name);
    }
}

static void print_timing(const Verification *verification)
{
    static const char *const SOURCES[] = {
        [TIME_LIMIT_STORED] = "stored",
        [TIME_LIMIT_UNKNOWN] = "",
        [TIME_LIMIT_DERIVED] = "derived from the solutions' times; --pin stores it",
        [TIME_LIMIT_DEFAULT] = "the default",
    };
    const ProblemLimits *limits = &verification->problem->limits;
    printf("  %-18s%.10g s, %s\n", "time limit", limits->seconds,
           verification->limit_is_remembered ? "derived from remembered timings; --pin stores it"
                                             : SOURCES[limits->source]);
    print_example_timing("slowest in time", &verification->slowest_accepted, limits->seconds);
    print_example_timing("fastest too slow", &verification->fastest_too_slow, limits->seconds);
}

static void print_survivors(const GArray *survivors, bool wrong, const char *heading)
{
    for (size_t index = 0; index < survivors->len; index++) {
        const Survivor *survivor = &g_array_index(survivors, Survivor, index);
        if (wrong != (survivor->counterexample != NULL)) {
            continue;
        }
        g_autofree char *change = mutation_testing_describe(&survivor->mutant);
        g_autofree char *line = mutant_show_line(&survivor->mutant);
        terminal_print(stdout, wrong ? STYLE_BAD : STYLE_PLAIN, "%s", heading);
        terminal_print(stdout, STYLE_PLAIN, "%*s%s", INDENT, "", change);
        terminal_print(stdout, STYLE_FAINT, "  %s\n", line);
        if (wrong) {
            explain_text_print_run(survivor->counterexample, INDENT + 2);
        }
        heading = "";
    }
}

static void print_mutation(const MutationResult *mutation)
{
    if (mutation->compiled == 0) {
        printf("  %-18snone: the solver has no operator or number to change\n", "mutants");
        return;
    }
    printf("  %-18s%zu of %zu caught by the tests\n", "mutants",
           mutation->compiled - mutation->survivors->len, mutation->compiled);
    const char *unsettled = "  Accepted, and no input was found that tells them from the solver:\n";
    if (mutation->reference->problem->suite.files) {
        unsettled = "  Accepted. Add a test for each change that makes the solver wrong:\n";
    }
    print_survivors(mutation->survivors, false, unsettled);
    print_survivors(mutation->survivors, true,
                    "  Accepted, but wrong. Add these inputs as tests:\n");
}

static void print_findings(const Findings *findings)
{
    static const TerminalStyle STYLES[] = {STYLE_BAD, STYLE_NOTICE, STYLE_NOTICE};
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        for (size_t index = 0; index < findings->lists[kind]->len; index++) {
            const char *text = findings->lists[kind]->pdata[index];
            int first_line = (int)strcspn(text, "\n");
            terminal_print(stdout, STYLES[kind], "  %s:", findings_kind_name(kind));
            terminal_print(stdout, STYLE_PLAIN, " %.*s\n", first_line, text);
            terminal_block(stdout, INDENT, text + first_line + (text[first_line] != '\0'),
                           LOG_LINES);
        }
    }
}

void verify_table_print(const Verification *verification)
{
    if (verification->problem && verification->checked->len > 0) {
        verdict_table_print_problem(verification->problem);
        print_grid(verification);
        print_timing(verification);
    } else {
        terminal_cell(stdout, STYLE_BOLD, 0, "%s", verification->name);
        puts(": no submission was judged");
    }
    if (verification->mutation) {
        print_mutation(verification->mutation);
    }
    print_findings(&verification->findings);
    putchar('\n');
    fflush(stdout);
}
