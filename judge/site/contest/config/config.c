#include "site/contest/config/config.h"

#include "base/pattern.h"

static void problem_config_free(void *data)
{
    ContestProblemConfig *problem = data;
    g_free(problem->id);
    g_free(problem->label);
    g_free(problem->name);
    g_free(problem->rgb);
    g_free(problem->path);
    g_free(problem);
}

static void account_config_free(void *data)
{
    AccountConfig *account = data;
    g_free(account->username);
    g_free(account->password);
    g_free(account->name);
    g_free(account->team_id);
    g_free(account);
}

ContestConfig *config_new(const char *folder)
{
    ContestConfig *config = g_new(ContestConfig, 1);
    *config = (ContestConfig){
        .folder = g_strdup(folder),
        .languages = g_ptr_array_new(),
        .problems = g_ptr_array_new_with_free_func(problem_config_free),
        .accounts = g_ptr_array_new_with_free_func(account_config_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    return config;
}

void config_free(ContestConfig *config)
{
    g_free(config->folder);
    g_free(config->id);
    g_free(config->name);
    g_ptr_array_unref(config->languages);
    g_ptr_array_unref(config->problems);
    g_ptr_array_unref(config->accounts);
    g_ptr_array_unref(config->warnings);
    g_free(config);
}

bool config_is_id(const char *text)
{
    return text && pattern_matches("\\A(?![.-])[A-Za-z0-9_.-]{1,36}(?<!\\.)\\z", 0, text);
}
