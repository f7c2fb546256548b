#include "authoring/template.h"

#include "base/archive/archive_writer.h"
#include "base/file.h"
#include "base/text.h"

/* Each path begins with its kind. */
#define TEMPLATE_FILES(X)                                                                   \
    X(problem_gitignore, "problem/gitignore")                                               \
    X(problem_yaml, "problem/problem.yaml")                                                 \
    X(problem_generators_generators_yaml, "problem/generators/generators.yaml")             \
    X(problem_generators_numbers_up_to_py, "problem/generators/numbers_up_to.py")           \
    X(problem_input_validators_validate_py, "problem/input_validators/validate.py")         \
    X(problem_statement_problem_en_md, "problem/statement/problem.en.md")                   \
    X(problem_accepted_count_each_py, "problem/submissions/accepted/count_each.py")         \
    X(problem_time_limit_exceeded_every_pair_py,                                            \
      "problem/submissions/time_limit_exceeded/every_pair.py")                              \
    X(problem_wrong_answer_neighbours_py, "problem/submissions/wrong_answer/neighbours.py") \
    X(assignment_yaml, "assignment/assignment.yaml")                                        \
    X(assignment_times_csv, "assignment/times.csv")                                         \
    X(assignment_student_1_leap_py, "assignment/class/student-1/leap.py")                   \
    X(assignment_student_1_median_py, "assignment/class/student-1/median.py")               \
    X(assignment_student_2_leap_c, "assignment/class/student-2/leap.c")                     \
    X(assignment_student_2_median_c, "assignment/class/student-2/median.c")                 \
    X(assignment_student_3_leap_py, "assignment/class/student-3/leap.py")                   \
    X(assignment_student_3_middle_py, "assignment/class/student-3/middle.py")               \
    X(assignment_student_4_median_py, "assignment/class/student-4/median.py")               \
    X(assignment_student_5_leap_c, "assignment/class/student-5/leap.c")                     \
    X(assignment_leap_judge_yaml, "assignment/leap/judge.yaml")                             \
    X(assignment_leap_solver_py, "assignment/leap/solver.py")                               \
    X(assignment_leap_problem_md, "assignment/leap/problem.md")                             \
    X(assignment_median_problem_md, "assignment/median/problem.md")                         \
    X(assignment_median_judge_yaml, "assignment/median/judge.yaml")                         \
    X(assignment_median_solver_py, "assignment/median/solver.py")                           \
    X(assignment_student_1_stack_py, "assignment/class/student-1/stack.py")                 \
    X(assignment_student_2_stack_py, "assignment/class/student-2/stack.py")                 \
    X(assignment_stack_judge_yaml, "assignment/stack/judge.yaml")                           \
    X(assignment_stack_problem_md, "assignment/stack/problem.md")                           \
    X(assignment_stack_test_stack_py, "assignment/stack/test_stack.py")                     \
    X(assignment_stack_solution_stack_py, "assignment/stack/solution/stack.py")             \
    X(assignment_stack_starter_stack_py, "assignment/stack/starter/stack.py")               \
    X(contest_gitignore, "contest/gitignore")                                               \
    X(contest_problems_readme, "contest/problems/README.md")                                \
    X(contest_yaml, "contest/contest.yaml")                                                 \
    X(contest_problems_yaml, "contest/problems.yaml")                                       \
    X(site_gitignore, "site/gitignore")                                                     \
    X(site_yaml, "site/site.yaml")                                                          \
    X(site_problems_readme, "site/problems/README.md")

#define EMBED(name, path) FILE_EMBED(name, "judge/authoring/templates/" path);
#define ENTRY(name, path) {path, name},

TEMPLATE_FILES(EMBED)

static const struct {
    const char *path;
    const char *content;
} FILES[] = {TEMPLATE_FILES(ENTRY)};

const char *const TEMPLATE_KINDS[] = {"problem", "assignment", "contest", "site", NULL};

bool template_create(const char *kind, const char *folder, char *const *problems, GError **error)
{
    if (!g_strv_contains(TEMPLATE_KINDS, kind)) {
        return error_input(
            error, "the kind must be problem, assignment, contest or site, not \"%s\"", kind);
    }
    g_autofree char *uuid = g_uuid_string_random();
    g_autoptr(GString) listed = g_string_new(NULL);
    for (size_t index = 0; problems[index]; index++) {
        g_string_append_printf(listed, "- id: %s\n  label: %c\n", problems[index],
                               (int)('A' + index));
    }
    g_autoptr(ArchiveWriter) files = archive_writer_new(file_open);
    for (size_t index = 0; index < G_N_ELEMENTS(FILES); index++) {
        if (!g_str_has_prefix(FILES[index].path, kind)) {
            continue;
        }
        const char *name = FILES[index].path + strlen(kind) + 1;
        /* It is stored without its dot, so that it does not apply to the judge's own source. */
        if (strcmp(name, "gitignore") == 0) {
            name = ".gitignore";
        }
        g_autoptr(GString) text = g_string_new(FILES[index].content);
        text_replace_all(text, "{{uuid}}", uuid);
        text_replace_all(text, "{{problems}}\n", listed->str);
        archive_writer_add_text(files, name, text->str);
    }
    g_autofree char *parent = g_path_get_dirname(folder);
    if (g_mkdir_with_parents(parent, 0777) != 0) {
        return error_errno(error, JUDGE_ERROR_INPUT, "%s: cannot be made", parent);
    }
    return archive_writer_write_folder(files, folder, error);
}
