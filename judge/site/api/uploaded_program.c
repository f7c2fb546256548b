#include "site/api/uploaded_program.h"

#include "base/gather.h"
#include "engine/submission_files.h"
#include "engine/submission_language.h"
#include "site/clock.h"
#include "site/contest_problems.h"
#include "site/contest_submission.h"
#include "site/judging_queue.h"
#include "site/rate_limit.h"

void uploaded_program_clear(UploadedProgram *program)
{
    g_clear_pointer(&program->files, g_ptr_array_unref);
}

/* CLICS sends one zip, as `data`, and does not name it. */
static Bundle *decode_files(const json_t *list)
{
    Bundle *files = bundle_new();
    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *file = json_array_get(list, index);
        const char *zip = json_string_value(json_object_get(file, "data"));
        const char *name = zip ? "files.zip" : json_string_value(json_object_get(file, "name"));
        const char *text = zip ?: json_string_value(json_object_get(file, "base64"));
        size_t size = 0;
        guchar *data = g_base64_decode(text ?: "", &size);
        g_autoptr(GBytes) content = g_bytes_new_take(data, size);
        bundle_put(files, name ?: "", content);
    }
    return files;
}

static bool check_files(const Bundle *files, GError **error)
{
    size_t bytes = 0;
    for (size_t index = 0; index < files->len; index++) {
        bytes += g_bytes_get_size(bundle_file(files, index)->content);
        if (!g_utf8_validate(bundle_file(files, index)->name, -1, NULL)) {
            return refusal_set(error, REFUSED_BAD_REQUEST, "a file's name is not in UTF-8");
        }
    }
    if (bytes > MAX_SOURCE_KIB * 1024) {
        return refusal_set(error, REFUSED_TOO_LARGE,
                           "the source is larger than the limit of %d KiB", MAX_SOURCE_KIB);
    }
    if (bytes > 0) {
        return true;
    }
    return refusal_set(error, REFUSED_BAD_REQUEST, "the source is empty");
}

/* One at a time, since an archive may take much memory before it is refused. */
static Bundle *unpack_files(HttpRequest *request, GError **error)
{
    static GMutex unpacking;
    g_mutex_unlock(&request->state->lock);
    g_mutex_lock(&unpacking);
    g_autoptr(Bundle) sent = request->uploads
                                 ? g_ptr_array_ref(request->uploads)
                                 : decode_files(json_object_get(request->body, "files"));
    g_autoptr(Bundle) files = gather_sent(sent, error);
    g_mutex_unlock(&unpacking);
    g_mutex_lock(&request->state->lock);
    if (!files || !check_files(files, error)) {
        return NULL;
    }
    return g_steal_pointer(&files);
}

/* This reads the sources and some tests, so it lets go of the lock. The problem stays valid. */
static bool check_program(const HttpRequest *request, UploadedProgram *program, GError **error)
{
    ContestState *state = request->state;
    const Languages *languages = state->config->languages;
    const Problem *problem = program->contest_problem->version->problem;
    const char *name = request_text(request, "language") ?: request_text(request, "language_id");
    g_mutex_unlock(&state->lock);
    program->language = name
                            ? languages_find(languages, name, error)
                            : submission_language_detect(problem, languages, program->files, error);
    bool is_clear =
        program->language &&
        submission_files_check(problem, languages, program->language, program->files, error);
    g_mutex_lock(&state->lock);
    return is_clear;
}

bool uploaded_program_read(HttpRequest *request, const char *what, unsigned limit,
                           UploadedProgram *program, GError **error)
{
    ContestState *state = request->state;
    const Account *viewer = request->viewer;
    const char *problem = request_text(request, "problem") ?: request_text(request, "problem_id");
    program->contest_problem = contest_problems_find_for(state, viewer, problem, error);
    if (!program->contest_problem) {
        return false;
    }
    if (!viewer->is_host &&
        !rate_limit_take(state->rate_limits, what, viewer->team->id, limit, error)) {
        return false;
    }
    program->files = unpack_files(request, error);
    return program->files && check_program(request, program, error);
}

ContestSubmission *uploaded_program_submit(HttpRequest *request, GError **error)
{
    ContestState *state = request->state;
    g_auto(UploadedProgram) program = {0};
    if (!uploaded_program_read(request, "submissions", state->config->submissions_per_minute,
                               &program, error)) {
        return NULL;
    }
    ContestSubmission draft = {.account = request->viewer,
                               .contest_problem = program.contest_problem,
                               .language = program.language->id,
                               .time_ms = clock_now_ms()};
    ContestSubmission *submission = contest_submission_add(state, draft, program.files, error);
    if (submission) {
        request->status = MHD_HTTP_CREATED;
        judging_queue_add(state, submission);
    }
    return submission;
}
