/* The subcommands of judge-contest, to which judge hands over with the same arguments. */
#pragma once

#include "cli/cli.h"

Status serve_main(char **arguments);
Status submit_main(char **arguments);
