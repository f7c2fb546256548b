/* Where the user keeps changes to the built-in languages. */
#pragma once

/* $JUDGE_LANGUAGES, or else $XDG_CONFIG_HOME/judge/languages.yaml. The file may be absent. */
char *user_table_path(void);
