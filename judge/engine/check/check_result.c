#include "engine/check/check_result.h"

void check_result_clear(CheckResult *check_result)
{
    g_free(check_result->judge_message);
    g_free(check_result->team_message);
    g_free(check_result->suggestion);
    g_bytes_unref(check_result->next_input);
    g_clear_pointer(&check_result->feedback, g_ptr_array_unref);
    g_bytes_unref(check_result->output);
    *check_result = (CheckResult){0};
}
