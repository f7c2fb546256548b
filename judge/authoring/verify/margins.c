#include "authoring/verify/margins.h"

#include "engine/expectation.h"

/* Keeps the fastest of those that must be `above` the limit, or else the slowest. */
static void consider(Extreme *extreme, const Checked *checked, bool above)
{
    double cpu_ms = expectation_bound_ms(checked->example, checked->verdict, above);
    if (!isfinite(cpu_ms) || (extreme->example && (cpu_ms < extreme->cpu_ms) != above)) {
        return;
    }
    *extreme =
        (Extreme){checked->example, cpu_ms, .is_remembered = checked->verdict->is_remembered};
    for (size_t index = 0; index < checked->verdict->tests->len; index++) {
        const Outcome *outcome = g_array_index(checked->verdict->tests, TestVerdict, index).outcome;
        double scaled_ms = outcome->cpu_ms / verdict_time_factor(checked->verdict);
        if (scaled_ms == cpu_ms && outcome->stop == STOP_CPU) {
            extreme->stopped = true;
        }
    }
}

static const char *say_takes(const Extreme *extreme)
{
    return extreme->is_remembered ? "took a remembered" : "takes";
}

void margins_check(Verification *verification)
{
    const Problem *problem = verification->problem;
    const ProblemLimits *limits = &problem->limits;
    Extreme *slowest = &verification->slowest_accepted;
    Extreme *fastest = &verification->fastest_too_slow;
    for (size_t index = 0; index < verification->checked->len; index++) {
        const Checked *checked = &g_array_index(verification->checked, Checked, index);
        consider(slowest, checked, false);
        consider(fastest, checked, true);
    }
    double least_seconds = slowest->cpu_ms / 1000 * limits->accepted_margin;
    if (slowest->example && problem->format->margins_apply_to_stored_limit &&
        limits->source == TIME_LIMIT_STORED && least_seconds > limits->seconds) {
        findings_add(
            &verification->findings, FINDING_WARNING,
            "%s: %s %.2f s, and %.10g times that does not fit in the time limit of %.10g s",
            slowest->example->path, say_takes(slowest), slowest->cpu_ms / 1000,
            limits->accepted_margin, limits->seconds);
    }
    if (fastest->example && !fastest->stopped && fastest->cpu_ms / 1000 > limits->seconds &&
        fastest->cpu_ms / 1000 < limits->seconds * limits->too_slow_margin) {
        findings_add(&verification->findings, FINDING_WARNING,
                     "%s: %s %.2f s, which is less than %.10g times the time limit of %.10g s",
                     fastest->example->path, say_takes(fastest), fastest->cpu_ms / 1000,
                     limits->too_slow_margin, limits->seconds);
    }
}

void margins_pin(Verification *verification)
{
    Problem *problem = verification->problem;
    Findings *findings = &verification->findings;
    if (problem->from_archive || !verification_passes(verification, false)) {
        findings_add(findings, FINDING_ERROR, "the time limit was not pinned, because %s",
                     problem->from_archive ? "the package is an archive"
                                           : "the package does not pass with it");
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
