/* How names are compared, in C and as the SQL function text_key. */
#pragma once

/* `text` without letter case, and with one space for each run of white space within it. */
char *text_key(const char *text);
