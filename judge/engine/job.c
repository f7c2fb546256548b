#include "engine/job.h"

#include "engine/executor.h"
#include "engine/package_grader.h"
#include "engine/pypy.h"
#include "engine/runner/output_files_runner.h"
#include "engine/schedule.h"
#include "language/output_files.h"
#include "language/toolchain.h"

enum { PROGRESS_US = 100 * 1000 };

struct Job {
    Engine *engine;
    const Problem *problem;
    char *path;
    char *shown_path;
    JobOptions options;
    gint progress; /* how many of the problem's tests are done or skipped */

    GMutex lock;
    GCond finished;
    Verdict *verdict; /* NULL until it is finished */
};

/* The context of the callbacks that scoring makes. */
typedef struct {
    Job *job;
    WorkerBoxes *boxes;
    Schedule *schedule;
} JobTests;

static const Outcome *demand(const Test *test, void *context)
{
    JobTests *tests = context;
    const Outcome *outcome = schedule_demand(tests->schedule, tests->boxes, test);
    g_atomic_int_set(&tests->job->progress, test->index + 1);
    return outcome;
}

static bool ask_grader(const Group *group, const GArray *members, GroupResult *result,
                       void *context, GError **error)
{
    const JobTests *tests = context;
    return package_grader_run(tests->job->problem, group, tests->boxes, members, result, error);
}

static LookAhead choose_look_ahead(const JobOptions *options)
{
    if (options->samples) {
        return LOOK_AHEAD_SAMPLES;
    }
    return options->all ? LOOK_AHEAD_ALL : LOOK_AHEAD_LIKELY;
}

static void run_tests(Job *job, WorkerBoxes *boxes, const Program *program, Verdict *verdict)
{
    const JobOptions *options = &job->options;
    TimedRun timed = {
        .engine = job->engine,
        .setup = {.problem = job->problem, .program = program, .limits = verdict->limits},
        .margin = options->measure_margin ? job->problem->limits.too_slow_margin : 0,
        .stops_at_limit = options->seconds > 0,
    };
    if (program->language == &OUTPUT_FILES) {
        timed.setup.runner = &OUTPUT_FILES_RUNNER;
    }
    g_array_set_size(verdict->outcomes, job->problem->tests->len);
    g_autoptr(Schedule) schedule =
        schedule_new(&timed, choose_look_ahead(options), verdict->outcomes);
    JobTests tests = {job, boxes, schedule};
    ScoringRequest request = {
        .demand = demand,
        .ask_grader = ask_grader,
        .context = &tests,
        .all = options->all,
        .samples = options->samples,
        .timeouts = options->timeouts ?: job->problem->limits.timeouts,
    };
    scoring_run(&request, verdict);
}

static Verdict *new_verdict(const Job *job)
{
    const ProblemLimits *limits = &job->problem->limits;
    Verdict *verdict = verdict_new(job->problem, job->shown_path);
    verdict->isolation = job->engine->box_config->isolation;
    if (job->options.samples) {
        verdict->max_score = 0;
    }
    verdict->limits =
        limits_for_submission(job->options.seconds ?: limits->seconds, limits->memory_mib,
                              limits->output_mib, limits->processes);
    return verdict;
}

/* Returns NULL, and makes the verdict say why, if it cannot be built. */
static Program *build(const Job *job, WorkerBoxes *boxes, const Submission *submission,
                      Verdict *verdict)
{
    g_autoptr(GError) error = NULL;
    verdict->language = submission->language;
    Program *program = submission_build(submission, job->engine, boxes, verdict, &error);
    if (!program) {
        verdict_set_error(verdict, error);
    }
    return program;
}

static Verdict *judge_here(Job *job, WorkerBoxes *boxes, const Submission *submission)
{
    Verdict *verdict = new_verdict(job);
    g_autoptr(Program) program = build(job, boxes, submission, verdict);
    if (program) {
        run_tests(job, boxes, program, verdict);
    }
    return verdict;
}

static Verdict *judge_remotely(Job *job, const Submission *submission)
{
    Executor *executor = job->engine->executor;
    g_autoptr(GError) error = NULL;
    pool_begin_waiting(job->engine->pool);
    Verdict *remote =
        executor->judge(executor, job->problem, submission, job->shown_path, job->options, &error);
    pool_end_waiting(job->engine->pool);
    if (remote) {
        return remote;
    }
    Verdict *verdict = new_verdict(job);
    verdict->language = submission->language;
    verdict_set_error(verdict, error);
    return verdict;
}

static Verdict *judge_anywhere(Job *job, WorkerBoxes *boxes, const Submission *submission)
{
    if (job->engine->executor && submission->language != &OUTPUT_FILES) {
        return judge_remotely(job, submission);
    }
    return judge_here(job, boxes, submission);
}

