#include "site/api/exports.h"

#include "base/archive/archive_writer.h"
#include "base/csv.h"
#include "base/file.h"
#include "site/accounts.h"
#include "site/scoreboard_cache.h"
#include "site/submissions.h"

static void add_number(GPtrArray *cells, const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    g_ptr_array_add(cells, number ? g_strdup_printf("%.10g", json_number_value(number)) : NULL);
}

static void append_header(const ContestState *hall, GString *out)
{
    g_string_append(out, hall->plan->by_score ? "rank,id,team,score,"
                                              : "rank,id,team,solved,total_time,");
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    for (size_t index = 0; index < hall->posed->len; index++) {
        g_ptr_array_add(labels, ((const Posed *)hall->posed->pdata[index])->planned->label);
    }
    csv_append_row(out, (const char *const *)labels->pdata, labels->len);
}

static void append_team(const ContestState *hall, const json_t *row, GString *out)
{
    bool by_score = hall->plan->by_score;
    const Team *team = accounts_find_team(hall, json_string_value(json_object_get(row, "team_id")));
    const json_t *problems = json_object_get(row, "problems");
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    add_number(cells, row, "rank");
    g_ptr_array_add(cells, g_strdup(team->id));
    g_ptr_array_add(cells, g_strdup(team->first->name));
    add_number(cells, json_object_get(row, "score"), by_score ? "score" : "num_solved");
    if (!by_score) {
        add_number(cells, json_object_get(row, "score"), "total_time");
    }
    for (size_t index = 0; index < json_array_size(problems); index++) {
        add_number(cells, json_array_get(problems, index), by_score ? "score" : "time");
    }
    csv_append_row(out, (const char *const *)cells->pdata, cells->len);
}

GBytes *exports_results(const ContestState *hall)
{
    json_auto_t *rows = boards_rows(hall, true);
    GString *out = g_string_new(NULL);
    append_header(hall, out);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        append_team(hall, json_array_get(rows, index), out);
    }
    return g_string_free_to_bytes(out);
}

static bool add_entry(ContestState *hall, ArchiveWriter *parcel, const Entry *entry,
                      const char *folder, GError **error)
{
    g_autoptr(Bundle) files = entry_read_files(hall, entry, error);
    for (size_t index = 0; files && index < files->len; index++) {
        const BundleFile *file = bundle_file(files, index);
        g_autofree char *name = g_build_filename(folder, file->name, NULL);
        archive_writer_add(parcel, name, file->content);
    }
    return files != NULL;
}

static GBytes *pack(ContestState *hall, const ArchiveWriter *parcel, GError **error)
{
    g_mutex_unlock(&hall->lock);
    GBytes *zip = archive_writer_to_zip(parcel, error);
    g_mutex_lock(&hall->lock);
    return zip;
}

/* One that has no score yet may be the best, and `judge grade` will tell. */
static bool outdoes(const Entry *later, const Entry *earlier)
{
    if (!earlier) {
        return true;
    }
    if (earlier->code == VERDICT_AC) {
        return later->code == VERDICT_AC && entry_score(later) >= entry_score(earlier);
    }
    return !(entry_score(later) < entry_score(earlier));
}

GBytes *exports_submissions(ContestState *hall, GError **error)
{
    size_t places = (size_t)hall->teams->len * hall->posed->len;
    g_autofree const Entry **best = g_new0(const Entry *, places + 1);
    for (size_t index = 0; index < hall->entries->len; index++) {
        const Entry *entry = hall->entries->pdata[index];
        if (entry_counts(hall, entry)) {
            size_t place = entry->account->team->index * hall->posed->len + entry->posed->index;
            best[place] = outdoes(entry, best[place]) ? entry : best[place];
        }
    }
    g_autoptr(ArchiveWriter) parcel = archive_writer_new(file_open);
    for (size_t place = 0; place < places; place++) {
        const Entry *entry = best[place];
        if (!entry) {
            continue;
        }
        g_autofree char *folder =
            g_build_filename(entry->account->team->id, entry->posed->planned->id, NULL);
        if (!add_entry(hall, parcel, entry, folder, error)) {
            return NULL;
        }
    }
    return pack(hall, parcel, error);
}

GBytes *exports_entry(ContestState *hall, const Entry *entry, GError **error)
{
    g_autoptr(ArchiveWriter) parcel = archive_writer_new(file_open);
    return add_entry(hall, parcel, entry, "", error) ? pack(hall, parcel, error) : NULL;
}
