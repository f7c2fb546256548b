#include "site/api/contest_export.h"

#include "base/archive/archive_writer.h"
#include "base/csv.h"
#include "base/file.h"
#include "site/accounts.h"
#include "site/contest_submission.h"
#include "site/scoreboard_cache.h"

static void add_number(GPtrArray *cells, const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    g_ptr_array_add(cells, number ? g_strdup_printf("%.10g", json_number_value(number)) : NULL);
}

static void append_header(const ContestState *state, GString *out)
{
    g_string_append(out, state->config->by_score ? "rank,id,team,score,"
                                                 : "rank,id,team,solved,total_time,");
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t index = 0; index < state->problems->len; index++) {
        g_ptr_array_add(labels,
                        ((const ContestProblem *)state->problems->pdata[index])->config->label);
    }
    csv_append_row(out, (const char *const *)labels->pdata, labels->len);
}

static void append_team(const ContestState *state, const json_t *row, GString *out)
{
    bool by_score = state->config->by_score;
    const Team *team =
        accounts_find_team(state, json_string_value(json_object_get(row, "team_id")));
    const json_t *problems = json_object_get(row, "problems");
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    add_number(cells, row, "rank");
    g_ptr_array_add(cells, g_strdup(team->id));
    g_ptr_array_add(cells, g_strdup(team->first_account->name));
    add_number(cells, json_object_get(row, "score"), by_score ? "score" : "num_solved");
    if (!by_score) {
        add_number(cells, json_object_get(row, "score"), "total_time");
    }
    for (size_t index = 0; index < json_array_size(problems); index++) {
        add_number(cells, json_array_get(problems, index), by_score ? "score" : "time");
    }
    csv_append_row(out, (const char *const *)cells->pdata, cells->len);
}

GBytes *contest_export_results_csv(const ContestState *state)
{
    json_auto_t *rows = scoreboard_cache_rows(state, true);
    GString *out = g_string_new(NULL);
    append_header(state, out);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        append_team(state, json_array_get(rows, index), out);
    }
    return g_string_free_to_bytes(out);
}

static bool add_submission(ContestState *state, ArchiveWriter *archive,
                           const ContestSubmission *submission, const char *folder, GError **error)
{
    g_autoptr(Bundle) files = contest_submission_read_files(state, submission, error);
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name = g_build_filename(folder, file->name, NULL);
        archive_writer_add(archive, name, file->content);
    }
    return files != NULL;
}

static GBytes *pack(ContestState *state, const ArchiveWriter *archive, GError **error)
{
    g_mutex_unlock(&state->lock);
    GBytes *zip = archive_writer_to_zip(archive, error);
    g_mutex_lock(&state->lock);
    return zip;
}

/* One that has no score yet may be the best, and `judge grade` will tell. */
static bool is_at_least_as_good(const ContestSubmission *later, const ContestSubmission *earlier)
{
    if (!earlier) {
        return true;
    }
    if (earlier->code == VERDICT_AC) {
        return later->code == VERDICT_AC &&
               contest_submission_score(later) >= contest_submission_score(earlier);
    }
    return !(contest_submission_score(later) < contest_submission_score(earlier));
}

GBytes *contest_export_best_submissions(ContestState *state, GError **error)
{
    size_t places = (size_t)state->teams->len * state->problems->len;
    g_autofree const ContestSubmission **best = g_new0(const ContestSubmission *, places + 1);
    for (size_t index = 0; index < state->submissions->len; index++) {
        const ContestSubmission *submission = state->submissions->pdata[index];
        if (contest_submission_counts(state, submission)) {
            size_t place = submission->account->team->index * state->problems->len +
                           submission->contest_problem->index;
            if (is_at_least_as_good(submission, best[place])) {
                best[place] = submission;
            }
        }
    }
    g_autoptr(ArchiveWriter) archive = archive_writer_new(file_open);
    for (size_t place = 0; place < places; place++) {
        const ContestSubmission *submission = best[place];
        if (!submission) {
            continue;
        }
        g_autofree char *folder = g_build_filename(submission->account->team->id,
                                                   submission->contest_problem->config->id, NULL);
        if (!add_submission(state, archive, submission, folder, error)) {
            return NULL;
        }
    }
    return pack(state, archive, error);
}

GBytes *contest_export_submission_files(ContestState *state, const ContestSubmission *submission,
                                        GError **error)
{
    g_autoptr(ArchiveWriter) archive = archive_writer_new(file_open);
    if (!add_submission(state, archive, submission, "", error)) {
        return NULL;
    }
    return pack(state, archive, error);
}
