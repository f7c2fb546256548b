/* The statement of a problem in an FPS file, whose parts are each HTML. */
#pragma once

#include "problem/formats/xml.h"
#include "problem/problem.h"

/* Adds it to `files`, under statement/. */
void fps_statement_put(const XmlElement *item, Bundle *files);
