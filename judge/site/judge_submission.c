#include "site/judge_submission.h"

#include "engine/job.h"
#include "site/contest/submission_changes.h"
#include "site/problem_cache.h"

#define RETRY_US G_TIME_SPAN_SECOND

bool judge_submission_pause(Site *site)
{
    gint64 deadline_us = g_get_monotonic_time() + RETRY_US;
    while (!changes_are_stopped(site->changes) && g_get_monotonic_time() < deadline_us) {
        changes_wait(site->changes, G_MAXUINT64, deadline_us);
    }
    return !changes_are_stopped(site->changes);
}

static Judgement judge(Site *site, WorkerBoxes *boxes, const ContestSubmission *submission,
                       const Bundle *files)
{
    gint64 started_ms = site_now_ms();
    const char *name = bundle_file(files, 0)->name;
    g_autoptr(ProblemVersion) version = problem_cache_find(site, submission->problem);
    if (!version) {
        return judgement_of_error(name, "the problem cannot be loaded; press Reload to see why",
                                  started_ms);
    }
    JobOptions options = {languages_find(site->engine->languages, submission->language, NULL),
                          .files = files};
    g_autoptr(Verdict) verdict = job_judge(site->engine, boxes, version->problem, name, options);
    return judgement_make(verdict, started_ms);
}

/*
 * A judge error must happen twice, since it may come from a passing fault, or from the signal that
 * stops the server reaching a box first. A cluster's workers do their own retrying.
 */
static Judgement judge_with_retry(Site *site, WorkerBoxes *boxes,
                                  const ContestSubmission *submission, const Bundle *files)
{
    Judgement first = judge(site, boxes, submission, files);
    if (first.code != VERDICT_JE || site->engine->executor || !judge_submission_pause(site)) {
        return first;
    }
    judgement_clear(&first);
    return judge(site, boxes, submission, files);
}

static bool judge_and_record(Site *site, WorkerBoxes *boxes, gint64 contest_key, gint64 id,
                             GError **error)
{
    g_autoptr(Contest) contest = contest_read(site, contest_key, error);
    g_autoptr(ContestSubmission) submission =
        contest ? contest_submission_read(site, contest, id, error) : NULL;
    if (!submission || submission->code != VERDICT_NOT_RUN) {
        return !*error;
    }
    g_autoptr(Bundle) files = contest_submission_read_files(site, id, error);
    if (!files) {
        return false;
    }
    g_auto(Judgement) judgement = judge_with_retry(site, boxes, submission, files);
    return changes_are_stopped(site->changes) ||
           submission_changes_record(site, contest, submission, &judgement, error);
}

bool judge_submission(Site *site, WorkerBoxes *boxes, gint64 contest_key, gint64 id, GError **error)
{
    if (judge_and_record(site, boxes, contest_key, id, error)) {
        return true;
    }
    /* A contest that has been deleted is no failure of the store's. */
    if (*error && (*error)->domain == REFUSAL) {
        g_clear_error(error);
        return true;
    }
    judge_submission_pause(site);
    return false;
}
