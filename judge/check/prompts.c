#include "check/prompts.h"

/* Further back from a wait, lines are not looked at. */
enum { MAX_PROMPT_LINES = 100 };

typedef struct {
    const Transcript *transcript;
    GArray *prompts;    /* of PrintedLine, in order */
    GHashTable *ranks;  /* the text of a prompt so far -> its PromptRank when it is printed again */
    GHashTable *starts; /* the first words of those that ask */
    PrintedLine first;  /* the first prompt, borrowed; PROMPT_NONE if it opens with none */
    bool reads_after_result; /* somewhere, with no prompt between */
} Search;

static void line_clear(void *line)
{
    line_shape_clear(&((PrintedLine *)line)->shape);
}

static GArray *lines_new(void)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(PrintedLine));
    g_array_set_clear_func(lines, line_clear);
    return lines;
}

static PrintedLine *line_at(const GArray *lines, size_t index)
{
    return &g_array_index(lines, PrintedLine, index);
}

/* Those that are not blank, the last one first. It takes in the blank ones after it. */
static GArray *read_backwards(const GString *printed, size_t start, size_t end)
{
    GArray *lines = lines_new();
    for (size_t at = end; at > start && lines->len < MAX_PROMPT_LINES;) {
        const char *newline = memrchr(printed->str + start, '\n', at - 1 - start);
        PrintedLine line = {.start = newline ? (size_t)(newline + 1 - printed->str) : start};
        line.end = lines->len == 0 ? end : at;
        line.shape = line_shape_read(printed->str + line.start, at - line.start);
        at = line.start;
        if (*line.shape.text) {
            g_array_append_val(lines, line);
        } else {
            line_clear(&line);
        }
    }
    return lines;
}

static GArray *read_before_wait(const Transcript *transcript, size_t index)
{
    size_t start = index > 0 ? transcript_wait(transcript, index - 1)->printed_bytes : 0;
    size_t end = index < transcript->waits->len ? transcript_wait(transcript, index)->printed_bytes
                                                : transcript->printed->len;
    return read_backwards(transcript->printed, start, end);
}

static bool asks(const LineShape *line)
{
    return line_has_prompt_sign(line) || line_is_request(line) || line_asks_for_key(line);
}

/* "Even numbers:" may ask, or may head the results. */
static bool is_unlike_heading(const LineShape *line)
{
    return line_is_request(line) || line_asks_for_key(line) || strchr(line->text, '?');
}

/* Nothing has been read yet, so none of this is a result. Numbers alone may be, all the same. */
static void rank_opening(const Transcript *transcript, GArray *lines)
{
    bool asks_again = transcript->waits->len > 1 && prompts_ask_at(transcript, 1);
    bool has_text = false;
    for (size_t index = 0; index < lines->len; index++) {
        const LineShape *line = &line_at(lines, index)->shape;
        has_text |= line->words[0] || asks(line) || line_is_counter(line);
    }
    for (size_t index = 0; has_text && index < lines->len; index++) {
        const LineShape *last = &line_at(lines, 0)->shape;
        line_at(lines, index)->rank = index == 0 ? PROMPT_FIRST : PROMPT_BANNER;
        line_at(lines, index)->is_certain =
            !last->is_finished || is_unlike_heading(last) || asks_again;
    }
}

/* "20 Next: " is a result and then a prompt. Leaves `line` as the prompt alone. */
static void skip_leading_result(const Search *search, PrintedLine *line)
{
    const char *printed = search->transcript->printed->str;
    size_t start = line->start + strspn(printed + line->start, G_CSET_DIGITS "-.,");
    start += strspn(printed + start, " ");
    if (start == line->start || start >= line->end) {
        return;
    }
    g_auto(LineShape) rest = line_shape_read(printed + start, line->end - start);
    if (g_hash_table_contains(search->ranks, rest.text) &&
        !g_hash_table_contains(search->ranks, line->shape.text)) {
        line_shape_clear(&line->shape);
        line->shape = rest;
        line->start = start;
        rest = (LineShape){0};
    }
}

