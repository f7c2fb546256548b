/*
 * What the pages of a graded class have in common. Each is one file that needs no other, and no
 * network. A "view" is the JSON values with which a template in web/ is filled.
 */
#pragma once

#include "grading/students/class_list.h"

/* Fills `template` with `values`, which it takes. */
GBytes *page_render(const char *template, json_t *values);

/* Takes `value`. */
void page_put(json_t *view, const char *key, json_t *value);

/* A number as points_format gives it, as text. */
json_t *page_score(double score);

/* A share from 0 to 1, as a whole number of hundredths. */
json_t *page_percent(double share);

/* The name, the page, and the id unless it only repeats the name. */
json_t *page_student(const Student *student);

/* The same, with the group's name where the work is the group's. */
json_t *page_author(const Student *student);

/* The status's name, and its class in the style sheet. */
json_t *page_status(MarkStatus status);
