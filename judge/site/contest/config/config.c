#include "site/contest/config/config.h"

#include "base/pattern.h"
#include "site/store/text_key.h"

static void problem_config_free(void *data)
{
    ContestProblemConfig *problem = data;
    g_free(problem->id);
    g_free(problem->label);
    g_free(problem->name);
    g_free(problem->rgb);
    g_free(problem->folder);
    g_free(problem->former_id);
    g_free(problem);
}

static void account_config_free(void *data)
{
    AccountConfig *account = data;
    g_free(account->username);
    g_free(account->former_username);
    g_free(account->password);
    g_free(account->name);
    g_free(account->team_id);
    g_free(account->team_name);
    g_free(account);
}

ContestConfig *config_new(const char *folder)
{
    ContestConfig *config = g_new(ContestConfig, 1);
    *config = (ContestConfig){
        .folder = g_strdup(folder),
        .rules = {.penalty_minutes = DEFAULT_PENALTY_MINUTES,
                  .submissions_per_minute = DEFAULT_SUBMISSIONS_PER_MINUTE,
                  .team_size = DEFAULT_TEAM_SIZE,
                  .is_rated = true},
        .languages = g_ptr_array_new(),
        .problems = g_ptr_array_new_with_free_func(problem_config_free),
        .withdrawn_problems = g_ptr_array_new_with_free_func(problem_config_free),
        .accounts = g_ptr_array_new_with_free_func(account_config_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    return config;
}

void config_free(ContestConfig *config)
{
    g_free(config->folder);
    g_free(config->site_folder);
    g_free(config->place);
    g_free(config->id);
    g_free(config->name);
    g_ptr_array_unref(config->languages);
    g_ptr_array_unref(config->problems);
    g_ptr_array_unref(config->withdrawn_problems);
    g_ptr_array_unref(config->accounts);
    g_ptr_array_unref(config->warnings);
    g_free(config);
}

bool config_is_id(const char *text)
{
    return text && pattern_matches("\\A(?![.-])[A-Za-z0-9_.-]{1,36}(?<!\\.)\\z", 0, text);
}

bool config_is_username(const char *text)
{
    return text && g_utf8_validate(text, -1, NULL) &&
           pattern_matches("\\A(?![.+@-])[\\pL\\pM\\pN_.+@-]{1,100}(?<!\\.)\\z", PATTERN_UNICODE,
                           text);
}

bool config_is_name(const char *text)
{
    static const char VISIBLE_LINE[] =
        "\\A(?=.*[\\pL\\pN\\pS\\pP])[^\\p{Cc}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]+\\z";
    return g_utf8_validate(text, -1, NULL) && g_utf8_strlen(text, -1) <= MAX_NAME_CHARS &&
           pattern_matches(VISIBLE_LINE, PATTERN_UNICODE, text);
}

char *config_make_team_id(const char *seed)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, seed, -1);
    return g_strdup_printf("team-%.16s", digest);
}

bool config_is_made_team_id(const char *text)
{
    return pattern_matches("\\Ateam-[0-9a-f]{16}\\z", 0, text);
}

/* The scoreboard is public, so the id does not give away an email address. */
char *config_team_id_for(const char *username)
{
    return config_is_id(username) ? g_strdup(username) : config_make_team_id(username);
}

char *config_team_id_named(const char *team_name)
{
    g_autofree char *key = text_key(team_name);
    g_autofree char *seed = g_strconcat("the team ", key, NULL); /* no username has a space */
    return config_make_team_id(seed);
}

char *config_lasting_team_id(const char *username, const char *team_name)
{
    return team_name ? config_team_id_named(team_name) : config_team_id_for(username);
}
