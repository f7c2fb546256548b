/* How every mark is rounded and written. */
#pragma once

/* To two decimals. */
double score_round(double score);

/* The same as text, without needless zeros; "" if it is not a finite number. */
char *score_format(double score);
