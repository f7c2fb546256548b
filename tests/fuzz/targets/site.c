/*
 * The parts under "site/" are a site's files. Those under "old/" are a contest's, which is imported
 * with the lines of "same" and "new" as its choices. Those under "backup/" are a backup's entries,
 * and get their sum here. A part named "save" has the site backed up and restored.
 */
#include "base/file.h"
#include "engine/engine.h"
#include "site/backup/backup_file.h"
#include "site/backup/backup_format.h"
#include "site/backup/restoration.h"
#include "site/import/contest_import.h"
#include "site/members/passwords.h"
#include "site/site_lifecycle.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/pack.h"
#include "tests/fuzz/stand_in_box.h"

#define BACKUP "backup/"

/* Each password takes a slow hash. */
enum { MAX_STORED_ACCOUNTS = 6 };

static const char PROBLEMS[] = "==> problems/sum/1.in\n==> problems/sum/1.ans\n";

static void check(const char *step, bool succeeded, const GError *error)
{
    fuzz_check_users_outcome(succeeded, error);
    fuzz_show(step, succeeded ? "done" : error->message);
}

/* NULL if no part is under `prefix`. */
static char *write_folder(const Parts *parts, const char *prefix)
{
    g_autoptr(Bundle) files = parts_as_files_in(parts, prefix);
    if (files->len == 0) {
        return NULL;
    }
    char *folder = fuzz_fresh_folder(prefix);
    fuzz_write_parts(folder, PROBLEMS);
    for (size_t index = 0; index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        if (!fuzz_may_lead_out(file)) {
            g_free(fuzz_write(folder, file->name, file->content));
        }
    }
    return folder;
}

/* Returns whether the folder now has a store, if one `is_wanted`. */
static bool read_folder(const char *folder, bool is_wanted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SiteConfig) config = site_config_load(folder, fuzz_languages(), &error);
    check("read", config, error);
    for (size_t index = 0; config && index < config->accounts->len; index++) {
        const AccountConfig *account = config->accounts->pdata[index];
        g_assert(config_is_username(account->username) && g_strcmp0(account->password, "") != 0);
        fuzz_check_utf8(account->name);
    }
    if (!config || !is_wanted || config->accounts->len > MAX_STORED_ACCOUNTS) {
        return false;
    }
    g_autoptr(Site) site = site_lifecycle_open_store(config, folder, &error);
    check("store", site, error);
    return site != NULL;
}

static GStrv read_lines(const Parts *parts, const char *name)
{
    g_autofree char *text = part_text(parts_find(parts, name));
    return g_strsplit(g_strchomp(text), "\n", -1);
}

static void import_contest(const Parts *parts, const char *contest, const char *site)
{
    g_auto(GStrv) same = read_lines(parts, "same");
    g_auto(GStrv) new = read_lines(parts, "new");
    ImportOptions options = {contest, site, fuzz_languages(),
                             .choices = {.same = same, .new = new}};
    g_autoptr(GError) error = NULL;
    json_auto_t *report = contest_import_run(&options, &error);
    check("import", report, error);
}

static void restore(const char *path)
{
    g_autofree char *folder = fuzz_fresh_folder("restored");
    Engine *engine = stand_in_engine_new();
    g_autoptr(GError) error = NULL;
    g_auto(RestorationResult) result = {0};
    bool is_restored = restoration_run(engine, path, folder, &result, &error);
    check("restore", is_restored, error);
    engine_free(engine);
}

static void save_and_restore(const char *site)
{
    g_autofree char *folder = fuzz_fresh_folder("saved");
    g_autofree char *path = g_build_filename(folder, "site.tar.gz", NULL);
    g_autoptr(GError) error = NULL;
    bool is_saved = backup_file_save(site, path, &error);
    check("save", is_saved, error);
    if (is_saved) {
        restore(path);
    }
}

static void restore_entries(const Parts *parts)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t index = 0; index < parts->len; index++) {
        const BundleFile *part = parts->pdata[index];
        if (!g_str_has_prefix(part->name, BACKUP) || fuzz_may_lead_out(part)) {
            continue;
        }
        BundleFile entry = {part->name + strlen(BACKUP), part->content};
        size_t size = 0;
        const guchar *content = g_bytes_get_data(entry.content, &size);
        backup_format_digest_entry(digest, RECORD_FILE, entry.name, size);
        g_checksum_update(digest, content, (gssize)size);
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    if (entries->len == 0) {
        return;
    }
    const char *sum = g_checksum_get_string(digest);
    g_autoptr(GBytes) stated = g_bytes_new(sum, strlen(sum));
    BundleFile last = {BACKUP_DIGEST_FILE, stated};
    g_ptr_array_add(entries, g_memdup2(&last, sizeof last));
    g_autoptr(GBytes) packed = pack_archive("backup.tar.gz", entries);
    g_autofree char *folder = fuzz_fresh_folder("saved");
    g_autofree char *path = fuzz_write(folder, "backup.tar.gz", packed);
    restore(path);
}

void fuzz_site(const Parts *parts)
{
    g_assert_true(passwords_init(NULL));
    g_autofree char *site = write_folder(parts, "site/");
    g_autofree char *contest = write_folder(parts, "old/");
    bool saves = parts_find(parts, "save") != NULL;
    bool has_site = site && read_folder(site, contest || saves);
    if (contest && read_folder(contest, has_site)) {
        import_contest(parts, contest, site);
    }
    if (has_site && saves) {
        save_and_restore(site);
    }
    restore_entries(parts);
}
