#include "engine/check/prompt_removal.h"

#include "engine/check/prompts.h"

/* Further into an answer, or into the white space before a prompt, nothing is looked at. */
enum { MAX_ANSWER_LINES = 1000, MAX_GAP_BYTES = 200 };

/* Which prompts are removed: those up to `last_rank`, or else the certain ones. */
typedef struct {
    PromptRank last_rank;
    bool only_certain;
    bool tidies; /* also removes control sequences, and empty lines next to a prompt */
} RemovalRule;

static bool is_removed(const PrintedLine *prompt, RemovalRule rule)
{
    if (prompt->rank == PROMPT_NONE) {
        return false;
    }
    return rule.only_certain ? prompt->is_certain : prompt->rank <= rule.last_rank;
}

/* Keeps the newline that ends the last line with any text. */
static void drop_closing_empty_lines(GString *text)
{
    size_t end = text->len;
    size_t at = text->len;
    for (; at > 0 && g_ascii_isspace(text->str[at - 1]) && text->len - at < MAX_GAP_BYTES; at--) {
        if (text->str[at - 1] == '\n') {
            end = at;
        }
    }
    g_string_truncate(text, at > 0 ? end : 0);
}

/* Does nothing unless `start` is the start of a line. */
static void drop_empty_lines_at(GString *text, size_t start)
{
    if (start > 0 && text->str[start - 1] != '\n') {
        return;
    }
    size_t end = start;
    for (size_t at = start; at < text->len && g_ascii_isspace(text->str[at]); at++) {
        if (text->str[at] == '\n') {
            end = at + 1;
        }
    }
    g_string_erase(text, (gssize)start, (gssize)(end - start));
}

static void append_part(GString *kept, const GString *printed, size_t start, size_t end,
                        bool follows_prompt, RemovalRule rule)
{
    size_t old_length = kept->len;
    if (!rule.tidies) {
        g_string_append_len(kept, printed->str + start, (gssize)(end - start));
        return;
    }
    transcript_append_visible(kept, printed->str + start, end - start);
    if (follows_prompt) {
        drop_empty_lines_at(kept, old_length);
    }
    if (end < printed->len) {
        drop_closing_empty_lines(kept);
    }
}

static GBytes *remove_prompts(const Transcript *transcript, const GArray *prompts, RemovalRule rule)
{
    GString *kept = g_string_new(NULL);
    size_t start = 0;
    bool follows_prompt = false;
    for (size_t index = 0; index < prompts->len; index++) {
        const PrintedLine *prompt = &g_array_index(prompts, PrintedLine, index);
        if (is_removed(prompt, rule)) {
            append_part(kept, transcript->printed, start, prompt->start, follows_prompt, rule);
            start = prompt->end;
            follows_prompt = true;
        }
    }
    append_part(kept, transcript->printed, start, transcript->printed->len, follows_prompt, rule);
    return g_string_free_to_bytes(kept);
}

/* Whatever their numbers, lines with the same words are alike. */
static GHashTable *list_wordings(GBytes *answer)
{
    GHashTable *wordings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) lines = line_shape_read_all(answer, MAX_ANSWER_LINES);
    for (size_t index = 0; index < lines->len; index++) {
        GStrv words = g_array_index(lines, LineShape, index).words;
        if (words[0]) {
            g_hash_table_add(wordings, g_strjoinv(" ", words));
        }
    }
    return wordings;
}

static bool has_doubtful_like_answer(const GArray *prompts, GBytes *answer)
{
    g_autoptr(GHashTable) wordings = list_wordings(answer);
    for (size_t index = 0; index < prompts->len; index++) {
        const PrintedLine *prompt = &g_array_index(prompts, PrintedLine, index);
        g_autofree char *wording = g_strjoinv(" ", prompt->shape.words);
        /* "not found" is like "found". */
        const char *rest = strchr(wording, ' ');
        bool is_alike = g_hash_table_contains(wordings, wording) ||
                        (rest && g_hash_table_contains(wordings, rest + 1));
        if (prompt->rank == PROMPT_DOUBTFUL && is_alike) {
            return true;
        }
    }
    return false;
}

GPtrArray *prompt_removal_candidates(const Transcript *transcript, GBytes *answer)
{
    g_autoptr(GArray) prompts = prompts_find(transcript);
    GPtrArray *candidates = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    int last_rank = has_doubtful_like_answer(prompts, answer) ? PROMPT_BANNER : PROMPT_DOUBTFUL;
    for (; last_rank >= PROMPT_NONE; last_rank--) {
        for (int tidies = true; tidies >= false; tidies--) {
            RemovalRule rule = {.last_rank = last_rank, .tidies = tidies};
            g_autoptr(GBytes) output = remove_prompts(transcript, prompts, rule);
            if (!g_ptr_array_find_with_equal_func(candidates, output, g_bytes_equal, NULL)) {
                g_ptr_array_add(candidates, g_steal_pointer(&output));
            }
        }
    }
    return candidates;
}

GBytes *prompt_removal_certain(const Transcript *transcript)
{
    g_autoptr(GArray) prompts = prompts_find(transcript);
    RemovalRule rule = {.only_certain = true};
    for (size_t index = 0; index < prompts->len; index++) {
        rule.tidies |= g_array_index(prompts, PrintedLine, index).is_certain;
    }
    return remove_prompts(transcript, prompts, rule);
}
