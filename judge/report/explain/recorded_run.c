#include "report/explain/recorded_run.h"

void recorded_run_free(RecordedRun *run)
{
    g_bytes_unref(run->input);
    g_bytes_unref(run->expected);
    g_bytes_unref(run->actual);
    outcome_clear(&run->outcome);
    g_free(run);
}

bool recorded_run_has_same_result(const RecordedRun *first, const RecordedRun *second)
{
    GBytes *one = first->actual;
    GBytes *other = second->actual;
    return first->outcome.code == second->outcome.code &&
           (one == other || (one && other && g_bytes_equal(one, other)));
}

void recorded_run_replace(RecordedRun **kept, RecordedRun **replacement)
{
    g_clear_pointer(kept, recorded_run_free);
    *kept = g_steal_pointer(replacement);
}
