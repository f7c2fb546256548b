/*
 * Each part is a request to a running site: see server.h. It has the contest "club", and the course
 * "cs1" with the assignment "lab" and nobody in it yet.
 */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/server.h"

static const char SITE[] =
    "==> site.yaml\n{name: School, signup: true, languages: [c, python3]}\n"
    "==> accounts.yaml\n[{username: ada, password: password, name: Ada Lovelace},\n"
    " {username: ben, password: password, name: Ben Okri},\n"
    " {username: host, password: password, type: admin}]\n"
    "==> problems/sum/1.in\n1 2\n==> problems/sum/1.ans\n3\n"
    "==> contests/club/contest.yaml\n{id: club, duration: '5:00:00', team_size: 2}\n"
    "==> contests/club/problems.yaml\n[sum]\n"
    "==> courses/cs1/lab/assignment.yaml\n{title: Lab 1, problems: [sum, sort]}\n"
    "==> courses/cs1/lab/sum/1.in\n1 2\n==> courses/cs1/lab/sum/1.ans\n3\n"
    "==> courses/cs1/lab/sort/1.in\n2 1\n==> courses/cs1/lab/sort/1.ans\n1 2\n";

void fuzz_course(const Parts *parts)
{
    server_send_all(SITE, parts);
}
