/*
 * What a file's path says about its part in a test. An input and its answer have the same path but
 * for words such as "in" and "expected", and what is left without those words is the test's name.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { ROLE_NONE, ROLE_INPUT, ROLE_ANSWER } TestRole;

/* Where such words are looked for. Each reading but the first takes in the folders too. */
typedef enum {
    READING_EXTENSION,  /* 1.in, 1.out.txt, 01.a */
    READING_FOLDERS,    /* in/1.txt, expected/1.out */
    READING_FIRST_WORD, /* input/input00.txt, O.1, output_no_input.txt */
    READING_LAST_WORD,  /* in_order_expected.txt */
    READING_COUNT,
} ReadingKind;

typedef struct {
    TestRole role;
    char *name; /* empty for input.txt */
} Reading;

typedef struct {
    char *path;
    Reading readings[READING_COUNT];
    bool is_document; /* a word processor's, so that no program could read it */
} TestFile;

/* NULL for what cannot be a test's file, such as a source or a README. */
TestFile *test_file_new(const char *path);
void test_file_free(TestFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFile, test_file_free)

/* The reading for a file that has no partner to settle it. */
const Reading *test_file_reading(const TestFile *file);

/* Whether the name of the file's test has a digit. */
bool test_file_is_numbered(const TestFile *file);

/* True of input3.txt, in/empty.txt and empty/input.txt, but not of input_format.txt. */
bool test_file_is_surely_input(const TestFile *file);
