#include "site/api/contest_export.h"

#include "base/archive/archive_writer.h"
#include "base/csv.h"
#include "base/file.h"
#include "site/contest/scoreboard.h"
#include "site/contest/submission.h"

static void add_number(GPtrArray *cells, const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    g_ptr_array_add(cells, number ? g_strdup_printf("%.10g", json_number_value(number)) : NULL);
}

static void append_header(const Contest *contest, GString *out)
{
    g_string_append(out, contest->rules.by_score ? "rank,id,team,score,"
                                                 : "rank,id,team,solved,total_time,");
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t index = 0; index < contest->problems->len; index++) {
        g_ptr_array_add(labels, ((const ContestProblem *)contest->problems->pdata[index])->label);
    }
    csv_append_row(out, (const char *const *)labels->pdata, labels->len);
}

static void append_team(bool by_score, const json_t *row, const json_t *names, GString *out)
{
    const char *id = json_string_value(json_object_get(row, "team_id"));
    const json_t *problems = json_object_get(row, "problems");
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    add_number(cells, row, "rank");
    g_ptr_array_add(cells, g_strdup(id));
    g_ptr_array_add(cells, g_strdup(json_string_value(json_object_get(names, id))));
    add_number(cells, json_object_get(row, "score"), by_score ? "score" : "num_solved");
    if (!by_score) {
        add_number(cells, json_object_get(row, "score"), "total_time");
    }
    for (size_t index = 0; index < json_array_size(problems); index++) {
        const json_t *cell = json_array_get(problems, index);
        if (json_integer_value(json_object_get(cell, "num_pending")) > 0) {
            g_ptr_array_add(cells, g_strdup("pending"));
        } else {
            add_number(cells, cell, by_score ? "score" : "time");
        }
    }
    csv_append_row(out, (const char *const *)cells->pdata, cells->len);
}

GBytes *contest_export_results_csv(const Access *access, GError **error)
{
    json_auto_t *board = scoreboard_view(access, SCOREBOARD_FULL, error);
    if (!board) {
        return NULL;
    }
    const json_t *rows = json_object_get(board, "rows");
    GString *out = g_string_new(NULL);
    append_header(access->contest, out);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        append_team(access->contest->rules.by_score, json_array_get(rows, index),
                    json_object_get(board, "teams"), out);
    }
    return g_string_free_to_bytes(out);
}

static bool add_submission(Site *site, ArchiveWriter *archive, gint64 id, const char *folder,
                           GError **error)
{
    g_autoptr(Bundle) files = contest_submission_read_files(site, id, error);
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name = g_build_filename(folder, file->name, NULL);
        archive_writer_add(archive, name, file->content);
    }
    return files != NULL;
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

static bool add_best_of_team(const Access *access, gint64 team_key, ArchiveWriter *archive,
                             GError **error)
{
    const Contest *contest = access->contest;
    SubmissionQuery query = {.team_key = team_key};
    g_autoptr(GPtrArray) own = contest_submission_list(access->site, contest, query, error);
    g_autofree const ContestSubmission **best =
        g_new0(const ContestSubmission *, contest->problems->len + 1);
    for (size_t index = 0; own && index < own->len; index++) {
        const ContestSubmission *submission = own->pdata[index];
        if (contest_submission_counts(contest, submission) &&
            is_at_least_as_good(submission, best[submission->problem->index])) {
            best[submission->problem->index] = submission;
        }
    }
    for (size_t index = 0; index < contest->problems->len && !*error; index++) {
        if (best[index]) {
            g_autofree char *folder =
                g_build_filename(best[index]->team_id, best[index]->problem->id, NULL);
            add_submission(access->site, archive, best[index]->id, folder, error);
        }
    }
    return !*error;
}

GBytes *contest_export_best_submissions(const Access *access, GError **error)
{
    g_autoptr(Scoreboard) board = scoreboard_read(access, SCOREBOARD_FULL, error);
    g_autoptr(ArchiveWriter) archive = archive_writer_new(file_open);
    for (size_t index = 0; board && index < board->team_keys->len; index++) {
        gint64 team_key = g_array_index(board->team_keys, gint64, index);
        if (!add_best_of_team(access, team_key, archive, error)) {
            return NULL;
        }
    }
    return board ? archive_writer_to_zip(archive, error) : NULL;
}

GBytes *contest_export_submission_files(Site *site, gint64 id, GError **error)
{
    g_autoptr(ArchiveWriter) archive = archive_writer_new(file_open);
    if (!add_submission(site, archive, id, "", error)) {
        return NULL;
    }
    return archive_writer_to_zip(archive, error);
}
