/* Adding a driver, which is one of the templates in drivers/, to a submission's files. */
#pragma once

#include "engine/function/function_language.h"

/* The parameters' types, as in "int[] string". `as_bigint`, which may be NULL, is by parameter. */
char *driver_list_types(const Description *description, const bool *as_bigint);

/* Makes `template`, with its {{placeholders}} filled in, the entry of `source`. */
void driver_add(const FunctionCall *call, Source *source, const char *file_name,
                const char *template, const char *owner, const char *parameter_types);

/* Adds or replaces a file. Takes `text`. */
void driver_put_file(Source *source, const char *file_name, GString *text);

/* The path of a file called `name` in the folder of the file `other`. */
char *driver_name_beside(const char *other, const char *name);

/* The text of a Go or Rust source, in which a main has another name of the same length. */
GString *driver_without_main(const Outline *outline);
