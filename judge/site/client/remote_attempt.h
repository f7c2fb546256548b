/* One attempt's way to an assignment of a site and back, through the routes of its pages. */
#pragma once

#include "site/client/clics_client.h"

/* The caller sets the first three. It owns every member. */
typedef struct {
    ClicsClient *client;
    char *course;
    char *assignment;
    json_t *attempt; /* the pages' ListedAttempt, and later their AttemptDetail */
} RemoteAttempt;

void remote_attempt_clear(RemoteAttempt *remote);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RemoteAttempt, remote_attempt_clear)

/* Takes the ids that are not set yet from the address of a course's or an assignment's page. */
void remote_attempt_read_url(RemoteAttempt *remote, const char *url);

/* `paths` are files and folders. It tries again through an outage, and never hands in twice. */
bool remote_attempt_send(RemoteAttempt *remote, char *const *paths, GError **error);

/* Fails with JUDGE_ERROR_SYSTEM. */
bool remote_attempt_await_feedback(RemoteAttempt *remote, GError **error);

/* Once it is sent. */
int remote_attempt_number(const RemoteAttempt *remote);
