/* The numbers of figures and tables. */
#pragma once

/* Puts each one's number in its caption, and in place of each \ref to it. Other \refs stay. */
char *latex_references_resolve(const char *latex);
