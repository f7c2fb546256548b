#include "engine/check/prompts.h"

/* Further back from a wait, lines are not looked at. */
enum { MAX_PROMPT_LINES = 100 };

typedef struct {
    const Transcript *transcript;
    GArray *prompts;   /* of PrintedLine, in order */
    GHashTable *ranks; /* the text of a prompt so far -> its PromptRank when it is printed again */
    PrintedLine first; /* the first prompt, borrowed; PROMPT_NONE if it opens with none */
    bool reads_after_result; /* somewhere, with no prompt between */
} PromptSearch;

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

/* The lines that are not blank, the last one first. The last includes any blank lines after it. */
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
    return line_shape_has_prompt_sign(line) || line_shape_is_request(line) ||
           line_shape_asks_for_key(line);
}

/* "Even numbers:" may ask, or may head the results. */
static bool is_unlike_heading(const LineShape *line)
{
    return line_shape_is_request(line) || line_shape_asks_for_key(line) || strchr(line->text, '?');
}

static bool is_menu_part(const LineShape *line)
{
    return line_shape_is_menu_option(line) || line_shape_is_menu_frame(line);
}

/* Ranks the lines before the first wait. One with a number may be a result, as from a file. */
static void rank_opening(const Transcript *transcript, GArray *lines)
{
    bool has_text = false;
    for (size_t index = 0; index < lines->len; index++) {
        const LineShape *line = &line_at(lines, index)->shape;
        has_text |= line->words[0] || asks(line) || line_shape_is_counter(line);
    }
    if (!has_text) {
        return;
    }
    PrintedLine *last = line_at(lines, 0);
    bool asks_again = transcript->waits->len > 1 && prompts_ask_at(transcript, 1);
    last->rank = PROMPT_FIRST;
    last->is_certain = !last->shape.is_finished || is_unlike_heading(&last->shape) ||
                       (asks_again && asks(&last->shape));
    for (size_t index = 1; index < lines->len; index++) {
        PrintedLine *line = line_at(lines, index);
        bool is_about_input = is_menu_part(&line->shape) || line_shape_is_request(&line->shape);
        bool may_be_result = line_shape_shows_value(&line->shape) && !is_about_input;
        line->rank = may_be_result ? PROMPT_DOUBTFUL : PROMPT_BANNER;
        line->is_certain =
            last->is_certain && !may_be_result && (is_about_input || !transcript->had_other_input);
    }
}

/* "20 Next: " is a result and then a prompt. Leaves `line` as the prompt alone. */
static void skip_leading_result(const PromptSearch *search, PrintedLine *line)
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
        line->shape = line_shape_read(printed + start, line->end - start);
        line->start = start;
    }
}

/* "The sum is 7. Press Enter" is a result and then a prompt: they become two of `lines`. */
static void split_off_pause(const Transcript *transcript, GArray *lines)
{
    PrintedLine *last = line_at(lines, 0);
    const char *text = transcript->printed->str + last->start;
    size_t length = line_shape_asks_for_key(&last->shape)
                        ? line_shape_find_press(text, last->end - last->start)
                        : 0;
    g_auto(LineShape) head = line_shape_read(text, length);
    if (!strpbrk(head.text, G_CSET_DIGITS ".!") || head.text[strspn(head.text, ".")] == '\0') {
        return;
    }
    PrintedLine result = {last->start, last->start + length, line_shape_read(text, length),
                          PROMPT_NONE, false};
    result.rank = strpbrk(head.text, G_CSET_DIGITS) ? PROMPT_NONE : PROMPT_DOUBTFUL; /* "Done." */
    last->start += length;
    line_shape_clear(&last->shape);
    last->shape = line_shape_read(text + length, last->end - last->start);
    g_array_insert_val(lines, 1, result);
}

/* "3 is odd" and "sum so far 20" are results for the input. "Grade 2" only numbers a prompt. */
static bool reports_on_input(const PromptSearch *search, const LineShape *line, size_t wait)
{
    if (wait == 0) {
        return false;
    }
    const char *digits = strpbrk(line->text, G_CSET_DIGITS);
    bool is_subject = digits == line->text && line->is_finished && !line_shape_is_menu_option(line);
    if (digits && (is_subject || g_ascii_strtoull(digits, NULL, 10) > wait + 1)) {
        return true;
    }
    const Transcript *transcript = search->transcript;
    size_t start = transcript_wait(transcript, wait - 1)->typed_bytes;
    g_auto(LineShape) typed = line_shape_read(
        transcript->typed->str + start, transcript_wait(transcript, wait)->typed_bytes - start);
    return typed.words[0] && g_strv_contains((const char *const *)line->words, typed.words[0]);
}

