#include "report/explain/explanation.h"

Explanation *explanation_new(void)
{
    Explanation *explanation = g_new0(Explanation, 1);
    explanation->notes = g_ptr_array_new_with_free_func(g_free);
    return explanation;
}

void explanation_free(Explanation *explanation)
{
    g_clear_pointer(&explanation->counterexample, recorded_run_free);
    g_free(explanation->arguments);
    g_clear_pointer(&explanation->call, call_view_free);
    g_clear_pointer(&explanation->fault, fault_free);
    g_clear_pointer(&explanation->growth, growth_free);
    g_ptr_array_unref(explanation->notes);
    g_free(explanation);
}
