#include "site/contest/config/config_load.h"
#include "site/contest/config/problems_yaml.h"
#include "tests/support/saved_file.h"

enum { MINUTE_MS = 60 * 1000 };

#define TWO_HOURS "duration: 2:00:00\n"

static char *folder;
static Languages *languages;

static void put(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    cr_assert(g_file_set_contents(path, text, -1, NULL));
}

static void make_contest(void)
{
    folder = g_dir_make_tmp("config-test-XXXXXX", NULL);
    languages = languages_load(NULL);
    put("contest.yaml", TWO_HOURS);
    put("problems.yaml", "- sum\n");
    put("problems/sum/1.in", "");
    put("problems/sort.zip", "");
}

static void remove_contest(void)
{
    file_remove_tree(folder);
    g_free(folder);
    g_ptr_array_unref(languages);
}

TestSuite(contest_config, .timeout = 30, .init = make_contest, .fini = remove_contest);

static ContestConfig *load_with(const char *name, const char *text)
{
    put(name, text);
    g_autoptr(GError) error = NULL;
    ContestConfig *config = config_load(folder, languages, &error);
    cr_assert(config, "%s", error ? error->message : "");
    return config;
}

static void expect_refusal(const char *name, const char *text, const char *line_and_cause)
{
    put(name, text);
    g_autoptr(GError) error = NULL;
    g_autoptr(ContestConfig) config = config_load(folder, languages, &error);
    g_autofree char *wanted = g_strconcat(name, ":", line_and_cause, NULL);
    cr_expect_null(config);
    expect_input_error(error, wanted);
}

Test(contest_config, a_duration_is_all_that_is_needed)
{
    g_autoptr(ContestConfig) config = load_with("contest.yaml", TWO_HOURS);
    cr_expect(config_is_id(config->id));
    cr_expect_eq(config->rules.duration_ms, 120L * MINUTE_MS);
    cr_expect(config->rules.start_ms == 0 && config->rules.freeze_ms == 0);
    cr_expect(config->rules.penalty_minutes == 20 && config->rules.submissions_per_minute == 10);
    cr_expect(config->rules.team_size == 3);
    cr_expect(config->allows_signup && !config->rules.by_score && !config->rules.is_practice);
    cr_expect_eq(config->warnings->len, 0);
}

Test(contest_config, reads_dashed_keys_and_passes_over_those_of_other_systems)
{
    g_autoptr(ContestConfig) config = load_with(
        "contest.yaml", TWO_HOURS "short-name: demo\nformal_name: Demo Cup\npenalty-time: 0:15:00\n"
                                  "scoreboard-freeze-length: 1:00:00\nscoreboard-type: score\n"
                                  "activate-time: -1:00:00\nlanguages: c, C\npizza: yes\n");
    cr_expect_str_eq(config->id, "demo");
    cr_expect_str_eq(config->name, "Demo Cup");
    cr_expect(config->rules.penalty_minutes == 15 && config->rules.freeze_ms == 60L * MINUTE_MS &&
              config->rules.by_score);
    cr_expect_eq(config->languages->len, 1);
    cr_assert_eq(config->warnings->len, 1);
    cr_expect(strstr(config->warnings->pdata[0], "contest.yaml:9: the key \"pizza\""));
}

Test(contest_config, a_start_has_an_offset_or_a_zone)
{
    static const char *const SAME[] = {
        TWO_HOURS "start_time: 2030-03-01T17:00:00Z",
        TWO_HOURS "start_time: 2030-03-01T18:00:00.000+01",
        TWO_HOURS "start-time: 2030-03-01 12:00:00-05:00",
        TWO_HOURS "start_time: 2030-03-01 19:00\ntimezone: '+02:00'",
    };
    for (size_t index = 0; index < G_N_ELEMENTS(SAME); index++) {
        g_autoptr(ContestConfig) config = load_with("contest.yaml", SAME[index]);
        cr_expect_eq(config->rules.start_ms, 1898614800000, "%s", SAME[index]);
    }
    expect_refusal("contest.yaml", TWO_HOURS "start_time: 2030-03-01T18:00:00",
                   "2: start_time needs an offset");
}

Test(contest_config, practice_has_no_clock)
{
    g_autoptr(ContestConfig) config =
        load_with("contest.yaml", TWO_HOURS "practice: true\n"
                                            "scoreboard_freeze_duration: 0:30:00\n");
    cr_expect(config->rules.is_practice && config->rules.duration_ms == 0 &&
              config->rules.freeze_ms == 0);
}

Test(contest_config, mistakes_in_the_rules_name_their_line)
{
    static const char *const CASES[][2] = {
        {"name: x\n", "1: a contest needs a length"},
        {"name: x\nduration: 120\n", "2: duration must be hours:minutes:seconds"},
        {"duration: -1:00:00\n", "1: duration must be"},
        {"duration: 9000:00:00\n", "1: duration may be at most"},
        {TWO_HOURS "scoreboard_freeze_duration: 3:00:00", "2: the freeze is longer"},
        {TWO_HOURS "sign_up: false", "2: unknown key \"sign_up\"; did you mean \"signup\"?"},
        {TWO_HOURS "penalty_time: 1\npenalty-time: 2", "3: penalty-time is given twice"},
        {TWO_HOURS "penalty_time: 0:00:20", "2: penalty_time must be whole minutes"},
        {TWO_HOURS "team_size: 0", "2: team_size must be"},
        {TWO_HOURS "submissions_per_minute: 0", "2: submissions_per_minute must be"},
        {TWO_HOURS "id: my club", "2: id must be"},
        {TWO_HOURS "name: \"a\\nb\"", "2: name must be a line"},
        {TWO_HOURS "languages:\n- c\n- cobol", "4: "},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        expect_refusal("contest.yaml", CASES[index][0], CASES[index][1]);
    }
}

