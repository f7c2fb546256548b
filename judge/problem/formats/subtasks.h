/* Scoring by subtasks, as olympiads do: the score is the sum of theirs. */
#pragma once

#include "problem/problem.h"

/* Call it before the first of the next. */
void subtasks_begin(Problem *problem);

/* A group called secret/NAME. With SCORE_MIN it stops at its first failure. */
Group *subtasks_add(Problem *problem, const char *name, ScoreRule rule);

/* Under SCORE_MIN, `points` are those of the whole subtask. */
void subtasks_add_test(Problem *problem, Group *subtask, Test *test, double points);

/* A test for `subtask`, which is yet to be added to it. */
Test *subtasks_new_test(const Group *subtask, const char *name);

/* The same, with the files of an earlier one. */
Test *subtasks_repeat_test(const Group *subtask, const char *name, const Test *earlier);
