/*
 * judge-unpack: reads uploaded archives for the server, which runs it in a box. Its output is
 * records, and so is its input, except for a backup. See engine/boxed_unpack.h.
 */
#include "base/archive/records.h"
#include "base/archive/tar_records.h"
#include "base/gather.h"
#include "grading/downloads/platform_file_name.h"
#include "problem/formats/archive/extract_leniently.h"
#include "problem/formats/archive/extract_records.h"

#include <locale.h>
#include <stdio.h>
#include <unistd.h>

static bool unpack_sources(const GPtrArray *input, GError **error)
{
    g_autoptr(Bundle) sent = records_to_bundle(input);
    g_autoptr(Bundle) files = gather_sent_wrapped(sent, error);
    return files && records_write_bundle(STDOUT_FILENO, files, error);
}

static bool run_command(const char *command, GError **error)
{
    if (strcmp(command, "backup") == 0) {
        return tar_records_convert(STDIN_FILENO, STDOUT_FILENO, error);
    }
    if (!g_strv_contains((const char *[]){"sources", "problem", "download", NULL}, command)) {
        return error_system(error, "this is a part of judge; run `judge serve`");
    }
    g_autoptr(GPtrArray) input = records_read(STDIN_FILENO, G_MAXUINT, error);
    if (!input) {
        return false;
    }
    if (strcmp(command, "sources") == 0) {
        return unpack_sources(input, error);
    }
    if (input->len != 1) {
        return error_system(error, "a %s comes as one archive", command);
    }
    const Record *archive = input->pdata[0];
    if (strcmp(command, "download") == 0) {
        return extract_leniently_to_records(archive->name, archive->content,
                                            platform_file_name_is_junk, STDOUT_FILENO, error);
    }
    return extract_to_records(archive->name, archive->content, STDOUT_FILENO, error);
}

int main(int count, char **arguments)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autoptr(GError) error = NULL;
    if (run_command(count == 2 ? arguments[1] : "", &error)) {
        return 0;
    }
    /* The last record may be unfinished. */
    if (error_is_users(error) && ftruncate(STDOUT_FILENO, 0) == 0 &&
        lseek(STDOUT_FILENO, 0, SEEK_SET) == 0 &&
        records_write_text(STDOUT_FILENO, RECORD_REFUSAL, "", error->message, NULL)) {
        return 0;
    }
    fprintf(stderr, "%s\n", error->message);
    return 1;
}
