#include "box/forked_run.h"

#include "base/file.h"
#include "box/box_request.h"

/* A run that uses more than this share of a limit is near it. */
#define NEAR_SHARE 0.8

void forked_run_clear(ForkedRun *forked)
{
    g_free(forked->program_id);
    *forked = (ForkedRun){0};
}

/*
 * A copy has not touched all the pages of the runtime's files that a fresh process would have. So
 * the latter's memory lies between the copy's, and the sum of the copy's and the server's.
 */
static bool is_near_memory(const ForkedRun *forked, const RunReport *copy)
{
    return forked->server->start.memory_kib + copy->memory_kib >
           NEAR_SHARE * forked->limits.memory_kib;
}

static bool is_near_limit(const ForkedRun *forked, const RunReport *copy)
{
    guint64 start_us = forked->server->start.cpu_us;
    guint64 counted_start_us = start_us - MIN(start_us, forked->free_start_us);
    return counted_start_us + copy->cpu_us > NEAR_SHARE * forked->limits.cpu_us ||
           start_us + copy->wall_us > NEAR_SHARE * forked->limits.wall_us ||
           is_near_memory(forked, copy);
}

bool forked_run_start(ForkedRun *forked, ForkServer *server, const BoxRun *run)
{
    ForkedRun planned = {.server = server,
                         .limits = run->limits,
                         .free_start_us = run->free_start_us,
                         .out_of_memory = run->out_of_memory};
    planned.limits.cpu_us = MIN(run->judged_cpu_us ?: run->limits.cpu_us, run->limits.cpu_us);
    if (is_near_limit(&planned, &(RunReport){.memory_kib = server->start.memory_kib})) {
        return false;
    }
    BoxRun copy = *run;
    auto_fd input = -1;
    if (run->fork_plan->input) {
        copy.input_fd = input = file_sealed(run->fork_plan->input, NULL);
        if (input < 0) {
            return false;
        }
    }
    /* After a failure, the process must not be taken to have the program's files. */
    if (!box_request_send(server->process, &copy, NULL)) {
        g_clear_pointer(&server->process->program_id, g_free);
        return false;
    }
    *forked = planned;
    forked->program_id = g_strdup(run->fork_plan->program_id);
    return true;
}

/* A warm-up takes some of a heap whose size is fixed. */
static bool has_run_out_of_memory(const ForkedRun *forked, const char *log)
{
    for (char *const *text = forked->out_of_memory; text && *text; text++) {
        if (strstr(log, *text)) {
            return true;
        }
    }
    return false;
}

static bool needs_fresh_run(const ForkedRun *forked, const BoxResult *result)
{
    const RunReport *copy = &result->report;
    if (copy->stop == STOP_CANCELLED) {
        return false;
    }
    if (is_near_memory(forked, copy) || has_run_out_of_memory(forked, result->log)) {
        return true;
    }
    /* Even without the start it is too slow. timed_run.h decides whether the machine was busy. */
    if (copy->cpu_us > forked->limits.cpu_us + forked->free_start_us) {
        return false;
    }
    if (forked->is_near_limit || copy->thread_refused) {
        return true;
    }
    if (copy->stop == STOP_NONE) {
        return copy->signal != 0;
    }
    return copy->stop != STOP_OUTPUT;
}

static void charge_start(const RunReport *start, RunReport *report)
{
    report->cpu_us += start->cpu_us;
    report->wall_us += MIN(start->wall_us, start->cpu_us);
    /* The server's pages that the copy began without, and that a fresh process has. */
    report->memory_kib += start->memory_kib - MIN(start->memory_kib, report->ready_memory_kib);
    if (start->refused_call[0] != '\0') {
        memcpy(report->refused_call, start->refused_call, sizeof report->refused_call);
    }
}

bool forked_run_wait(ForkedRun *forked, BoxResult *result, GError **error)
{
    ForkServer *server = forked->server;
    if (!box_request_receive(server->process, result, error)) {
        server->cannot_start = !server->has_made_copy;
        return false;
    }
    server->has_made_copy = true;
    forked->is_near_limit = is_near_limit(forked, &result->report);
    /* One that needs a /tmp is made again anyway. */
    result->needs_fresh_run = !result->report.needs_redirection && needs_fresh_run(forked, result);
    charge_start(&server->start, &result->report);
    return true;
}
