#include "site/backup/backup_format.h"

#include "base/file.h"

void backup_format_digest_entry(GChecksum *digest, RecordKind kind, const char *name, guint64 bytes)
{
    static const char *const KINDS[RECORD_KIND_COUNT] = {
        [RECORD_FILE] = "file",
        [RECORD_LINK] = "link",
        [RECORD_EXECUTABLE] = "executable",
        [RECORD_FOLDER] = "folder",
    };
    g_autofree char *line =
        g_strdup_printf("%s %" G_GUINT64_FORMAT " %s", KINDS[kind], bytes, name);
    g_checksum_update(digest, (const guchar *)line, (gssize)strlen(line) + 1);
}

bool backup_format_is_local(const char *name)
{
    g_autofree char *top = g_strndup(name, strcspn(name, "/"));
    return g_strv_contains((const char *[]){MAINTENANCE_FOLDER, ".git", "lost+found", NULL}, top) ||
           g_strv_contains((const char *[]){"pem", "crt", "key", NULL}, file_extension(top));
}

const char *backup_format_store_name(const char *folder)
{
    static const char *const SIGNS[][2] = {
        {"site.yaml", "site.db"},
        {"contest.yaml", "contest.db"},
        {"site.db", "site.db"},
        {"contest.db", "contest.db"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(SIGNS); index++) {
        g_autofree char *path = g_build_filename(folder, SIGNS[index][0], NULL);
        if (file_is_regular(path)) {
            return SIGNS[index][1];
        }
    }
    return NULL;
}
