#include "authoring/template.h"
#include "base/terminal.h"
#include "base/text.h"
#include "cli/cli.h"
#include "report/json.h"

static void print_assignment_steps(const char *folder)
{
    g_autofree char *word = text_shell_word(folder);
    terminal_print(stdout, STYLE_PLAIN,
                   "Made an assignment of three problems in %s, with an example class. Try it:\n"
                   "  judge grade %s %s/class --out marks\n"
                   "To make it yours:\n"
                   "  1. Give each problem a folder with its tests and your solution, like leap/.\n"
                   "  2. List them in assignment.yaml, with the due date and the late policy.\n"
                   "  3. Put your course platform's zip in the place of class/.\n",
                   folder, word, word);
}

static void print_problem_steps(const char *folder)
{
    g_autofree char *word = text_shell_word(folder);
    terminal_print(stdout, STYLE_PLAIN,
                   "Made a small working problem in %s. To make it yours:\n"
                   "  1. Write statement/problem.en.md, and name it in problem.yaml.\n"
                   "  2. Put right, wrong and slow solutions in submissions/.\n"
                   "  3. In generators/generators.yaml, name the right one and list the tests.\n"
                   "  4. Check their format in input_validators/validate.py.\n"
                   "Check it at any time:  judge verify %s\n"
                   "Share it:              judge export %s --format domjudge --out NAME.zip\n",
                   folder, word, word);
}

static void print_contest_steps(const char *folder)
{
    g_autofree char *word = text_shell_word(folder);
    terminal_print(stdout, STYLE_PLAIN,
                   "Made a contest of three problems in %s. Host it:\n"
                   "  judge serve %s\n"
                   "To make it yours:\n"
                   "  1. Set its name and its length in contest.yaml.\n"
                   "  2. Put your problems in problems/, and list them in problems.yaml.\n",
                   folder, word);
}

static void print_site_steps(const char *folder)
{
    g_autofree char *word = text_shell_word(folder);
    terminal_print(stdout, STYLE_PLAIN,
                   "Made a site in %s. Set its name in site.yaml, and host it:\n"
                   "  judge serve %s\n"
                   "Then log in as the host to add problems, contests and members.\n",
                   folder, word);
}

static Status create(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    const char *kind = invocation->operands[0];
    const char *folder = invocation->operands[1];
    if (!template_create(kind, folder, &error)) {
        return cli_fail(error);
    }
    if (invocation->json) {
        json_write_line(stdout, json_pack("{si ss so so}", "schema", 1, "type", "created", "kind",
                                          json_from_text(kind), "folder", json_from_text(folder)));
    } else if (strcmp(kind, "assignment") == 0) {
        print_assignment_steps(folder);
    } else if (strcmp(kind, "contest") == 0) {
        print_contest_steps(folder);
    } else if (strcmp(kind, "site") == 0) {
        print_site_steps(folder);
    } else {
        print_problem_steps(folder);
    }
    return STATUS_OK;
}

const Command NEW_COMMAND = {
    .name = "new",
    .summary = "Make a small working problem, assignment, contest or site to start from",
    .example = "judge new problem pairs",
    .operands = {{.name = "problem|assignment|contest|site",
                  .kind = ARGUMENT_TEXT,
                  .choices = TEMPLATE_KINDS},
                 {.name = "DIR", .kind = ARGUMENT_FOLDER}},
    .takes = "one kind and one folder",
    .flags = {&JSON_FLAG},
    .main = create,
};
