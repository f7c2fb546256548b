#include "engine/check/transcript.h"

#include "base/saved_text.h"
#include "base/text.h"

enum { SHOWN_END_BYTES = 1024, ESCAPE = 0x1b };

Transcript *transcript_new(void)
{
    Transcript *transcript = g_new(Transcript, 1);
    *transcript = (Transcript){
        .printed = g_string_new(NULL),
        .typed = g_string_new(NULL),
        .waits = g_array_new(FALSE, FALSE, sizeof(TranscriptWait)),
    };
    return transcript;
}

void transcript_free(Transcript *transcript)
{
    g_string_free(transcript->printed, TRUE);
    g_string_free(transcript->typed, TRUE);
    g_array_unref(transcript->waits);
    g_free(transcript);
}

const TranscriptWait *transcript_wait(const Transcript *transcript, size_t index)
{
    return &g_array_index(transcript->waits, TranscriptWait, index);
}

bool transcript_is_silent_after(const Transcript *transcript, size_t index)
{
    const GString *printed = transcript->printed;
    size_t start = transcript_wait(transcript, index)->printed_bytes;
    g_autoptr(GBytes) rest = g_bytes_new_static(printed->str + start, printed->len - start);
    return saved_text_is_blank(rest);
}

/* 0 unless `text` starts with a control sequence. */
static size_t control_length(const char *text, size_t length)
{
    if (length < 2 || text[0] != ESCAPE) {
        return 0;
    }
    if (text[1] != '[') {
        return text[1] == 'c' ? 2 : 0; /* which clears the screen */
    }
    size_t end = 2;
    while (end < length && (g_ascii_isdigit(text[end]) || text[end] == ';' || text[end] == '?')) {
        end++;
    }
    return end < length && g_ascii_isalpha(text[end]) ? end + 1 : 0;
}

void transcript_append_visible(GString *to, const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        size_t control = control_length(text + at, length - at);
        if (control == 0) {
            g_string_append_c(to, text[at]);
        }
        at += MAX(control, 1);
    }
}

static void cut_middle(GString *screen)
{
    if (screen->len <= 3 * SHOWN_END_BYTES) {
        return;
    }
    const char *head_end = memrchr(screen->str, '\n', SHOWN_END_BYTES);
    const char *tail = memchr(screen->str + screen->len - SHOWN_END_BYTES, '\n', SHOWN_END_BYTES);
    size_t from = head_end ? (size_t)(head_end - screen->str) : SHOWN_END_BYTES;
    size_t to = tail ? (size_t)(tail + 1 - screen->str) : screen->len - SHOWN_END_BYTES;
    g_string_erase(screen, (gssize)from, (gssize)(to - from));
    g_string_insert(screen, (gssize)from, "\n…\n");
}

char *transcript_show(const Transcript *transcript)
{
    g_autoptr(GString) screen = g_string_new(NULL);
    const TranscriptWait end = {transcript->printed->len, transcript->typed->len,
                                .is_past_input = true};
    TranscriptWait shown = {0};
    for (size_t index = 0; index <= transcript->waits->len; index++) {
        const TranscriptWait *next =
            index < transcript->waits->len ? transcript_wait(transcript, index) : &end;
        g_string_append_len(screen, transcript->typed->str + shown.typed_bytes,
                            (gssize)(next->typed_bytes - shown.typed_bytes));
        /* Whoever is asked for the words of a line one by one presses Enter after each. */
        if (next->typed_bytes > shown.typed_bytes && next->printed_bytes > shown.printed_bytes &&
            screen->str[screen->len - 1] == ' ') {
            screen->str[screen->len - 1] = '\n';
        }
        transcript_append_visible(screen, transcript->printed->str + shown.printed_bytes,
                                  next->printed_bytes - shown.printed_bytes);
        shown = *next;
    }
    cut_middle(screen);
    return g_strchomp(text_inert(screen->str, (gssize)screen->len));
}
