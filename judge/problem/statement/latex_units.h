/* The numbers and units of the package siunitx. */
#pragma once

/* After the command `name`: it and its arguments as maths. NULL if it is none of siunitx's. */
char *latex_units_take(const char *name, const char **cursor);
