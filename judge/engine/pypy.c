#include "engine/pypy.h"

#include "base/pattern.h"
#include "engine/expectation.h"

#include <signal.h>

#define SINCE "judged under CPython, since "

/* What Python says when a program uses something that this version of it does not have. */
static const struct {
    const char *pattern;
    const char *reason;
} MISSING_FEATURES[] = {
    {"^(ModuleNotFoundError|ImportError): ", SINCE "PyPy cannot import what it uses"},
    {"^AttributeError: (module|type object) '|"
     "^AttributeError: '(int|float|str|bytes|Counter|Fraction|Random)' object |"
     "^NameError: name '(aiter|anext|ExceptionGroup)'",
     SINCE "PyPy lacks a function that it calls"},
    {"^TypeError: .*(unexpected keyword argument|takes no keyword arguments)|"
     "^TypeError: (to|from)_bytes\\(\\) missing |"
     "^TypeError: unsupported operand type\\(s\\) for \\|: .*'(type|GenericAlias)'|"
     "^TypeError: getsizeof",
     SINCE "PyPy does not take an argument that it gives"},
};

#define OUT_OF_STACK "^RecursionError|RPython error: StackOverflow|can't start new thread"

static bool has_printed(const Outcome *outcome, const char *pattern)
{
    return pattern_matches(pattern, PATTERN_MULTILINE, outcome->judge_message ?: "");
}

static const char *find_missing_feature(const Outcome *outcome)
{
    for (size_t index = 0; index < G_N_ELEMENTS(MISSING_FEATURES); index++) {
        if (outcome->code == VERDICT_RTE && has_printed(outcome, MISSING_FEATURES[index].pattern)) {
            return MISSING_FEATURES[index].reason;
        }
    }
    return NULL;
}

static const char *find_shortage(const Outcome *outcome)
{
    if (outcome->code == VERDICT_MLE) {
        return SINCE "it ran out of memory under PyPy";
    }
    if (outcome->code != VERDICT_RTE) {
        return NULL;
    }
    if (outcome->signal == SIGSEGV || has_printed(outcome, OUT_OF_STACK)) {
        return SINCE "it ran out of stack under PyPy";
    }
    return NULL;
}

static const Outcome *find_first_failure(const Verdict *verdict)
{
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const Outcome *outcome = g_array_index(verdict->tests, TestVerdict, index).outcome;
        if (outcome->code != VERDICT_AC) {
            return outcome;
        }
    }
    return NULL;
}

const char *pypy_reason_for_cpython(const Example *example, const Verdict *verdict)
{
    /* No worker of the cluster has it. */
    if (verdict->refusal) {
        return PYPY_MISSING;
    }
    if (verdict->code == VERDICT_CE) {
        return SINCE "PyPy cannot compile it";
    }
    const Outcome *failure = find_first_failure(verdict);
    if (!failure || verdict->code == VERDICT_JE) {
        return NULL;
    }
    const char *missing_feature = find_missing_feature(failure);
    if (missing_feature) {
        return missing_feature;
    }
    /* An example may be meant to run out of memory or stack, as it would on a contest system. */
    g_autofree char *mismatch = expectation_check(example, verdict);
    return mismatch ? find_shortage(failure) : NULL;
}
