#include "authoring/verify/verification.h"

static void checked_example_clear(void *data)
{
    CheckedExample *checked = data;
    verdict_free(checked->verdict);
    g_free(checked->mismatch);
}

Verification *verification_new(const char *name, const char *shown_folder)
{
    Verification *verification = g_new0(Verification, 1);
    verification->name = g_strdup(name);
    verification->shown_folder = g_strdup(shown_folder);
    verification->checked = g_array_new(FALSE, FALSE, sizeof(CheckedExample));
    g_array_set_clear_func(verification->checked, checked_example_clear);
    findings_init(&verification->findings);
    return verification;
}

void verification_free(Verification *verification)
{
    g_free(verification->name);
    g_free(verification->shown_folder);
    g_array_unref(verification->checked);
    findings_clear(&verification->findings);
    g_clear_pointer(&verification->mutation, mutation_testing_free);
    g_clear_pointer(&verification->problem, problem_free);
    g_free(verification);
}

void verification_fail(Verification *verification, const GError *error)
{
    findings_add(&verification->findings, FINDING_ERROR, "%s", error->message);
    if (error_is_users(error)) {
        verification->unusable = true;
    } else {
        verification->judge_failed = true;
    }
}

const CheckedExample *verification_example(const Verification *verification, size_t index)
{
    return &g_array_index(verification->checked, CheckedExample, index);
}

size_t verification_remembered(const Verification *verification)
{
    size_t remembered = 0;
    for (size_t index = 0; index < verification->checked->len; index++) {
        remembered += verification_example(verification, index)->verdict->is_remembered;
    }
    return remembered;
}

size_t verification_mismatches(const Verification *verification)
{
    size_t mismatches = 0;
    for (size_t index = 0; index < verification->checked->len; index++) {
        mismatches += verification_example(verification, index)->mismatch != NULL;
    }
    return mismatches;
}

bool verification_passes(const Verification *verification, bool strict)
{
    GPtrArray *const *lists = verification->findings.lists;
    if (verification_mismatches(verification) > 0 || lists[FINDING_ERROR]->len > 0) {
        return false;
    }
    return !strict || lists[FINDING_WARNING]->len + lists[FINDING_SKIPPED]->len == 0;
}
