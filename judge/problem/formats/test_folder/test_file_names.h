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
} NameReadingKind;

typedef struct {
    TestRole role;
    char *name; /* empty for input.txt */
} NameReading;

typedef struct {
    char *path;
    NameReading readings[READING_COUNT];
    bool is_document; /* a word processor's, so that no program could read it */
    bool is_doubtful; /* it may be anything, as input.c or in/b.xml may */
} TestFile;

/* NULL for what cannot be a test's file, such as main.c or a README. */
TestFile *test_file_new(const char *path);
void test_file_free(TestFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFile, test_file_free)

/* The reading for a file that has no partner to settle it. */
const NameReading *test_file_reading(const TestFile *file);

/* Whether the name of the file's test has a digit. */
bool test_file_is_numbered(const TestFile *file);

/* True of input3.txt, in/empty.txt and empty/input.txt, but not of input_format.txt. */
bool test_file_is_surely_input(const TestFile *file);

/* The folder that its test is in: "" for in/1.txt, "big" for big/input.txt. */
char *test_file_place(const TestFile *file);

/* Whether that folder is named as tests/ or secret/ is, or lies in one that is. */
bool test_file_is_in_tests_folder(const TestFile *file);

/* Whether a folder such as in/ or expected/ gives it its role. */
bool test_file_is_in_role_folder(const TestFile *file);

/*
 * A number that is equal for files that are named in one way: with the word for their role in the
 * same part of the path, and as many folders deep. It is never 0.
 */
unsigned test_file_shape(const TestFile *file);
