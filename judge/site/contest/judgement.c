#include "site/contest/judgement.h"

#include "grading/pages/student_view.h"
#include "report/json.h"
#include "site/site.h"

/* The score of each subtask, after a first item for the points that belong to no subtask. */
static json_t *list_scores(const Verdict *verdict)
{
    json_t *scores = json_array();
    double rest = verdict->score;
    bool adds_up = verdict->problem->root->scoring.score_rule == SCORE_SUM;
    for (size_t index = 0; adds_up && index < verdict->groups->len; index++) {
        double score = g_array_index(verdict->groups, GroupVerdict, index).score;
        json_array_append_new(scores, json_from_number(score));
        rest -= isnan(score) ? 0 : score;
    }
    if (rest < -1e-6 || isnan(rest)) {
        json_array_clear(scores);
        rest = verdict->score;
    }
    json_array_insert_new(scores, 0, json_from_number(round(rest * 1e6) / 1e6));
    return scores;
}

Judgement judgement_make(const Verdict *verdict, gint64 started_ms)
{
    VerdictCode code = verdict->refusal ? VERDICT_JE : verdict->code;
    json_auto_t *shown = code == VERDICT_JE ? json_null() : student_view_verdict(verdict);
    json_auto_t *line = json_from_verdict(verdict);
    return (Judgement){
        .code = code,
        .scores = list_scores(verdict),
        .shown = json_dumps(shown, JSON_COMPACT | JSON_ENCODE_ANY),
        .line = json_dumps(line, JSON_COMPACT | JSON_REAL_PRECISION(15)),
        .problem_hash = code == VERDICT_JE ? NULL : g_strdup(verdict->problem->snapshot.hash),
        .cpu_ms = verdict->cpu_ms,
        .started_ms = started_ms,
        .ended_ms = site_now_ms(),
    };
}

Judgement judgement_of_error(const char *submission, const char *message, gint64 started_ms)
{
    json_auto_t *line = json_from_error("submission", submission, message);
    return (Judgement){
        .code = VERDICT_JE,
        .scores = json_array(),
        .shown = strdup("null"),
        .line = json_dumps(line, JSON_COMPACT),
        .started_ms = started_ms,
        .ended_ms = site_now_ms(),
    };
}

void judgement_clear(Judgement *judgement)
{
    json_decref(judgement->scores);
    g_free(judgement->problem_hash);
    free(judgement->shown);
    free(judgement->line);
}
