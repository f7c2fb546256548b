#include "site/library/problem_check.h"

#include "authoring/verify/verify.h"
#include "authoring/verify/verify_json.h"
#include "base/json.h"
#include "problem/formats/load.h"
#include "site/problem_cache.h"

static json_t *describe_failure(const Verdict *verdict)
{
    const char *detail =
        verdict->code == VERDICT_CE ? verdict->compilation.log : verdict->judge_message;
    g_autofree char *text = g_strjoin("\n", verdict->message ?: "", detail, NULL);
    return json_from_text(g_strstrip(text));
}

static json_t *list_submissions(const Verification *verification)
{
    json_t *list = json_array();
    for (size_t index = 0; index < verification->checked->len; index++) {
        const CheckedExample *checked = verification_example(verification, index);
        json_array_append_new(
            list,
            json_pack("{so so ss? so so}", "name", json_from_text(checked->example->name),
                      "expected", json_from_text(checked->example->expected), "verdict",
                      verdict_code_name(checked->verdict->code), "mismatch",
                      json_from_text(checked->mismatch), "reason",
                      checked->mismatch ? describe_failure(checked->verdict) : json_string("")));
    }
    return list;
}

static Verification *verify(Engine *engine, const ProblemLocation *location)
{
    g_autoptr(GError) error = NULL;
    if (!find_check_is_one_problem(location, &error)) {
        return verify_unreadable(location->shown, error);
    }
    g_autoptr(VerifyCache) cache = verify_cache_new(engine, false);
    VerifyOptions options = {.cache = cache};
    Verification *verification = verify_load(engine, location);
    if (verify_generate(engine, verification, &options)) {
        verify_check(engine, verification, &options);
    }
    return verification;
}

/* `verify` skips a checker that cannot be built, and does not make the problem's page. */
static bool check_servable(Site *site, const ProblemLocation *location, Verification *verification)
{
    g_autoptr(GError) error = NULL;
    Problem *problem = problem_load_at(location, LOAD_TO_JUDGE, &error);
    g_autoptr(ProblemVersion) version =
        problem ? problem_version_new(site, problem, 0, json_null(), &error) : NULL;
    if (!version) {
        verification_fail(verification, error);
        return false;
    }
    findings_add_all(&verification->findings, FINDING_WARNING, problem->warnings);
    return true;
}

json_t *problem_check_run(Site *site, const ProblemLocation *location)
{
    g_autoptr(Verification) verification = verify(site->engine, location);
    bool is_usable = !verification->unusable && check_servable(site, location, verification);
    json_t *report = verify_json_findings(verification, false);
    json_object_update_new(report, json_pack("{sI sb so}", "checked_ms", (json_int_t)site_now_ms(),
                                             "is_usable", is_usable, "submissions",
                                             list_submissions(verification)));
    return report;
}
