#include "engine/runner/prompt_cycle.h"

enum { MIN_REPEATS = 32 };

/* A part of what was printed. */
typedef struct {
    const char *start;
    const char *end;
} PrintedText;

/* What was printed between the wait at `index` and the one before. */
static PrintedText text_before(const Transcript *transcript, size_t index)
{
    const char *printed = transcript->printed->str;
    return (PrintedText){printed + transcript_wait(transcript, index - 1)->printed_bytes,
                         printed + transcript_wait(transcript, index)->printed_bytes};
}

/* Moves past a byte, or a whole number with its sign, which counts as the byte '0'. */
static char take_symbol(PrintedText *text)
{
    const char *at = text->start + (*text->start == '-');
    if (at == text->end || !g_ascii_isdigit(*at)) {
        return *text->start++;
    }
    while (at < text->end && g_ascii_isdigit(*at)) {
        at++;
    }
    text->start = at;
    return '0';
}

static guint32 hash_symbols(PrintedText text)
{
    guint32 hash = 1;
    while (text.start < text.end) {
        hash = hash * 257 + (guchar)take_symbol(&text);
    }
    return hash;
}

/* The end of the start of `text` that is `model` but for its numbers; or NULL. */
static const char *match_start(PrintedText model, PrintedText text)
{
    while (model.start < model.end) {
        if (text.start == text.end || take_symbol(&model) != take_symbol(&text)) {
            return NULL;
        }
    }
    return text.start;
}

static void count_wait(PromptCycle *cycle, const Transcript *transcript, size_t index)
{
    guint32 hash = hash_symbols(text_before(transcript, index));
    /* A pause takes no word, so no cycle has one. */
    bool may_repeat = !transcript_wait(transcript, index - 1)->is_pause;
    for (size_t back = 0; back < MIN(index - 1, PROMPT_CYCLE_MAX_PERIOD); back++) {
        cycle->repeats[back] =
            may_repeat && cycle->recent[back] == hash ? cycle->repeats[back] + 1 : 0;
    }
    memmove(cycle->recent + 1, cycle->recent, sizeof cycle->recent - sizeof hash);
    cycle->recent[0] = hash;
}

void prompt_cycle_update(PromptCycle *cycle, const Transcript *transcript)
{
    size_t count = transcript->waits->len;
    for (size_t index = MAX(cycle->counted_waits, 1); index < count; index++) {
        count_wait(cycle, transcript, index);
    }
    cycle->counted_waits = count;
    cycle->period = 0;
    guint32 most = MIN_REPEATS - 1;
    for (size_t period = 1; period <= PROMPT_CYCLE_MAX_PERIOD; period++) {
        if (cycle->repeats[period - 1] > most && cycle->repeats[period - 1] >= period) {
            most = cycle->repeats[period - 1];
            cycle->period = period;
        }
    }
    cycle->is_silent = cycle->period > 0 &&
                       transcript_wait(transcript, count - 1 - cycle->period)->printed_bytes ==
                           transcript_wait(transcript, count - 1)->printed_bytes;
}

bool prompt_cycle_add_waits(Transcript *transcript, size_t period, const GArray *word_ends)
{
    const GString *printed = transcript->printed;
    for (size_t word = 0; word < word_ends->len; word++) {
        size_t next = transcript->waits->len;
        PrintedText rest = {text_before(transcript, next - 1).end, printed->str + printed->len};
        const char *end = match_start(text_before(transcript, next - period), rest);
        /* The wait after the last word is a real one, which the caller adds. */
        if (!end || word + 1 == word_ends->len) {
            return end == rest.end;
        }
        TranscriptWait wait = {.printed_bytes = end - printed->str,
                               .typed_bytes = g_array_index(word_ends, size_t, word)};
        g_array_append_val(transcript->waits, wait);
    }
    return true;
}
