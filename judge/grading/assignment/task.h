/* A task is a problem as one assignment sets it: under a name, and worth some points. */
#pragma once

#include "problem/problem.h"

typedef struct {
    char *name;
    Problem *problem;
    double points; /* NAN: the problem's own score counts as it is */
    GStrv files;   /* patterns for a student's files; NULL to go by `name` */

    /* Without `files`: the names that its unit tests expect, and that mean no other task. */
    GStrv tested_files;
} Task;

void task_clear(Task *task);

/* INFINITY if there is no bound. */
double task_max_score(const Task *task);

/* What a score on the task's problem is worth. */
double task_scale(const Task *task, double score);

/* What students are told to call their files. */
char *task_name_files(const Task *task, const char *separator);