/* "3 is odd" and "sum so far 20" tell of the input. "Grade 2" only counts it. */
static bool tells_of_input(const Search *search, const LineShape *line, size_t wait)
{
    if (wait == 0) {
        return false;
    }
    const char *digits = strpbrk(line->text, G_CSET_DIGITS);
    bool is_subject = digits == line->text && line->is_finished;
    if (digits && (is_subject || g_ascii_strtoull(digits, NULL, 10) > wait + 1)) {
        return true;
    }
    const Transcript *transcript = search->transcript;
    size_t start = transcript_wait(transcript, wait - 1)->typed_bytes;
    g_auto(LineShape) typed = line_shape_read(
        transcript->typed->str + start, transcript_wait(transcript, wait)->typed_bytes - start);
    return typed.words[0] && g_strv_contains((const char *const *)line->words, typed.words[0]);
}

/* Words with no sign of asking are a prompt only in the style of the program's other prompts. */
static bool is_in_style(const Search *search, const LineShape *line)
{
    const LineShape *first = &search->first.shape;
    if (line_is_counter(line)) {
        return true;
    }
    if (search->first.rank == PROMPT_NONE || !line->words[0]) {
        return false;
    }
    if (!line->is_finished || g_hash_table_contains(search->starts, line->words[0])) {
        return true;
    }
    if (!first->is_finished || line_has_prompt_sign(first) || !first->words[0]) {
        return false;
    }
    return line->words[1] || !first->words[1];
}

static PromptRank rank_of_repeat(const Search *search, const PrintedLine *line)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(search->ranks, line->shape.text));
}

static void rank_last_line(const Search *search, PrintedLine *line, size_t wait)
{
    if (!line->shape.is_finished) {
        skip_leading_result(search, line);
    }
    bool is_closing = transcript_wait(search->transcript, wait)->is_past_input;
    PromptRank repeated = rank_of_repeat(search, line);
    if (asks(&line->shape)) {
        line->rank = is_closing ? PROMPT_CLOSING : PROMPT_ASKING;
    } else if (repeated != PROMPT_NONE) {
        line->rank = repeated;
    } else if (is_in_style(search, &line->shape) && !tells_of_input(search, &line->shape, wait)) {
        line->rank = PROMPT_DOUBTFUL;
    }
    /* Where prompts leave their line open, a finished question is more likely a result. */
    bool is_like_first = !line->shape.is_finished || search->first.shape.is_finished;
    if (is_closing && line_asks_for_key(&line->shape)) {
        line->is_certain = true;
    } else if (search->first.is_certain && line->rank != PROMPT_NONE) {
        bool is_open_phrase = !line->shape.is_finished && line->shape.words[0];
        line->is_certain = line->rank == PROMPT_DOUBTFUL ? is_open_phrase : is_like_first;
    }
}

/* A banner that is printed again, or a prompt of several lines. */
static void rank_earlier_lines(const Search *search, GArray *lines, size_t wait)
{
    for (size_t index = 1; index < lines->len; index++) {
        PrintedLine *line = line_at(lines, index);
        const PrintedLine *next = line_at(lines, index - 1);
        if (next->rank == PROMPT_NONE) {
            return;
        }
        if (rank_of_repeat(search, line) != PROMPT_NONE) {
            line->rank = MAX(PROMPT_BANNER, MAX(next->rank, rank_of_repeat(search, line)));
            line->is_certain = next->is_certain && line->rank == PROMPT_BANNER;
        } else if (line_is_request(&line->shape) ||
                   (asks(&line->shape) && !tells_of_input(search, &line->shape, wait))) {
            line->rank = PROMPT_DOUBTFUL;
        }
    }
}

static void rank_menu(GArray *lines)
{
    size_t length = 0;
    size_t options = 0;
    for (; length < lines->len; length++) {
        const PrintedLine *line = line_at(lines, length);
        if (line_is_menu_option(&line->shape)) {
            options++;
        } else if (line->rank == PROMPT_NONE && !asks(&line->shape) &&
                   !line_is_menu_frame(&line->shape)) {
            break;
        }
    }
    for (size_t index = 0; options >= 2 && index < length; index++) {
        PrintedLine *line = line_at(lines, index);
        line->rank = line->rank == PROMPT_NONE ? PROMPT_DOUBTFUL : line->rank;
    }
}

