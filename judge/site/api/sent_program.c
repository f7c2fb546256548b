#include "site/api/sent_program.h"

#include "base/gather.h"
#include "engine/included_files.h"
#include "site/clock.h"
#include "site/contest_problems.h"
#include "site/queue.h"
#include "site/rate_limit.h"
#include "site/submissions.h"

void sent_program_clear(SentProgram *program)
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
            return refuse(error, REFUSED_BAD, "a file's name is not in UTF-8");
        }
    }
    if (bytes > MAX_SOURCE_KIB * 1024) {
        return refuse(error, REFUSED_LARGE, "the source is larger than the limit of %d KiB",
                      MAX_SOURCE_KIB);
    }
    return bytes > 0 || refuse(error, REFUSED_BAD, "the source is empty");
}

/* One at a time, since an archive may take much memory before it is refused. */
static Bundle *unpack_files(Request *request, GError **error)
{
    static GMutex unpacking;
    g_mutex_unlock(&request->hall->lock);
    g_mutex_lock(&unpacking);
    g_autoptr(Bundle) sent = request->uploads
                                 ? g_ptr_array_ref(request->uploads)
                                 : decode_files(json_object_get(request->body, "files"));
    g_autoptr(Bundle) files = gather_sent(sent, error);
    g_mutex_unlock(&unpacking);
    g_mutex_lock(&request->hall->lock);
    return files && check_files(files, error) ? g_steal_pointer(&files) : NULL;
}

/* This reads the sources and some tests, so others are served meanwhile. An edition outlives it. */
static bool check_program(const Request *request, SentProgram *program, GError **error)
{
    ContestState *hall = request->hall;
    const Languages *languages = hall->plan->languages;
    const Problem *problem = program->posed->edition->problem;
    const char *name = request_text(request, "language") ?: request_text(request, "language_id");
    g_mutex_unlock(&hall->lock);
    program->language = name ? languages_find(languages, name, error)
                             : overlay_detect_language(problem, languages, program->files, error);
    bool is_clear = program->language &&
                    overlay_check(problem, languages, program->language, program->files, error);
    g_mutex_lock(&hall->lock);
    return is_clear;
}

bool sent_program_read(Request *request, const char *what, unsigned limit, SentProgram *program,
                       GError **error)
{
    ContestState *hall = request->hall;
    const Account *viewer = request->viewer;
    const char *problem = request_text(request, "problem") ?: request_text(request, "problem_id");
    program->posed = posed_find_for(hall, viewer, problem, error);
    if (program->posed &&
        (viewer->is_host || throttle_take(hall, what, viewer->team->id, limit, error))) {
        program->files = unpack_files(request, error);
    }
    return program->files && check_program(request, program, error);
}

Entry *sent_program_submit(Request *request, GError **error)
{
    ContestState *hall = request->hall;
    g_auto(SentProgram) program = {0};
    if (!sent_program_read(request, "submissions", hall->plan->submissions_per_minute, &program,
                           error)) {
        return NULL;
    }
    Entry draft = {.account = request->viewer,
                   .posed = program.posed,
                   .language = program.language->id,
                   .time_ms = clock_now_ms()};
    Entry *entry = entries_add(hall, draft, program.files, error);
    if (entry) {
        request->status = MHD_HTTP_CREATED;
        queue_entry(hall, entry);
    }
    return entry;
}
