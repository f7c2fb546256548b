/* How points are rounded and written, in marks and everywhere else. */
#pragma once

/* To two decimals. */
double points_round(double score);

/* The same as text, without needless zeros; "" if it is not a finite number. */
char *points_format(double score);
