/* The pages' routes for questions, answers and announcements. */
#include "site/api/routes.h"
#include "site/clarification.h"

static json_t *view_clarification(const Clarification *clarification)
{
    const Team *team = clarification->account->team;
    const Team *recipient = clarification_recipient(clarification);
    const char *to_team_id = recipient ? recipient->id : NULL;
    json_t *reply_to_id =
        clarification->reply_to ? json_integer(clarification->reply_to->id) : NULL;
    return json_pack("{sI ss? ss? so? ss? ss ss sI sb}", "id", (json_int_t)clarification->id,
                     "from_team_id", team->id, "to_team_id", to_team_id, "reply_to_id", reply_to_id,
                     "problem", clarification_problem_id(clarification), "author",
                     team->first_account->name, "text", clarification->text, "time_ms",
                     (json_int_t)clarification->time_ms, "is_answered", clarification->is_answered);
}

static json_t *get_clarifications(HttpRequest *request, GError **error G_GNUC_UNUSED)
{
    const ContestState *state = request->state;
    json_t *clarifications = json_array();
    for (size_t index = 0; index < state->clarifications->len; index++) {
        if (clarification_is_shown(state, state->clarifications->pdata[index], request->viewer)) {
            json_array_append_new(clarifications,
                                  view_clarification(state->clarifications->pdata[index]));
        }
    }
    return clarifications;
}

static json_t *post_clarification(HttpRequest *request, GError **error)
{
    ClarificationFields fields = {
        .text = request_text(request, "text") ?: "",
        .problem = request_text(request, "problem"),
        .reply_to = json_integer_value(json_object_get(request->body, "reply_to_id")),
        .to_all = request_flag(request, "to_all"),
    };
    /* Or a private answer would become an announcement. */
    if (request_has(request, "reply_to_id") && !fields.reply_to) {
        refusal_set(error, REFUSED_BAD_REQUEST, "reply_to_id must be the number of a question");
        return NULL;
    }
    const Clarification *clarification =
        clarification_add(request->state, request->viewer, fields, error);
    return clarification ? view_clarification(clarification) : NULL;
}

const Route CLARIFICATION_ROUTES[] = {
    {"GET", "/ui/clarifications", get_clarifications, FOR_ANYONE, false},
    {"POST", "/ui/clarifications", post_clarification, FOR_ACCOUNTS, false},
    {0},
};
