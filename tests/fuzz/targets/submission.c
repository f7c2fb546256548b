/*
 * A problem, under "problem/", is prepared, and the files under "sent/" are judged on it. Programs
 * say what stand_in_box.h describes: the parts before the first sent file while the problem is
 * prepared, and the later ones while the submission is judged.
 */
#include "base/gather.h"
#include "engine/engine.h"
#include "engine/job.h"
#include "engine/prepare.h"
#include "problem/formats/load.h"
#include "report/json.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stand_in_box.h"

#define SENT "sent/"

/* More only make an input slow. */
enum { MAX_TESTS = 40 };

static Problem *load(const Parts *parts, GError **error)
{
    g_autofree char *folder = fuzz_fresh_folder("problem");
    g_autoptr(Bundle) files = parts_as_files_in(parts, "problem/");
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_free(fuzz_write(folder, file->name, file->content));
    }
    /* As an archive, so that none of its paths may lead out of the folder. */
    ProblemLocation place = {
        .name = "sum", .folder = folder, .shown = "sum.zip", .from_archive = true};
    return problem_load_at(&place, LOAD_TO_JUDGE, error);
}

static void judge_files(Engine *engine, const Problem *problem, const Bundle *sent)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Bundle) wrapped = gather_sent_wrapped(sent, &error);
    fuzz_check_users_outcome(wrapped, error);
    if (!wrapped) {
        fuzz_show("sent", error->message);
        return;
    }
    g_autoptr(Bundle) files = gather_unwrap(wrapped);
    Job *job = job_start(engine, problem, "sent", (JobOptions){.files = files, .all = true});
    g_autoptr(Verdict) verdict = job_finish(job, NULL, 0, 1);
    json_auto_t *line = json_from_verdict(verdict);
    g_autofree char *text = json_dumps(line, JSON_COMPACT);
    g_assert(text);
    g_assert(verdict_is_undecided(verdict) || !isnan(verdict->score));
    fuzz_show("verdict", text);
}

static size_t find_first_sent(const Parts *parts)
{
    size_t index = 0;
    while (index < parts->len && !g_str_has_prefix(bundle_file(parts, index)->name, SENT)) {
        index++;
    }
    return index;
}

void fuzz_submission(const Parts *parts)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Problem) problem = load(parts, &error);
    if (!problem || problem->tests->len > MAX_TESTS) {
        fuzz_show("load", error ? error->message : "too many tests");
        return;
    }
    Engine *engine = stand_in_engine_new();
    size_t first_sent = find_first_sent(parts);
    stand_in_box_follow(parts, 0, first_sent);
    bool is_prepared = prepare_problem(engine, problem, NULL, &error);
    fuzz_check_outcome(is_prepared, error);
    g_autoptr(Bundle) sent = parts_as_files_in(parts, SENT);
    if (!is_prepared) {
        fuzz_show("prepare", error->message);
    } else if (sent->len > 0 && problem->tests->len <= MAX_TESTS) {
        stand_in_box_follow(parts, first_sent, parts->len);
        judge_files(engine, problem, sent);
    }
    engine_free(engine);
    stand_in_box_forget();
    g_clear_pointer(&problem, problem_free);
    fuzz_empty_cache();
}
