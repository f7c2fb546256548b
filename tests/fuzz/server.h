/*
 * The real server, on a Unix socket in the scratch folder. It is told from the start that it is
 * stopping, so it judges no submission and no request waits.
 *
 * A part named "USER METHOD PATH [CONTENT-TYPE]" is a request, and its content is the body. The
 * user is "team", "host", "ada" or "ben", or anything else for the public. Parts named "file NAME"
 * go with the next request. If its body is "ZIP" it becomes a zip of them, and otherwise BASE64 in
 * it stands for the last one.
 */
#pragma once

#include "parts.h"

/* `files` are those of the served folder, as for fuzz_write_parts. */
void server_send_all(const char *files, const Parts *parts);