/* Words with no sign of asking may be a prompt only in a program that opens with one. */
static bool may_be_bare_prompt(const PromptSearch *search, const LineShape *line)
{
    const LineShape *first = &search->first.shape;
    if (line_shape_is_counter(line)) {
        return true;
    }
    if (search->first.rank == PROMPT_NONE || !line->words[0]) {
        return false;
    }
    if (!line->is_finished || line->words[1] || strpbrk(line->text, G_CSET_DIGITS)) {
        return true;
    }
    /* One word, such as "odd", is more likely a result. */
    return first->is_finished && first->words[0] && !first->words[1] && !asks(first);
}

static PromptRank rank_of_repeat(const PromptSearch *search, const PrintedLine *line)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(search->ranks, line->shape.text));
}

/* For the last line before a later wait, which has its rank. */
static bool is_certain_prompt(const PromptSearch *search, const PrintedLine *line)
{
    const LineShape *shape = &line->shape;
    const LineShape *first = &search->first.shape;
    if (line_shape_asks_for_key(shape)) {
        return true;
    }
    bool may_hold_result =
        line_shape_opens_with_statement(shape) && g_strcmp0(shape->text, first->text) != 0;
    if (may_hold_result || !search->first.is_certain || line->rank == PROMPT_NONE) {
        return false;
    }
    if (line->rank == PROMPT_DOUBTFUL) {
        return !shape->is_finished && shape->words[0];
    }
    /* Where prompts leave their line open, a finished question is more likely a result. */
    return !shape->is_finished || first->is_finished;
}

static void rank_last_line(const PromptSearch *search, PrintedLine *line, size_t wait)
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
    } else if (may_be_bare_prompt(search, &line->shape) &&
               !reports_on_input(search, &line->shape, wait)) {
        line->rank = PROMPT_DOUBTFUL;
    }
    line->is_certain = is_certain_prompt(search, line);
}

/* "Enter the next.", "Which one?", "--- Deposit ---", "Student 2". */
static bool may_introduce_prompt(const PromptSearch *search, const LineShape *line, size_t wait)
{
    if (line_shape_is_request(line) || line_shape_is_heading(line)) {
        return true;
    }
    bool is_numbered = line->words[0] && !line->words[1] && !strpbrk(line->text, ":=") &&
                       strpbrk(line->text, G_CSET_DIGITS) && !line_shape_is_menu_option(line);
    return (asks(line) || is_numbered) && !reports_on_input(search, line, wait);
}

