/* A run at a terminal: what the program printed, what was typed, and in which order. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A moment at which the program waited for input. */
typedef struct {
    size_t printed_bytes; /* by then */
    size_t typed_bytes;
    bool is_past_input; /* all of the test's input had been typed */
    bool is_pause;      /* Enter was pressed for it, though input was left */
} TranscriptWait;

typedef struct {
    GString *printed;
    GString *typed;
    GArray *waits;        /* of Wait */
    bool had_other_input; /* arguments or files, from which it may print results before it asks */
} Transcript;

Transcript *transcript_new(void);
void transcript_free(Transcript *transcript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)

const TranscriptWait *transcript_wait(const Transcript *transcript, size_t index);

/* Whether nothing but white space is printed after the wait at `index`. */
bool transcript_is_silent_after(const Transcript *transcript, size_t index);

/* As the terminal would show it, as inert text. A long one loses its middle. */
char *transcript_show(const Transcript *transcript);

/* Appends `text` without control sequences, such as those for colours or clearing the screen. */
void transcript_append_visible(GString *to, const char *text, size_t length);
