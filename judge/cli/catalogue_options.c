#include "cli/catalogue_options.h"

#include "base/pattern.h"

const Flag DIFFICULTY_FLAG = {
    .name = "difficulty",
    .value = {.name = "RANGE"},
    .help = "Only this difficulty, from 1 to 5, or a range such as 1-3",
};

const Flag TOPIC_FLAG = {
    .name = "topic",
    .value = {.name = "TOPICS"},
    .help = "Only those with one of these topics, such as graphs,trees",
};

bool catalogue_options_read(const Invocation *invocation, CatalogueFilter *filter, GStrv *topics,
                            GError **error)
{
    GStrv given = invocation_list(invocation, &TOPIC_FLAG);
    g_autofree char *joined = given ? g_strjoinv(",", given) : NULL;
    filter->topics = *topics = joined ? pattern_split("\\s*,\\s*", 0, joined) : NULL;
    for (char **topic = *topics; topic && *topic; topic++) {
        g_strdelimit(g_strstrip(*topic), " ", '-');
    }
    const char *difficulty = invocation_text(invocation, &DIFFICULTY_FLAG);
    return !difficulty || catalogue_parse_difficulty(difficulty, filter, error);
}
