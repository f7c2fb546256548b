#include "base/gather.h"
#include "base/terminal.h"
#include "cli/cluster_option.h"
#include "cli/judging.h"
#include "grading/assignment/unit_tested_tasks.h"
#include "grading/grade_class.h"
#include "grading/judging/kept_time_limits.h"
#include "grading/reports/dry_run.h"
#include "grading/reports/summary.h"
#include "grading/students/class_list_read.h"

static const Flag OUT_FLAG = {
    .name = "out",
    .value = {.name = "DIR", .kind = ARGUMENT_FOLDER},
    .help = "The folder for marks and feedback",
};

static const Flag SHEET_FLAG = {
    .name = "sheet",
    .value = {.name = "CSV", .kind = ARGUMENT_FILE},
    .help = "A gradebook to fill in",
};

static const Flag COLUMN_FLAG = {
    .name = "column",
    .value = {.name = "NAME"},
    .help = "The gradebook's column for the marks",
};

static const Flag TIMES_FLAG = {
    .name = "times",
    .value = {.name = "CSV", .kind = ARGUMENT_FILE},
    .help = "When each student handed in",
};

static const Flag GROUPS_FLAG = {
    .name = "groups",
    .value = {.name = "CSV", .kind = ARGUMENT_FILE},
    .help = "Who works with whom",
};

static const Flag STARTER_FLAG = {
    .name = "starter",
    .value = {.name = "PATH", .kind = ARGUMENT_FILE},
    .help = "Code that everyone was given, which makes nobody similar",
};

static const Flag FRESH_FLAG = {.name = "fresh",
                                .help = "Judge everything again, and derive time limits anew"};
static const Flag DRY_RUN_FLAG = {.name = "dry-run", .help = "Only show whose files are whose"};

static GPtrArray *read_starters(char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) starters =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (char *const *path = paths; path && *path; path++) {
        Bundle *files = gather(*path, GATHER_TRUSTED, error);
        if (!files) {
            return NULL;
        }
        g_ptr_array_add(starters, files);
    }
    return g_steal_pointer(&starters);
}

static void print_warnings(const ClassList *class_list)
{
    cli_warn_all(class_list->warnings);
    judging_print_warnings(class_list->assignment);
}

static Status status_of(const ClassList *class_list)
{
    Status status = STATUS_OK;
    for (size_t index = 0; index < class_list->students->len; index++) {
        const Student *student = class_list_student(class_list, index);
        for (size_t task = 0; task < class_list->assignment->tasks->len; task++) {
            const Mark *mark = &student->marks[task];
            if (mark->status != MARK_NEEDS_A_LOOK) {
                continue;
            }
            if (mark->judge_error) {
                return STATUS_JUDGE_ERROR;
            }
            status = STATUS_NOT_ACCEPTED;
        }
    }
    return status;
}

static bool prepare_all_tests(Engine *engine, const Assignment *assignment, GError **error)
{
    for (size_t index = 0; index < assignment->tasks->len; index++) {
        if (!judging_prepare_tests(engine, assignment_task(assignment, index)->problem, error)) {
            return false;
        }
    }
    return unit_tested_tasks_settle(engine, assignment, error);
}

/* Unit tests say which files are whose, so even a dry run has to list them. */
static bool list_unit_tests(const Invocation *invocation, const Assignment *assignment,
                            GError **error)
{
    if (!unit_tested_tasks_exist(assignment)) {
        return true;
    }
    g_autoptr(Engine) engine = engine_new(invocation->languages, invocation->engine, error);
    return engine && unit_tested_tasks_settle(engine, assignment, error);
}