Test(contest_config, problems_are_found_and_labelled_in_the_order_of_their_ordinals)
{
    g_autoptr(ContestConfig) config = load_with(
        "problems.yaml", "- {id: sum, ordinal: 2, rgb: '#6F0', name: {de: Summe, en: Sum}}\n"
                         "- {id: sort, ordinal: 1, color: White, time_limit: 1.5}\n");
    const ContestProblemConfig *first = config->problems->pdata[0];
    const ContestProblemConfig *second = config->problems->pdata[1];
    g_autofree char *path = problems_yaml_locate(folder, first->id);
    cr_expect(g_str_has_suffix(path, "/problems/sort.zip"));
    cr_expect_str_eq(first->label, "A");
    cr_expect_str_eq(first->rgb, "#ffffff");
    cr_expect(first->seconds == 1.5 && !first->name);
    cr_expect_str_eq(second->label, "B");
    cr_expect_str_eq(second->rgb, "#66ff00");
    cr_expect_str_eq(second->name, "Sum");
}

Test(contest_config, withdrawing_a_problem_leaves_the_other_labels)
{
    g_autoptr(ContestConfig) config =
        load_with("problems.yaml", "- {id: sum, withdrawn: true}\n- sort\n");
    cr_assert_eq(config->problems->len, 1);
    cr_expect_str_eq(((ContestProblemConfig *)config->problems->pdata[0])->label, "B");
}

Test(contest_config, a_colour_that_yaml_takes_for_a_comment_is_pointed_out)
{
    g_autoptr(ContestConfig) config = load_with("problems.yaml", "- id: sum\n  rgb: #ff8800\n");
    cr_assert_eq(config->warnings->len, 1);
    cr_expect(strstr(config->warnings->pdata[0], "in quotes"));
}

Test(contest_config, mistakes_in_the_problems_name_their_line)
{
    static const char *const CASES[][2] = {
        {"", "1: list 1 to 200 problems"},
        {"id: sum\n", "1: the file must be a list"},
        {"- sum\n- label: B\n", "2: each problem needs"},
        {"- sum\n- sum\n", "2: the id \"sum\" is already taken, on line 1"},
        {"- sum\n- {id: sort, label: a}\n", "2: the label \"a\" is already taken"},
        {"- {id: sum, withdrawn: true}\n", "1: every problem is withdrawn"},
        {"- ../sum\n", "1: id must be"},
        {"- id: sum\n  rgb: '#12'\n", "2: rgb must be"},
        {"- id: sum\n  timelimit: 1\n", "2: unknown key"},
        {"- id: sum\n  time_limit: 0\n", "2: time_limit must be"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        expect_refusal("problems.yaml", CASES[index][0], CASES[index][1]);
    }
}

Test(contest_config, listing_a_team_closes_signup_and_listing_a_host_does_not)
{
    g_autoptr(ContestConfig) hosted =
        load_with("accounts.yaml", "- {username: a, password: p, type: judge}");
    cr_expect(hosted->allows_signup);
    cr_expect_null(((AccountConfig *)hosted->accounts->pdata[0])->team_id);
    g_autoptr(ContestConfig) config =
        load_with("accounts.yaml", "- {username: a, password: 007}\n"
                                   "- {username: b, password: p, id: x}\n"
                                   "- {username: c, password: p, id: y, team_id: x}\n"
                                   "- {username: d, type: analyst}\n");
    AccountConfig **accounts = (AccountConfig **)config->accounts->pdata;
    cr_assert_eq(config->accounts->len, 3);
    cr_expect_not(config->allows_signup);
    cr_expect_str_eq(accounts[0]->password, "007");
    cr_expect_str_eq(accounts[0]->team_id, "a");
    cr_expect_str_eq(accounts[1]->team_id, "x");
    cr_expect_str_eq(accounts[2]->team_id, "x");
}

Test(contest_config, mistakes_in_the_accounts_name_their_line)
{
    static const char *const CASES[][2] = {
        {"- password: p\n", "1: each account needs"},
        {"- username: a\n  password: #1\n", "1: this account needs a password"},
        {"- {username: a b, password: p}\n", "1: username must be"},
        {"- {username: a, password: p, type: host}\n", "1: type must be one of"},
        {"- {username: a, password: p}\n- {username: A, password: p}\n", "2: the username \"A\""},
        {"- {username: a, password: p}\n- {username: b, password: p, id: a}\n", "2: the id \"a\""},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(CASES); index++) {
        expect_refusal("accounts.yaml", CASES[index][0], CASES[index][1]);
    }
}
