#include "authoring/verify/time_margins.h"

#include "engine/expectation.h"

static bool was_stopped_at(const Verdict *verdict, double cpu_ms)
{
    for (size_t index = 0; index < verdict->tests->len; index++) {
        const Outcome *outcome = g_array_index(verdict->tests, TestVerdict, index).outcome;
        double scaled_ms = outcome->cpu_ms / verdict_time_factor(verdict);
        if (scaled_ms == cpu_ms && outcome->stop == STOP_CPU) {
            return true;
        }
    }
    return false;
}

/* Keeps the fastest of the examples that must be `above` the limit, or else the slowest. */
static void keep_nearest(ExampleTiming *nearest, const CheckedExample *checked, bool above)
{
    double cpu_ms = expectation_bound_ms(checked->example, checked->verdict, above);
    if (!isfinite(cpu_ms)) {
        return;
    }
    bool is_nearer = above ? cpu_ms < nearest->cpu_ms : cpu_ms >= nearest->cpu_ms;
    if (!nearest->example || is_nearer) {
        *nearest = (ExampleTiming){
            .example = checked->example,
            .cpu_ms = cpu_ms,
            .stopped = was_stopped_at(checked->verdict, cpu_ms),
            .is_remembered = checked->verdict->is_remembered,
        };
    }
}

static const char *say_takes(const ExampleTiming *timing)
{
    return timing->is_remembered ? "took a remembered" : "takes";
}

static void check_slowest_accepted(Verification *verification)
{
    const Problem *problem = verification->problem;
    const ProblemLimits *limits = &problem->limits;
    const ExampleTiming *slowest = &verification->slowest_accepted;
    if (!slowest->example || limits->source != TIME_LIMIT_STORED ||
        !problem->format->margins_apply_to_stored_limit) {
        return;
    }
    double seconds = slowest->cpu_ms / 1000;
    if (seconds * limits->accepted_margin > limits->seconds) {
        findings_add(
            &verification->findings, FINDING_WARNING,
            "%s: %s %.2f s, and %.10g times that does not fit in the time limit of %.10g s",
            slowest->example->path, say_takes(slowest), seconds, limits->accepted_margin,
            limits->seconds);
    }
}

static void check_fastest_too_slow(Verification *verification)
{
    const ProblemLimits *limits = &verification->problem->limits;
    const ExampleTiming *fastest = &verification->fastest_too_slow;
    if (!fastest->example || fastest->stopped) {
        return;
    }
    double seconds = fastest->cpu_ms / 1000;
    if (seconds > limits->seconds && seconds < limits->seconds * limits->too_slow_margin) {
        findings_add(&verification->findings, FINDING_WARNING,
                     "%s: %s %.2f s, which is less than %.10g times the time limit of %.10g s",
                     fastest->example->path, say_takes(fastest), seconds, limits->too_slow_margin,
                     limits->seconds);
    }
}

void time_margins_check(Verification *verification)
{
    for (size_t index = 0; index < verification->checked->len; index++) {
        const CheckedExample *checked = verification_example(verification, index);
        keep_nearest(&verification->slowest_accepted, checked, false);
        keep_nearest(&verification->fastest_too_slow, checked, true);
    }
    check_slowest_accepted(verification);
    check_fastest_too_slow(verification);
}

void time_margins_pin_limit(Verification *verification)
{
    Problem *problem = verification->problem;
    Findings *findings = &verification->findings;
    if (problem->from_archive) {
        findings_add(findings, FINDING_ERROR,
                     "the time limit was not pinned, because the package is an archive");
        return;
    }
    if (!verification_passes(verification, false)) {
        findings_add(findings, FINDING_ERROR,
                     "the time limit was not pinned, because the package does not pass with it");
        return;
    }
    g_autofree char *path = g_build_filename(problem->folder, ".timelimit", NULL);
    g_autofree char *text = g_strdup_printf("%.10g\n", problem->limits.seconds);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(path, text, -1, &error)) {
        problem->limits.source = TIME_LIMIT_STORED;
    } else {
        findings_add(findings, FINDING_ERROR, "the time limit was not pinned: %s", error->message);
    }
}
