#include "classroom/grade.h"
#include "base/gather.h"
#include "classroom/summary.h"
#include "cli/clustering.h"
#include "cli/judging.h"
#include "report/terminal.h"

typedef struct {
    char *out;
    char *sheet;
    char *column;
    char *times;
    char *budget;
    GStrv starters;
    gboolean fresh;
    gboolean dry_run;
    gboolean no_explain;
} Flags;

static void flags_clear(Flags *flags)
{
    g_free(flags->out);
    g_free(flags->sheet);
    g_free(flags->column);
    g_free(flags->times);
    g_free(flags->budget);
    g_strfreev(flags->starters);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static bool parse(const Command *command, char **arguments, Flags *flags, Invocation *invocation,
                  GError **error)
{
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &flags->out, "The folder for marks and feedback",
         "DIR"},
        {"sheet", 0, 0, G_OPTION_ARG_FILENAME, &flags->sheet, "A gradebook to fill in", "CSV"},
        {"column", 0, 0, G_OPTION_ARG_FILENAME, &flags->column, "Its column for the marks", "NAME"},
        {"times", 0, 0, G_OPTION_ARG_FILENAME, &flags->times, "When each student handed in", "CSV"},
        {"starter", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags->starters,
         "Code that everyone was given, which makes nobody similar", "PATH"},
        {"fresh", 0, 0, G_OPTION_ARG_NONE, &flags->fresh, "Judge everything again", NULL},
        {"dry-run", 0, 0, G_OPTION_ARG_NONE, &flags->dry_run, "Only show whose files are whose",
         NULL},
        {"no-explain", 0, 0, G_OPTION_ARG_NONE, &flags->no_explain, "Do not look for causes", NULL},
        {"budget", 0, 0, G_OPTION_ARG_FILENAME, &flags->budget,
         "How long to look for each (default: 5)", "SECONDS"},
        G_OPTION_ENTRY_NULL,
    };
    return cli_parse(command, arguments, entries, 2, invocation, error) &&
           ((!invocation->operands[2] && (flags->out || flags->dry_run)) ||
            error_input(error, "grade takes one assignment, one download and --out\nExample: %s",
                        command->example));
}

static GPtrArray *read_starters(char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) starters =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (char *const *path = paths; path && *path; path++) {
        Bundle *files = gather(*path, GATHER_OWN, error);
        if (!files) {
            return NULL;
        }
        g_ptr_array_add(starters, files);
    }
    return g_steal_pointer(&starters);
}

static void print_warnings(const Roll *roll)
{
    const GPtrArray *strays = roll->download->strays;
    for (size_t index = 0; index < strays->len; index++) {
        terminal_message("warning", "%s: is no student's, and is passed over",
                         (const char *)strays->pdata[index]);
    }
    for (size_t index = 0; roll->overrides && index < roll->overrides->len; index++) {
        const Override *override = &g_array_index(roll->overrides, Override, index);
        double most = override->problem < 0
                          ? assignment_max_score(roll->assignment)
                          : task_max_score(assignment_task(roll->assignment, override->problem));
        if (override->score > most) {
            terminal_message("warning", OVERRIDES_FILE ":%d: %g is more than the full mark of %g",
                             override->line, override->score, most);
        }
    }
    for (size_t index = 0; index < roll->assignment->tasks->len; index++) {
        cli_print_warnings(assignment_task(roll->assignment, index)->problem);
    }
}

static Status status_of(const Roll *roll)
{
    Status status = STATUS_OK;
    for (size_t index = 0; index < roll->students->len; index++) {
        const Student *student = roll_student(roll, index);
        for (size_t task = 0;
             student->standing == STANDING_DOUBTFUL && task < roll->assignment->tasks->len;
             task++) {
            bool is_ours = student->marks[task].fault && !student->marks[task].overridden;
            status = MAX(status, is_ours ? STATUS_JUDGE_ERROR : STATUS_NOT_ACCEPTED);
        }
    }
    return status;
}

static Status grade_all(const Flags *flags, const Invocation *invocation, Roll *roll)
{
    g_autoptr(GError) error = NULL;
    double budget = EXAM_EXPLAIN_SECONDS;
    g_autoptr(GPtrArray) starters = read_starters(flags->starters, &error);
    if (!starters || !cli_number("--budget", flags->budget, BUDGET_RANGE, &budget, &error)) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = clustering_start_engine(invocation, &error);
    bool ready = engine && judging_prepare_assignment(engine, roll->assignment, &error);
    g_autoptr(Shelf) shelf = ready ? grade_open_shelf(flags->out, &error) : NULL;
    g_auto(Examiner) examiner = {engine, roll->assignment, shelf, flags->fresh,
                                 .explain_seconds = flags->no_explain ? 0 : budget};
    bool graded = shelf && examiner_prepare(&examiner, &error);
    print_warnings(roll);
    graded = graded && grade_class(&examiner, roll, starters, terminal_progress, &error);
    terminal_end_progress();
    if (!graded) {
        return cli_fail(error);
    }
    summary_print_marks(roll, flags->out, examiner.judged, invocation->json);
    return status_of(roll);
}

static Status grade(const Command *command, char **arguments)
{
    g_auto(Flags) flags = {0};
    g_auto(Invocation) invocation = {0};
    g_autoptr(GError) error = NULL;
    if (!parse(command, arguments, &flags, &invocation, &error)) {
        return cli_fail(error);
    }
    RollPaths paths = {invocation.operands[1], flags.out, flags.sheet, flags.column, flags.times};
    g_autoptr(Assignment) assignment = assignment_load(invocation.operands[0], &error);
    g_autoptr(Roll) roll = assignment ? roll_call(assignment, paths, &error) : NULL;
    if (!roll) {
        return cli_fail(error);
    }
    if (!flags.dry_run) {
        return grade_all(&flags, &invocation, roll);
    }
    print_warnings(roll);
    return summary_print_matches(roll, invocation.languages, invocation.json) ? STATUS_NOT_ACCEPTED
                                                                              : STATUS_OK;
}

const Command GRADE_COMMAND = {
    .name = "grade",
    .operands = "PROBLEM|ASSIGNMENT SUBMISSIONS",
    .summary = "Grade a class from a course platform's download, or a folder of students",
    .example = "judge grade homework submissions.zip --out marks --sheet gradebook.csv",
    .cluster_wait_seconds = CLUSTERING_WAIT_SECONDS,
    .main = grade,
};