static bool judge_class(const Invocation *invocation, Engine *engine, ClassList *class_list,
                        const GPtrArray *starters, int *judged_count, GError **error)
{
    if (!prepare_all_tests(engine, class_list->assignment, error)) {
        return false;
    }
    g_autoptr(OutputFolder) output =
        output_folder_open(invocation_text(invocation, &OUT_FLAG), error);
    if (!output) {
        return false;
    }
    g_auto(ClassJudge) class_judge = {
        .engine = engine,
        .assignment = class_list->assignment,
        .output = output,
        .fresh = invocation_has(invocation, &FRESH_FLAG),
        .explain_seconds = judging_explain_seconds(invocation),
    };
    if (!kept_time_limits_apply(&class_judge, terminal_progress, error) ||
        !class_judge_prepare(&class_judge, error)) {
        return false;
    }
    terminal_end_progress();
    if (!grade_class(&class_judge, class_list, starters, terminal_progress, error)) {
        return false;
    }
    *judged_count = class_judge.judged_count;
    return true;
}

static Status grade_all(const Invocation *invocation, ClassList *class_list, const char *out)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) starters =
        read_starters(invocation_list(invocation, &STARTER_FLAG), &error);
    if (!starters) {
        return cli_fail(error);
    }
    g_autoptr(Engine) engine = cluster_option_start_engine(invocation, CLUSTER_USE_BATCH, &error);
    int judged_count = 0;
    bool graded =
        engine && judge_class(invocation, engine, class_list, starters, &judged_count, &error);
    terminal_end_progress();
    print_warnings(class_list);
    if (!graded) {
        return cli_fail(error);
    }
    summary_print_marks(class_list, out, judged_count, invocation->json);
    return status_of(class_list);
}

static Status grade(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    const char *out = invocation_text(invocation, &OUT_FLAG);
    bool dry_run = invocation_has(invocation, &DRY_RUN_FLAG);
    if (!dry_run && !invocation_require(invocation, &OUT_FLAG, &error)) {
        return cli_fail(error);
    }
    ClassListPaths paths = {
        .submissions = invocation->operands[1],
        .out = out,
        .sheet = invocation_text(invocation, &SHEET_FLAG),
        .column = invocation_text(invocation, &COLUMN_FLAG),
        .times = invocation_text(invocation, &TIMES_FLAG),
        .groups = invocation_text(invocation, &GROUPS_FLAG),
    };
    g_autoptr(Assignment) assignment = assignment_load(invocation->operands[0], &error);
    if (!assignment || !assignment_check_tests_are_outside(assignment, paths.submissions, &error)) {
        return cli_fail(error);
    }
    g_autoptr(ClassList) class_list = class_list_read(assignment, paths, &error);
    if (!class_list) {
        return cli_fail(error);
    }
    if (!dry_run) {
        return grade_all(invocation, class_list, out);
    }
    if (!list_unit_tests(invocation, assignment, &error)) {
        return cli_fail(error);
    }
    print_warnings(class_list);
    bool needs_a_look = dry_run_print(class_list, invocation->languages, invocation->json);
    return needs_a_look ? STATUS_NOT_ACCEPTED : STATUS_OK;
}

const Command GRADE_COMMAND = {
    .name = "grade",
    .summary = "Grade a class from a course platform's download, or a folder of students",
    .example = "judge grade homework submissions.zip --out marks --sheet gradebook.csv",
    .operands = {{.name = "PROBLEM|ASSIGNMENT", .kind = ARGUMENT_PROBLEM},
                 {.name = "SUBMISSIONS", .kind = ARGUMENT_FILE}},
    .takes = "one assignment, one download and --out",
    .flags = {&OUT_FLAG, &SHEET_FLAG, &COLUMN_FLAG, &TIMES_FLAG, &GROUPS_FLAG, &STARTER_FLAG,
              &FRESH_FLAG, &DRY_RUN_FLAG, &NO_EXPLAIN_FLAG, &BUDGET_EACH_FLAG, &CLUSTER_FLAG,
              &CLUSTER_WAIT_FLAG, &JSON_FLAG, &JOBS_FLAG, &ISOLATION_FLAG},
    .main = grade,
};
