#include "authoring/contest_problems.h"
#include "authoring/template.h"
#include "base/terminal.h"
#include "base/text.h"
#include "cli/catalogue_options.h"
#include "cli/cli.h"
#include "report/json.h"

enum { DEFAULT_PICKED = 4 };

static const Flag PICK_FLAG = {
    .name = "pick",
    .value = {.name = "N",
              .kind = ARGUMENT_WHOLE_NUMBER,
              .range = &(Range){1, 26, "a number of problems"}},
    .help = "For a contest: pick N bundled problems that the contests beside it lack",
};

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

static void print_contest_steps(const char *folder, GStrv problems)
{
    g_autofree char *list = g_strjoinv(", ", problems);
    g_autofree char *word = text_shell_word(folder);
    terminal_print(stdout, STYLE_PLAIN,
                   "Made a contest in %s, with %s. Host it:\n"
                   "  judge serve %s\n"
                   "To make it yours:\n"
                   "  1. Set its name and its length in contest.yaml.\n"
                   "  2. Put your problems in problems/, and list them in problems.yaml.\n",
                   folder, list, word);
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

static GStrv choose_problems(const Invocation *invocation, GError **error)
{
    if (!invocation_has(invocation, &PICK_FLAG) && !invocation_has(invocation, &DIFFICULTY_FLAG) &&
        !invocation_has(invocation, &TOPIC_FLAG)) {
        return g_strdupv((char *[]){"jump-game", "dungeon-game", "super-egg-drop", NULL});
    }
    if (strcmp(invocation->operands[0], "contest") != 0) {
        error_input(error, "--pick, --difficulty and --topic are for a contest");
        return NULL;
    }
    CatalogueFilter filter = {0};
    g_auto(GStrv) topics = NULL;
    if (!catalogue_options_read(invocation, &filter, &topics, error)) {
        return NULL;
    }
    unsigned count = (unsigned)invocation_number(invocation, &PICK_FLAG, DEFAULT_PICKED);
    return contest_problems_pick(invocation->operands[1], filter, count, error);
}

static Status create(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    const char *kind = invocation->operands[0];
    const char *folder = invocation->operands[1];
    g_auto(GStrv) problems = choose_problems(invocation, &error);
    if (!problems || !template_create(kind, folder, problems, &error)) {
        return cli_fail(error);
    }
    if (invocation->json) {
        json_write_line(stdout, json_pack("{si ss so so}", "schema", 1, "type", "created", "kind",
                                          json_from_text(kind), "folder", json_from_text(folder)));
    } else if (strcmp(kind, "assignment") == 0) {
        print_assignment_steps(folder);
    } else if (strcmp(kind, "contest") == 0) {
        print_contest_steps(folder, problems);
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
    .flags = {&PICK_FLAG, &DIFFICULTY_FLAG, &TOPIC_FLAG, &JSON_FLAG},
    .main = create,
};
