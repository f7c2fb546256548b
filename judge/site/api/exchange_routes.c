/* The pages' routes for what a course takes from a course platform, and what it gives out. */
#include "site/api/routes.h"
#include "site/course/exchange/course_export.h"
#include "site/course/exchange/download_import.h"
#include "site/course/exchange/filled_gradebook.h"
#include "site/course/exchange/roster_import.h"
#include "site/course/exchange/sent_file.h"
#include "site/course/exchange/times_import.h"

static bool save_sheet(SentFile *sent, const HttpRequest *request, GError **error)
{
    g_autoptr(GBytes) content = request_sent_file(request);
    return sent_file_save(sent, request->access.site, request_text(request, "name") ?: "the file",
                          content, error);
}

static json_t *post_roster(HttpRequest *request, GError **error)
{
    g_auto(SentFile) sent = {0};
    if (!save_sheet(&sent, request, error)) {
        return NULL;
    }
    json_t *reply = roster_import_run(&request->course_access, sent.path,
                                      request_flag(request, "dry_run"), error);
    return sent_file_reword(&sent, reply, error);
}

static json_t *post_gradebook(HttpRequest *request, GError **error)
{
    g_auto(SentFile) sent = {0};
    if (!save_sheet(&sent, request, error)) {
        return NULL;
    }
    const char *column = request_text(request, "column");
    json_t *reply = filled_gradebook_make(&request->course_access, sent.path,
                                          column && *column ? column : NULL, error);
    return sent_file_reword(&sent, reply, error);
}

static json_t *post_download(HttpRequest *request, GError **error)
{
    g_autofree char *name = request_file_name(request);
    g_auto(SentFile) sent = {0};
    if (!sent_file_save(&sent, request->access.site, name, request->archive, error)) {
        return NULL;
    }
    json_t *reply = download_import_run(&request->course_access, &sent,
                                        request_switch(request, "enrol"), error);
    return sent_file_reword(&sent, reply, error);
}

static json_t *post_times(HttpRequest *request, GError **error)
{
    g_auto(SentFile) sent = {0};
    if (!save_sheet(&sent, request, error)) {
        return NULL;
    }
    json_t *reply = times_import_run(&request->course_access, sent.path, error);
    return sent_file_reword(&sent, reply, error);
}

static json_t *get_export(HttpRequest *request, GError **error)
{
    g_autoptr(GBytes) zip = course_export_make(&request->course_access, error);
    g_autofree char *name = g_strconcat(request->course_access.course->id, ".zip", NULL);
    return zip ? reply_download(request, zip, name) : NULL;
}

const Route EXCHANGE_ROUTES[] = {
    {"POST", COURSE_PATH "/roster", post_roster, FOR_TEACHERS, ROUTE_TAKES_LARGE_FILES},
    {"POST", ASSIGNMENT_PATH "/gradebook", post_gradebook, FOR_STAFF, ROUTE_TAKES_LARGE_FILES},
    {"POST", ASSIGNMENT_PATH "/download", post_download, FOR_TEACHERS, ROUTE_TAKES_ARCHIVE},
    {"POST", ASSIGNMENT_PATH "/times", post_times, FOR_TEACHERS, ROUTE_TAKES_LARGE_FILES},
    {"GET", COURSE_PATH "/export", get_export, FOR_TEACHERS, 0},
    {0},
};
