/* The flags of the commands for a site, which both judge and judge-contest need. */
#pragma once

#include "cli/cli.h"

#define CONTEST_DEFAULT_ADDRESS "127.0.0.1:8080"
#define CONTEST_DEFAULT_URL "http://" CONTEST_DEFAULT_ADDRESS

extern const Flag SERVE_LISTEN_FLAG;
extern const Flag SERVE_CERT_FLAG;
extern const Flag SERVE_KEY_FLAG;
extern const Flag SERVE_PLAIN_HTTP_FLAG;
extern const Flag SERVE_PROXY_FLAG;
extern const Flag SERVE_RESET_HOST_FLAG;

extern const Flag SUBMIT_PROBLEM_FLAG;
extern const Flag SUBMIT_LANGUAGE_FLAG;
extern const Flag SUBMIT_CONTEST_FLAG;
extern const Flag SUBMIT_COURSE_FLAG;
extern const Flag SUBMIT_ASSIGNMENT_FLAG;
extern const Flag SUBMIT_URL_FLAG;
extern const Flag SUBMIT_CACERT_FLAG;

extern const Flag IMPORT_ID_FLAG;
extern const Flag IMPORT_SAME_FLAG;
extern const Flag IMPORT_ALL_SAME_FLAG;
extern const Flag IMPORT_NEW_FLAG;
extern const Flag IMPORT_DRY_RUN_FLAG;