static Verdict *judge_python_example(Job *job, WorkerBoxes *boxes, const Submission *submission)
{
    Submission under_pypy = *submission;
    under_pypy.language = languages_find(job->engine->languages, "pypy3", NULL);
    const char *reason = PYPY_MISSING;
    if (under_pypy.language && !toolchain_missing_tool(under_pypy.language)) {
        g_autoptr(Verdict) verdict = judge_anywhere(job, boxes, &under_pypy);
        reason = pypy_reason_for_cpython(submission->pypy_example, verdict);
        if (!reason) {
            verdict->language_reason = g_strdup(PYPY_CHOSEN);
            return g_steal_pointer(&verdict);
        }
    }
    Verdict *verdict = judge_anywhere(job, boxes, submission);
    verdict->language_reason = g_strdup(reason);
    return verdict;
}

/* Returns NULL, or the verdict for a submission that cannot be read. */
static Verdict *read_or_refuse(const Job *job, Submission *submission)
{
    const JobOptions *options = &job->options;
    *submission = (Submission){
        .given = options->files,
        .is_solver = options->is_solver,
        .mode = options->mode,
    };
    g_autoptr(GError) error = NULL;
    if (submission_read(submission, job->engine, job->problem, job->path, options->language,
                        &error)) {
        return NULL;
    }
    Verdict *verdict = new_verdict(job);
    verdict_set_error(verdict, error);
    return verdict;
}

static Verdict *judge(Job *job, WorkerBoxes *boxes)
{
    g_auto(Submission) submission = {0};
    Verdict *refusal = read_or_refuse(job, &submission);
    if (refusal) {
        return refusal;
    }
    if (submission.pypy_example) {
        return judge_python_example(job, boxes, &submission);
    }
    return judge_anywhere(job, boxes, &submission);
}

Verdict *job_judge_here(Engine *engine, WorkerBoxes *boxes, const Problem *problem,
                        const Submission *submission, const char *name, JobOptions options)
{
    Job job = {
        .engine = engine, .problem = problem, .shown_path = (char *)name, .options = options};
    return judge_here(&job, boxes, submission);
}

Verdict *job_judge(Engine *engine, WorkerBoxes *boxes, const Problem *problem, const char *path,
                   JobOptions options)
{
    g_autofree char *shown_path = problem_show(problem, path);
    Job job = {
        .engine = engine,
        .problem = problem,
        .path = (char *)path,
        .shown_path = shown_path,
        .options = options,
    };
    return judge(&job, boxes);
}

Program *job_build(Engine *engine, WorkerBoxes *boxes, const Problem *problem, const char *path,
                   JobOptions options, Verdict **verdict)
{
    Job job = {
        .engine = engine,
        .problem = problem,
        .path = (char *)path,
        .shown_path = (char *)path,
        .options = options,
    };
    g_auto(Submission) submission = {0};
    *verdict = read_or_refuse(&job, &submission);
    if (*verdict) {
        return NULL;
    }
    *verdict = new_verdict(&job);
    return build(&job, boxes, &submission, *verdict);
}

static void work(WorkerBoxes *boxes, void *data)
{
    Job *job = data;
    Verdict *verdict = judge(job, boxes);
    g_mutex_lock(&job->lock);
    job->verdict = verdict;
    g_cond_signal(&job->finished);
    g_mutex_unlock(&job->lock);
}

Job *job_start(Engine *engine, const Problem *problem, const char *path, JobOptions options)
{
    Job *job = g_new(Job, 1);
    *job = (Job){
        .engine = engine,
        .problem = problem,
        .path = g_strdup(path),
        .shown_path = problem_show(problem, path),
        .options = options,
    };
    g_mutex_init(&job->lock);
    g_cond_init(&job->finished);
    pool_push(engine->pool, work, job);
    return job;
}

static Verdict *wait_briefly(Job *job)
{
    gint64 deadline_us = g_get_monotonic_time() + PROGRESS_US;
    g_mutex_lock(&job->lock);
    while (!job->verdict && g_cond_wait_until(&job->finished, &job->lock, deadline_us)) {
    }
    Verdict *verdict = job->verdict;
    g_mutex_unlock(&job->lock);
    return verdict;
}

Verdict *job_finish(Job *job, JobProgress *progress, size_t index, size_t count)
{
    Verdict *verdict = wait_briefly(job);
    for (; !verdict; verdict = wait_briefly(job)) {
        double part = (double)g_atomic_int_get(&job->progress) / job->problem->tests->len;
        if (progress) {
            progress(job->shown_path, (index + part) / count);
        }
    }
    g_mutex_clear(&job->lock);
    g_cond_clear(&job->finished);
    g_free(job->path);
    g_free(job->shown_path);
    g_free(job);
    return verdict;
}
