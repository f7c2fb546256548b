/* Each part is a request to a running contest: see server.h. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/server.h"

static const char CONTEST[] =
    "==> contest.yaml\n{id: club, duration: '5:00:00', signup: true, languages: [c, python3]}\n"
    "==> problems.yaml\n[sum]\n"
    "==> accounts.yaml\n[{username: team, password: password},\n"
    " {username: host, password: password, type: admin}]\n"
    "==> problems/sum/1.in\n1 2\n==> problems/sum/1.ans\n3\n";

void fuzz_request(const Parts *parts)
{
    server_send_all(CONTEST, parts);
}
