/* A feed's standings as a table for people. */
#pragma once

#include "site/contest/standings/feed.h"

/* Prints to standard output. */
void standings_table_print(const ParsedFeed *feed, StandingsRules rules);
