#include "box/fork_plan.h"

#include "base/digest.h"

enum { USUAL_FRESH_RUNS = 2 };

ForkPlan *fork_plan_new(const char *fork_point, const char *toolchain_id)
{
    ForkPlan *plan = g_new(ForkPlan, 1);
    *plan = (ForkPlan){
        .files = bundle_new(),
        .files_id = g_strdup(toolchain_id),
        .fork_point = g_strdup(fork_point),
        .fresh_runs = USUAL_FRESH_RUNS,
    };
    return plan;
}

static void add_to_id(ForkPlan *plan, const char *text, GBytes *content)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_add_text(digest, plan->files_id);
    digest_add_text(digest, text);
    if (content) {
        digest_add_bytes(digest, content);
    }
    g_free(plan->files_id);
    plan->files_id = g_strdup(g_checksum_get_string(digest));
}

void fork_plan_add_file(ForkPlan *plan, const char *name, GBytes *content)
{
    g_autoptr(GBytes) empty = g_bytes_new_static("", 0);
    bundle_put(plan->files, name, content ?: empty);
    add_to_id(plan, name, content);
}

void fork_plan_add_files(ForkPlan *plan, const Bundle *files, const char *files_id)
{
    bundle_put_all(plan->files, files);
    add_to_id(plan, files_id, NULL);
}

void fork_plan_set_warm_up(ForkPlan *plan, const char *variable, const char *value)
{
    g_strfreev(plan->warm_up);
    plan->warm_up = g_environ_setenv(NULL, variable, value, TRUE);
}

void fork_plan_free(ForkPlan *plan)
{
    g_ptr_array_unref(plan->files);
    g_free(plan->files_id);
    g_free(plan->fork_point);
    g_strfreev(plan->warm_up);
    g_strfreev(plan->command);
    g_bytes_unref(plan->input);
    g_free(plan->program_id);
    g_free(plan);
}
