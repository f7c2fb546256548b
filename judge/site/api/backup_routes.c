/* The route by which a host downloads a backup. */
#include "base/terminal.h"
#include "site/api/routes.h"
#include "site/backup/backup_writer.h"
#include "site/host_log.h"

enum { BACKUPS_PER_MINUTE = 10, BLOCK_BYTES = 64 * 1024 };

/* After a failure the reply is broken off, so that no browser takes it for a whole one. */
static ssize_t read_backup(void *writer, uint64_t position G_GNUC_UNUSED, char *buffer, size_t room)
{
    g_autoptr(GError) error = NULL;
    gssize count = backup_writer_read(writer, buffer, room, &error);
    if (count < 0) {
        terminal_message("error", "a backup was broken off: %s", error->message);
        return MHD_CONTENT_READER_END_WITH_ERROR;
    }
    return count ?: MHD_CONTENT_READER_END_OF_STREAM;
}

static json_t *get_backup(HttpRequest *request, GError **error)
{
    const Site *site = request->access.site;
    if (!rate_limit_take(site->rate_limits, "backups", "", BACKUPS_PER_MINUTE, error)) {
        return NULL;
    }
    BackupWriter *writer = backup_writer_new(site->config->folder, error);
    if (!writer) {
        return NULL;
    }
    host_log_add(&request->access, "backup", NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%d-%H%M");
    g_autofree char *disposition =
        g_strdup_printf("attachment; filename=\"%s-%s.tar.gz\"", site->config->id, time);
    request->response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_backup, writer,
                                          (MHD_ContentReaderFreeCallback)backup_writer_free);
    MHD_add_response_header(request->response, "Content-Type", "application/gzip");
    MHD_add_response_header(request->response, "Content-Disposition", disposition);
    return json_null();
}

const Route BACKUP_ROUTES[] = {
    {"GET", "/ui/host/backup", get_backup, FOR_HOSTS, 0},
    {0},
};
