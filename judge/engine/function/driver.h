/* Adding a driver, which is one of the templates in drivers/, to a submission's files. */
#pragma once

#include "engine/function/function_language.h"

/* As in judge.yaml, but a graph is "int[][2]" or "int[][3]": no input gives its columns. */
char *driver_spell_type(const Parameter *parameter);

/* The parameters' types, as in "int[] string". `as_bigint`, which may be NULL, is by parameter. */
char *driver_list_types(const Description *description, const bool *as_bigint);

/* Gives the parameters' types of a function or a member, as driver_list_types does. */
typedef char *ListTypes(const FunctionCall *call);

/*
 * For each method its described name, the author's name for it, its result and its parameters:
 * "push push void int;getMin get_min int". Empty for a function. `list_types` may be NULL.
 */
char *driver_list_methods(const FunctionCall *call, ListTypes *list_types);

/*
 * Makes `template`, with its {{placeholders}} filled in, the entry of `source`. For a class,
 * {{name}} is the class's and `parameter_types` are the constructor's. {{result}} is the type that
 * is printed, and {{changed}} the index of the parameter that holds it, or -1 if it is returned.
 */
void driver_add(const FunctionCall *call, Source *source, const char *file_name,
                const char *template, const char *owner, const char *parameter_types);

/* Adds or replaces a file. Takes `text`. */
void driver_put_file(Source *source, const char *file_name, GString *text);

/* Has the compiler take one more of the files as an argument. */
void driver_list_source(Source *source, const char *file_name);

/* The path of a file called `name` in the folder of the file `other`. */
char *driver_name_beside(const char *other, const char *name);

/* The text of a Go or Rust source, in which a main has another name of the same length. */
GString *driver_without_main(const Outline *outline);
