/* The pages' routes for questions, answers and announcements. */
#include "site/api/routes.h"
#include "site/contest/clarification.h"

static json_t *view_clarification(const Clarification *clarification)
{
    json_t *reply_to_id = clarification->reply_to ? json_integer(clarification->reply_to) : NULL;
    return json_pack("{sI ss? ss? so? ss? ss ss sI sb}", "id", (json_int_t)clarification->id,
                     "from_team_id", clarification->from_team_id, "to_team_id",
                     clarification->to_team_id, "reply_to_id", reply_to_id, "problem",
                     clarification->problem, "author", clarification->author, "text",
                     clarification->text, "time_ms", (json_int_t)clarification->time_ms,
                     "is_answered", clarification->is_answered);
}

static json_t *get_clarifications(HttpRequest *request, GError **error)
{
    g_autoptr(GPtrArray) list = clarification_list(&request->access, 0, G_MAXINT64, error);
    if (!list) {
        return NULL;
    }
    json_t *views = json_array();
    for (size_t index = 0; index < list->len; index++) {
        json_array_append_new(views, view_clarification(list->pdata[index]));
    }
    return views;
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
    gint64 id = clarification_add(&request->access, fields, error);
    g_autoptr(GPtrArray) added =
        id ? clarification_list(&request->access, id - 1, id + 1, error) : NULL;
    return added && added->len > 0 ? view_clarification(added->pdata[0]) : NULL;
}

const Route CLARIFICATION_ROUTES[] = {
    {"GET", "/ui/clarifications", get_clarifications, FOR_ANYONE, ROUTE_IN_CONTEST},
    {"POST", "/ui/clarifications", post_clarification, FOR_ACCOUNTS, ROUTE_IN_CONTEST},
    {0},
};
