#include "engine/runner/prompt_cycle.h"

enum { MAX_PERIOD = 8, COMPARED_WAITS = 32, MAX_TEXT_BYTES = 1000 };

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

static const char *skip_digits(const char *at, const char *end)
{
    while (at < end && g_ascii_isdigit(*at)) {
        at++;
    }
    return at;
}

/* The end of the start of `text` that is `model` but for its numbers; or NULL. */
static const char *match_start(PrintedText model, PrintedText text)
{
    while (model.start < model.end && text.start < text.end) {
        if (g_ascii_isdigit(*model.start) && g_ascii_isdigit(*text.start)) {
            model.start = skip_digits(model.start, model.end);
            text.start = skip_digits(text.start, text.end);
        } else if (*model.start++ != *text.start++) {
            return NULL;
        }
    }
    return model.start == model.end ? text.start : NULL;
}

static bool repeats(const Transcript *transcript, size_t period)
{
    size_t count = transcript->waits->len;
    for (size_t index = count - COMPARED_WAITS; index < count; index++) {
        PrintedText text = text_before(transcript, index);
        if (transcript_wait(transcript, index)->is_pause ||
            text.end - text.start > MAX_TEXT_BYTES ||
            match_start(text_before(transcript, index - period), text) != text.end) {
            return false;
        }
    }
    return true;
}

size_t prompt_cycle_find_period(const Transcript *transcript)
{
    if (transcript->waits->len <= COMPARED_WAITS + MAX_PERIOD) {
        return 0;
    }
    for (size_t period = 1; period <= MAX_PERIOD; period++) {
        if (repeats(transcript, period)) {
            size_t last = transcript->waits->len - 1;
            bool is_silent =
                text_before(transcript, last - period).end == text_before(transcript, last).end;
            return is_silent ? 0 : period;
        }
    }
    return 0;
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