/* A banner that is printed again, or a prompt of several lines. */
static void rank_earlier_lines(const PromptSearch *search, GArray *lines, size_t wait)
{
    for (size_t index = 1; index < lines->len; index++) {
        PrintedLine *line = line_at(lines, index);
        const PrintedLine *next = line_at(lines, index - 1);
        if (next->rank == PROMPT_NONE) {
            return;
        }
        if (rank_of_repeat(search, line) != PROMPT_NONE) {
            line->rank = MAX(PROMPT_BANNER, MAX(next->rank, rank_of_repeat(search, line)));
            line->is_certain = next->is_certain && line->rank == PROMPT_BANNER &&
                               (is_menu_part(&line->shape) || !search->transcript->had_other_input);
        } else if (may_introduce_prompt(search, &line->shape, wait)) {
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
        if (line_shape_is_menu_option(&line->shape)) {
            options++;
        } else if (line->rank == PROMPT_NONE && !asks(&line->shape) &&
                   !line_shape_is_menu_frame(&line->shape)) {
            break;
        }
    }
    for (size_t index = 0; options >= 2 && index < length; index++) {
        PrintedLine *line = line_at(lines, index);
        if (line->rank == PROMPT_NONE) {
            line->rank = PROMPT_DOUBTFUL;
        }
    }
}

/* Ranks the lines before any wait but the opening one. */
static void rank_later(const PromptSearch *search, GArray *lines, size_t wait)
{
    size_t start = line_at(lines, 0)->start;
    split_off_pause(search->transcript, lines);
    rank_last_line(search, line_at(lines, 0), wait);
    /* If the last line began with a result, nothing before that is a part of the prompt. */
    if (line_at(lines, 0)->start == start) {
        rank_earlier_lines(search, lines, wait);
        rank_menu(lines);
    }
}

/* Moves the `lines` that have a rank to the prompts. */
static void keep_prompts(PromptSearch *search, GArray *lines)
{
    for (size_t index = lines->len; index-- > 0;) {
        PrintedLine *line = line_at(lines, index);
        if (line->rank == PROMPT_NONE) {
            continue;
        }
        g_hash_table_insert(search->ranks, line->shape.text,
                            GINT_TO_POINTER(MAX(line->rank, PROMPT_ASKING)));
        if (line->rank == PROMPT_FIRST) {
            search->first = *line;
        }
        g_array_append_val(search->prompts, *line);
        line->shape = (LineShape){0};
    }
}

static bool is_opening(const Transcript *transcript, size_t wait)
{
    if (wait > 0) {
        return false;
    }
    if (!transcript_wait(transcript, 0)->is_past_input) {
        return true;
    }
    /* With no input at all, it may have printed its whole result by now. */
    return !transcript_is_silent_after(transcript, 0) && !prompts_ask_for_key(transcript, 0);
}

/* After `scanf`, `getchar` takes the newline that is left, and so never waits. */
static void find_pause_without_wait(PromptSearch *search)
{
    const Transcript *transcript = search->transcript;
    g_autoptr(GArray) lines = read_before_wait(transcript, transcript->waits->len);
    g_autofree char *typed = g_ascii_strdown(transcript->typed->str, -1);
    PrintedLine *last = lines->len > 0 ? line_at(lines, 0) : NULL;
    if (last && line_shape_asks_for_key(&last->shape) && !strstr(typed, last->shape.text)) {
        last->rank = PROMPT_CLOSING;
        last->is_certain = true;
        split_off_pause(transcript, lines);
        keep_prompts(search, lines);
    }
}

/* Many print a newline after Ctrl-D. An empty prompt there lets that be removed. */
static void mark_end_of_input(PromptSearch *search, size_t index)
{
    const TranscriptWait *wait = transcript_wait(search->transcript, index);
    if (wait->is_past_input) {
        PrintedLine empty = {wait->printed_bytes, wait->printed_bytes, line_shape_read("", 0),
                             PROMPT_CLOSING, false};
        g_array_append_val(search->prompts, empty);
    }
}

/* Where results are printed between reads, words with no sign of asking are results too. */
static void drop_bare_phrases(GArray *prompts, size_t opening_bytes)
{
    for (size_t index = 0; index < prompts->len; index++) {
        PrintedLine *line = line_at(prompts, index);
        const LineShape *shape = &line->shape;
        if (line->rank != PROMPT_DOUBTFUL || line->start < opening_bytes) {
            continue;
        }
        if (shape->is_finished && !asks(shape) && !is_menu_part(shape)) {
            line->rank = PROMPT_NONE;
        }
    }
}

GArray *prompts_find(const Transcript *transcript)
{
    g_autoptr(GHashTable) ranks = g_hash_table_new(g_str_hash, g_str_equal);
    PromptSearch search = {.transcript = transcript, .prompts = lines_new(), .ranks = ranks};
    for (size_t wait = 0; wait < transcript->waits->len; wait++) {
        g_autoptr(GArray) lines = read_before_wait(transcript, wait);
        if (lines->len == 0) {
            mark_end_of_input(&search, wait);
            continue;
        }
        if (is_opening(transcript, wait)) {
            rank_opening(transcript, lines);
        } else {
            rank_later(&search, lines, wait);
        }
        search.reads_after_result |= line_at(lines, 0)->rank == PROMPT_NONE &&
                                     !transcript_wait(transcript, wait)->is_past_input;
        keep_prompts(&search, lines);
    }
    if (search.reads_after_result) {
        drop_bare_phrases(search.prompts, transcript_wait(transcript, 0)->printed_bytes);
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
    return size > 0 && text[0] == '\n';
}

static bool last_line_is(const Transcript *transcript, size_t wait, bool (*fits)(const LineShape *))
{
    g_autoptr(GArray) lines = read_before_wait(transcript, wait);
    return lines->len > 0 && fits(&line_at(lines, 0)->shape);
}

bool prompts_ask_at(const Transcript *transcript, size_t wait)
{
    return last_line_is(transcript, wait, asks);
}

bool prompts_ask_for_key(const Transcript *transcript, size_t wait)
{
    return last_line_is(transcript, wait, line_shape_asks_for_key);
}

bool prompts_ask_to_go_on(const Transcript *transcript, size_t wait)
{
    return last_line_is(transcript, wait, line_shape_asks_to_go_on);
}

bool prompts_may_pause(GBytes *output)
{
    g_autoptr(GArray) lines = line_shape_read_all(output, MAX_PROMPT_LINES);
    for (size_t index = 0; index < lines->len; index++) {
        if (line_shape_asks_to_go_on(&g_array_index(lines, LineShape, index))) {
            return true;
        }
    }
    return false;
}
