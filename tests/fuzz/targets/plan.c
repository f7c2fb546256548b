/*
 * The parts are an assignment.yaml or a contest's files, beside the problems "sum" and "sort".
 * "past/problems.yaml" lists the problems that a new contest's pick leaves out.
 */
#include "authoring/contest_problems.h"
#include "grading/assignment/assignment.h"
#include "site/contest/config/config_load.h"
#include "tests/fuzz/fuzz.h"

static const char PROBLEMS[] = "==> problems/sum/1.in\n==> problems/sum/1.ans\n"
                               "==> problems/sort/1.in\n==> problems/sort/1.ans\n";

static bool write_if_given(const Parts *parts, const char *folder, const char *name)
{
    GBytes *content = parts_find(parts, name);
    if (!content) {
        return false;
    }
    g_free(fuzz_write(folder, name, content));
    return !fuzz_may_lead_out(&(BundleFile){(char *)name, content});
}

static void load_assignment(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Assignment) assignment = assignment_load(folder, &error);
    fuzz_check_users_outcome(assignment, error);
    if (assignment) {
        g_assert(assignment->tasks->len > 0 && assignment_max_score(assignment) >= 0);
        fuzz_check_utf8(assignment->title);
    }
}

static void load_contest(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ContestConfig) config = config_load(folder, fuzz_languages(), &error);
    fuzz_check_users_outcome(config, error);
    if (!config) {
        return;
    }
    g_assert(config_is_id(config->id) && config->problems->len > 0);
    g_assert(config->rules.freeze_ms >= 0 && config->rules.freeze_ms <= config->rules.duration_ms);
    fuzz_check_utf8(config->name);
    for (size_t index = 0; index < config->problems->len; index++) {
        const ContestProblemConfig *problem = config->problems->pdata[index];
        g_assert(config_is_id(problem->id) && strlen(problem->rgb) == strlen("#ff8800"));
        fuzz_check_utf8(problem->label);
    }
    for (size_t index = 0; index < config->accounts->len; index++) {
        const AccountConfig *account = config->accounts->pdata[index];
        g_assert(config_is_username(account->username) && g_strcmp0(account->password, "") != 0);
        fuzz_check_utf8(account->name);
    }
}

static void pick_beside(const char *parent)
{
    g_autofree char *folder = g_build_filename(parent, "next", NULL);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) ids = contest_problems_pick(folder, (CatalogueFilter){0}, 2, &error);
    fuzz_check_users_outcome(ids, error);
    g_assert(!ids || g_strv_length(ids) == 2);
}

void fuzz_plan(const Parts *parts)
{
    g_autofree char *folder = fuzz_fresh_folder("plan");
    fuzz_write_parts(folder, PROBLEMS);
    if (write_if_given(parts, folder, ASSIGNMENT_FILE)) {
        load_assignment(folder);
    }
    if (write_if_given(parts, folder, "past/problems.yaml")) {
        pick_beside(folder);
    }
    /* These two name no paths, only ids. */
    write_if_given(parts, folder, "problems.yaml");
    write_if_given(parts, folder, "accounts.yaml");
    if (write_if_given(parts, folder, "contest.yaml")) {
        load_contest(folder);
    }
}