/* Takes the ranked ones of `lines`. */
static void keep_prompts(Search *search, GArray *lines)
{
    for (size_t index = lines->len; index-- > 0;) {
        PrintedLine *line = line_at(lines, index);
        if (line->rank == PROMPT_NONE) {
            continue;
        }
        g_hash_table_insert(search->ranks, line->shape.text,
                            GINT_TO_POINTER(MAX(line->rank, PROMPT_ASKING)));
        if (index == 0 && line->shape.words[0]) {
            g_hash_table_add(search->starts, line->shape.words[0]);
        }
        search->first = line->rank == PROMPT_FIRST ? *line : search->first;
        g_array_append_val(search->prompts, *line);
        line->shape = (LineShape){0};
    }
}

static bool is_opening(const Transcript *transcript, size_t wait)
{
    const Wait *first = transcript_wait(transcript, 0);
    if (wait > 0 || !first->is_past_input) {
        return wait == 0;
    }
    /* With no input at all, it may have printed its whole result by now. */
    return !transcript_is_silent_after(transcript, 0) && !prompts_ask_for_key(transcript, 0);
}

/* After `scanf`, `getchar` takes the newline that is left, and so never waits. */
static void find_pause_without_wait(Search *search)
{
    const Transcript *transcript = search->transcript;
    g_autoptr(GArray) lines = read_before_wait(transcript, transcript->waits->len);
    g_autofree char *typed = g_ascii_strdown(transcript->typed->str, -1);
    PrintedLine *last = lines->len > 0 ? line_at(lines, 0) : NULL;
    if (last && line_asks_for_key(&last->shape) && !strstr(typed, last->shape.text)) {
        last->rank = PROMPT_CLOSING;
        last->is_certain = true;
        keep_prompts(search, lines);
    }
}

/* Where results are printed between reads, words with no sign of asking are results too. */
static void drop_bare_phrases(GArray *prompts)
{
    for (size_t index = 0; index < prompts->len; index++) {
        PrintedLine *line = line_at(prompts, index);
        const LineShape *shape = &line->shape;
        if (line->rank == PROMPT_DOUBTFUL && shape->is_finished && !asks(shape) &&
            !line_is_menu_option(shape) && !line_is_menu_frame(shape)) {
            line->rank = PROMPT_NONE;
        }
    }
}

GArray *prompts_find(const Transcript *transcript)
{
    g_autoptr(GHashTable) ranks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) starts = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {transcript, lines_new(), ranks, starts, {0}, false};
    for (size_t wait = 0; wait < transcript->waits->len; wait++) {
        g_autoptr(GArray) lines = read_before_wait(transcript, wait);
        if (lines->len == 0) {
            continue;
        }
        if (is_opening(transcript, wait)) {
            rank_opening(transcript, lines);
        } else {
            size_t start = line_at(lines, 0)->start;
            rank_last_line(&search, line_at(lines, 0), wait);
            if (line_at(lines, 0)->start == start) {
                rank_earlier_lines(&search, lines, wait);
                rank_menu(lines);
            }
        }
        search.reads_after_result |= line_at(lines, 0)->rank == PROMPT_NONE &&
                                     !transcript_wait(transcript, wait)->is_past_input;
        keep_prompts(&search, lines);
    }
    if (search.reads_after_result) {
        drop_bare_phrases(search.prompts);
    }
    find_pause_without_wait(&search);
    return search.prompts;
}

bool prompts_are_possible(GBytes *output)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(output, &size);
    for (size_t index = 0; index < size; index++) {
        char byte = text[index];
        if (g_ascii_isalpha(byte) || (byte & 0x80) || (byte && strchr(":?>=$)]#", byte))) {
            return true;
        }
    }
    return false;
}

bool prompts_ask_at(const Transcript *transcript, size_t wait)
{
    g_autoptr(GArray) lines = read_before_wait(transcript, wait);
    return lines->len > 0 && asks(&line_at(lines, 0)->shape);
}

bool prompts_ask_for_key(const Transcript *transcript, size_t wait)
{
    g_autoptr(GArray) lines = read_before_wait(transcript, wait);
    return lines->len > 0 && line_asks_for_key(&line_at(lines, 0)->shape);
}
