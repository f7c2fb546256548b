/* A question's text as a statement. */
#pragma once

/* Markdown for the plain HTML of Moodle's editor; NULL if that has a table, a picture or the like.
 */
char *question_text_to_markdown(const char *html);
