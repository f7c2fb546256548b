#include "box/box_run.h"

#include <signal.h>

void box_result_clear(BoxResult *result)
{
    g_clear_pointer(&result->log, g_free);
}

bool box_result_exited(const BoxResult *result, int code)
{
    return result->report.stop == STOP_NONE && result->report.exit_code == code;
}

bool box_result_needs_rerun(const BoxResult *result)
{
    bool was_killed = result->report.stop == STOP_NONE && result->report.signal == SIGKILL;
    return was_killed || result->needs_fresh_run;
}
