"""Stands in for Unity, which no distribution packages: the entry points that the harness uses."""

HEADER = """\
#pragma once
#include <setjmp.h>

struct Counts {
    const char *file, *test;
    unsigned long TestFailures, TestIgnores;
    jmp_buf after_test;
};
extern struct Counts Unity;

void setUp(void);
void tearDown(void);
void UnityBegin(const char *file);
void UnityDefaultTestRun(void (*test)(void), const char *name, int line);
void UnityCompare(long wanted, long got, int line);
void UnityIgnore(int line);

#define UNITY_BEGIN() UnityBegin(__FILE__)
#define UNITY_END() ((int)Unity.TestFailures)
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
#define TEST_ASSERT_EQUAL(wanted, got) UnityCompare(wanted, got, __LINE__)
#define TEST_IGNORE() UnityIgnore(__LINE__)
"""

SOURCE = """\
#include "unity.h"
#include <stdio.h>

struct Counts Unity;

static void stop(unsigned long *count, int line, const char *words)
{
    char text[400];
    snprintf(text, sizeof text, "%s:%d:%s:%s\\n", Unity.file, line, Unity.test, words);
    for (const char *at = text; *at; at++)
        putchar(*at);
    ++*count;
    longjmp(Unity.after_test, 1);
}

void UnityBegin(const char *file) { Unity.file = file; }
void UnityIgnore(int line) { stop(&Unity.TestIgnores, line, "IGNORE"); }

void UnityCompare(long wanted, long got, int line)
{
    char words[100];
    snprintf(words, sizeof words, "FAIL: wanted %ld, got %ld", wanted, got);
    if (wanted != got)
        stop(&Unity.TestFailures, line, words);
}

void UnityDefaultTestRun(void (*test)(void), const char *name, int line)
{
    Unity.test = name;
    if (!setjmp(Unity.after_test)) {
        setUp();
        test();
    }
    tearDown();
}
"""

FILES = {"vendor/unity.h": HEADER, "vendor/unity.c": SOURCE}
