/* The pages of a graded class. Each is one file that needs no other, and no network. */
#pragma once

#include "grading/class_judge.h"
#include "grading/class_list.h"

/* Two students' work on a task, and the page that shows it if there is one. */
typedef struct {
    size_t task;
    Pair pair;
    char *page;
    size_t set; /* among the task's sets of alike submissions, from 1; 0 if it is in none */
} Resemblance;

/* `files` are those of the two, and `passages` is of Passage. */
GBytes *page_pair(const ClassList *roll, const Resemblance *resemblance,
                  const Bundle *const files[2], const GArray *passages);

/* `resemblances` is of Resemblance, the most alike first. */
GBytes *page_class(const ClassList *roll, const GArray *resemblances);

/* Fills `template` with `values`, which it takes. */
GBytes *page_render(const char *template, json_t *values);

/* Takes `value`. */
void page_put(json_t *view, const char *key, json_t *value);

/* A number as marks_format gives it, as text. */
json_t *page_score(double score);

/* A share from 0 to 1, as a whole number of hundredths. */
json_t *page_percent(double share);

/* The name, the page, and the id unless it only repeats the name. */
json_t *page_student(const Student *student);

/* The same, with the group's name where the work is the group's. */
json_t *page_author(const Student *student);

/* The standing's name, and its class in the style sheet. */
json_t *page_standing(Standing standing);
