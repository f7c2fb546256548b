#include "base/json.h"
#include "base/terminal.h"
#include "cli/catalogue_options.h"
#include "cli/cli.h"
#include "problem/formats/find.h"

static void print_json(const CatalogueEntry *entry)
{
    json_write_line(stdout,
                    json_pack("{si ss ss ss si so}", "schema", 1, "type", "problem", "id",
                              entry->id, "name", entry->name, "difficulty", (int)entry->difficulty,
                              "topics", json_from_words(entry->topics)));
}

static void print_table(const GPtrArray *entries)
{
    terminal_print(stdout, STYLE_BOLD, "%-20s %-21s %-10s  %s\n", "problem", "name", "difficulty",
                   "topics");
    for (size_t index = 0; index < entries->len; index++) {
        const CatalogueEntry *entry = entries->pdata[index];
        g_autofree char *topics = g_strjoinv(", ", entry->topics);
        terminal_print(stdout, STYLE_PLAIN, "%-20s %-21s %-10u  %s\n", entry->id, entry->name,
                       entry->difficulty, topics);
    }
}

static Status list(const Invocation *invocation)
{
    g_autoptr(GError) error = NULL;
    CatalogueFilter filter = {0};
    g_auto(GStrv) topics = NULL;
    if (!catalogue_options_read(invocation, &filter, &topics, &error)) {
        return cli_fail(error);
    }
    g_autoptr(GPtrArray) catalogue = find_bundled_catalogue();
    g_autoptr(GPtrArray) entries = catalogue_filter(catalogue, filter, &error);
    if (!entries) {
        return cli_fail(error);
    }
    for (size_t index = 0; invocation->json && index < entries->len; index++) {
        print_json(entries->pdata[index]);
    }
    if (!invocation->json) {
        print_table(entries);
    }
    return STATUS_OK;
}

const Command PROBLEMS_COMMAND = {
    .name = "problems",
    .summary = "List the problems that come with the judge",
    .example = "judge problems --difficulty 1-2 --topic arrays",
    .takes = "only flags",
    .flags = {&DIFFICULTY_FLAG, &TOPIC_FLAG, &JSON_FLAG},
    .main = list,
};
