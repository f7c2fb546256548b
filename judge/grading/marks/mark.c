#include "grading/marks/mark.h"

const char *mark_status_name(MarkStatus status)
{
    static const char *const NAMES[] = {"missing", "did not compile", "graded", "needs a look"};
    return NAMES[status];
}

void mark_clear(Mark *mark)
{
    g_clear_pointer(&mark->doubt, g_free);
    g_clear_pointer(&mark->judge_error, g_free);
    g_clear_pointer(&mark->suggestion, g_free);
    g_clear_pointer(&mark->codes, g_free);
    g_clear_pointer(&mark->fingerprints, fingerprints_free);
}

Mark mark_copy(const Mark *mark, size_t tests)
{
    Mark copy = *mark;
    copy.doubt = g_strdup(mark->doubt);
    copy.judge_error = g_strdup(mark->judge_error);
    copy.suggestion = g_strdup(mark->suggestion);
    copy.codes = g_memdup2(mark->codes, tests);
    copy.fingerprints = NULL;
    return copy;
}
