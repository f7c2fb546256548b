#include "site/course/exchange/sent_file.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "grading/gradebook/overrides.h"

/* The end of a name says what kind of file it is. */
enum { KEPT_NAME_BYTES = 16 };

static const char *const REWORDINGS[][2] = {
    {"give them with --times", "upload a file of submission times"},
    {", unless you give them as overrides", ""},
    {"give --groups with that name", "give its members that group in the roster"},
    {"give --groups", "give its members that group in the roster"},
    {"say in a comment in " OVERRIDES_FILE " that they have left", "add them to the course"},
    {OVERRIDES_FILE ":0: ", "a mark by hand: "},
    {"leave out --column", "leave the column's name empty"},
    {" with --column", " as the column"},
};

bool sent_file_save(SentFile *sent, const Site *site, const char *name, GBytes *content,
                    GError **error)
{
    sent->folder = course_make_folder(site, COURSE_SCRATCH_FOLDER, error);
    if (!sent->folder) {
        return false;
    }
    size_t size = 0;
    const char *data = g_bytes_get_data(content, &size);
    g_autofree char *ending = g_strdup(name + strlen(name) - MIN(strlen(name), KEPT_NAME_BYTES));
    g_strcanon(ending, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '_');
    sent->name = g_strdup(name);
    sent->path = g_strconcat(sent->folder, "/sent-", ending, NULL);
    return g_file_set_contents_full(sent->path, data ?: "", (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                    0600, error);
}

void sent_file_clear(SentFile *sent)
{
    if (sent->folder) {
        file_remove_tree(sent->folder);
    }
    g_free(sent->folder);
    g_free(sent->path);
    g_free(sent->name);
}

static char *reword(const SentFile *sent, const char *message)
{
    GString *text = g_string_new(message);
    g_autofree char *prefix = g_strconcat(sent->folder, "/", NULL);
    text_replace_all(text, sent->path, sent->name);
    text_replace_all(text, prefix, "");
    for (size_t index = 0; index < G_N_ELEMENTS(REWORDINGS); index++) {
        text_replace_all(text, REWORDINGS[index][0], REWORDINGS[index][1]);
    }
    return g_string_free(text, FALSE);
}

json_t *sent_file_reword(const SentFile *sent, json_t *reply, GError **error)
{
    if (*error) {
        g_autofree char *message = (*error)->message;
        (*error)->message = reword(sent, message);
    }
    json_t *warnings = json_object_get(reply, "warnings");
    for (size_t index = 0; index < json_array_size(warnings); index++) {
        g_autofree char *text = reword(sent, json_string_value(json_array_get(warnings, index)));
        json_array_set_new(warnings, index, json_from_text(text));
    }
    return reply;
}
