#include "problem/protocol.h"

#include <stddef.h>

static const ProtocolRules RULES[] = {
    [PROTOCOL_KATTIS] = {"kattis", "iaf", "iaf", true},
    [PROTOCOL_TESTLIB] = {"testlib", "ioa", "ioa", true},
    [PROTOCOL_CMS] = {"cms", "iao", NULL, true},
    [PROTOCOL_DMOJ] = {"dmoj", "ioa", "ia", false},
    [PROTOCOL_DMOJ_TESTLIB] = {"dmoj-testlib", "ioa", "ioa", true},
    [PROTOCOL_COCI] = {"coci", "ioa", "ia", true},
    [PROTOCOL_PEG] = {"peg", "aoi", NULL, true},
    [PROTOCOL_HUSTOJ] = {"hustoj", "iao", NULL, false},
};

const ProtocolRules *protocol_rules(Protocol protocol)
{
    return &RULES[protocol];
}
