/* A timeout: a program that waits, one that never ends, or else how its time grows. */
#include "language/compile/sanitize.h"
#include "problem/description/sampler.h"
#include "report/explain/inquiry.h"

/* Of tokens: no sound program needs a noticeable time for such an input. */
enum { TRIVIAL_COUNT = 12 };

/* A lone number counts as a size, as the floors of a building do. */
static bool is_trivial(const Values *values)
{
    if (!values || values_count_tokens(values) > TRIVIAL_COUNT) {
        return false;
    }
    for (size_t index = 0; index < values->count; index++) {
        if (values_measure(values, index).longest_string > TRIVIAL_COUNT) {
            return false;
        }
        if (value_type_is_number(values_parameter(values, index)->type) &&
            fabsl(values->at[index].number) > TRIVIAL_COUNT) {
            return false;
        }
    }
    return true;
}

/* A copy whose program may have `share` of the time that is left, if the limit allows as much. */
static Lab allow(const Lab *lab, double share)
{
    return lab_hurried(lab, fmin(lab_left_ms(lab) * share, lab->limits.cpu_us / 1000.0));
}

/* On a busy machine, any program may run out of wall time. */
static bool kept_computing(const Lab *lab, const Probe *probe)
{
    return probe && probe->outcome.code == VERDICT_TLE && probe->outcome.cpu_ms >= QUICK_MS &&
           probe->outcome.cpu_ms * 1000 >= lab->limits.cpu_us / 3.0;
}

/* The smallest input that there is, if the program is too slow even for that. */
static Probe *find_hang_on_least(const Inquiry *inquiry)
{
    if (!inquiry->options.use_secrets && lab_has_secret_extras(&inquiry->lab)) {
        return NULL;
    }
    const Description *description = inquiry->verdict->problem->description;
    g_autoptr(Values) least = sampler_edge(description, false);
    g_autoptr(GBytes) input = is_trivial(least) ? values_print(least) : NULL;
    Lab brief = allow(&inquiry->lab, 0.2);
    g_autoptr(Probe) first =
        input && lab_is_valid(&brief, input) ? lab_try_input(&brief, input) : NULL;
    /* A table that is filled in advance takes long too, but ends. */
    Lab patient = allow(&inquiry->lab, 0.4);
    g_autoptr(Probe) again = kept_computing(&brief, first) ? lab_repeat(&patient, first) : NULL;
    return kept_computing(&patient, again) ? g_steal_pointer(&again) : NULL;
}

/* The slow test, if it is too small for any growth to be the cause. */
static Probe *find_hang_on_test(const Inquiry *inquiry)
{
    const Description *description = inquiry->verdict->problem->description;
    const Test *test = inquiry->failure->test;
    g_autoptr(GBytes) input = inquiry_may_show(inquiry, test) ? lab_read_input(test) : NULL;
    g_autoptr(Values) values = input ? values_parse(description, input, NULL) : NULL;
    Lab lab = allow(&inquiry->lab, 0.3);
    g_autoptr(Probe) probe = is_trivial(values) ? lab_try_test(&lab, test) : NULL;
    return kept_computing(&lab, probe) ? g_steal_pointer(&probe) : NULL;
}

static Probe *find_hang(const Inquiry *inquiry)
{
    if (!inquiry->verdict->problem->description) {
        return NULL;
    }
    return find_hang_on_test(inquiry) ?: find_hang_on_least(inquiry);
}

static void explain_hang(const Inquiry *inquiry, Probe **hang)
{
    inquiry_note(
        inquiry,
        "It was still computing after %.1f s on this small input, so the size of the input is "
        "not the cause. Look for a loop or a recursion that never ends.",
        (*hang)->outcome.cpu_ms / 1000);
    inquiry_set_counterexample(inquiry, hang);
    g_autoptr(Program) sanitized =
        sanitize_supports(inquiry->verdict->language) ? inquiry_build(inquiry, true) : NULL;
    Inquiry brief = *inquiry;
    brief.lab = lab_hurried(&inquiry->lab, QUICK_MS);
    if (sanitized) {
        inquiry_examine(&brief, sanitized, inquiry->explanation->counterexample);
    }
}

void slowness_explain(const Inquiry *inquiry)
{
    if (inquiry->failure->outcome->stop == STOP_WALL &&
        inquiry->failure->outcome->cpu_ms * 1000 <= inquiry->lab.limits.cpu_us) {
        inquiry_note(inquiry,
                     "The program was not computing but waiting: it sleeps, or waits for a lock, "
                     "a thread or an answer that never comes.");
        return;
    }
    g_autoptr(Probe) hang = find_hang(inquiry);
    if (hang) {
        explain_hang(inquiry, &hang);
        return;
    }
    Growth *growth = inquiry->explanation->growth = growth_measure(&inquiry->lab);
    if (growth && !inquiry_may_show(inquiry, inquiry->failure->test)) {
        growth_round_sizes(growth);
    }
    if (!growth || growth->own.fit.class == GROWTH_UNKNOWN) {
        inquiry_note(inquiry,
                     "There is too little evidence to say how its time grows. It may loop for "
                     "ever, or be slow only on inputs of a particular shape.");
    }
}
