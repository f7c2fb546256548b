/* Sixteen bytes at a time, in the compiler's portable vectors. A comparison gives 0xff for true. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t SimdBlock __attribute__((vector_size(16)));
typedef uint16_t SimdPairs __attribute__((vector_size(16)));
typedef uint32_t SimdQuarters __attribute__((vector_size(16)));
typedef uint64_t SimdHalves __attribute__((vector_size(16)));

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "shifting right must move bytes back");

static inline SimdBlock simd_load(const char *bytes)
{
    SimdBlock block;
    memcpy(&block, bytes, sizeof block);
    return block;
}

static inline SimdBlock simd_between(SimdBlock block, uint8_t first, uint8_t last)
{
    return (SimdBlock)(block - first <= (uint8_t)(last - first));
}

static inline bool simd_any(SimdBlock block)
{
    SimdHalves halves = (SimdHalves)block;
    return (halves[0] | halves[1]) != 0;
}

/* The result of a comparison in one word: four bits for each byte, the first byte's lowest. */
static inline uint64_t simd_nibbles(SimdBlock chosen)
{
    typedef uint8_t Narrow __attribute__((vector_size(8)));
    return (uint64_t) __builtin_convertvector((SimdPairs)chosen >> 4, Narrow);
}

/* The index of the first byte that is chosen in `nibbles`, or the size of a block. */
static inline size_t simd_first(uint64_t nibbles)
{
    return nibbles ? (unsigned)__builtin_ctzll(nibbles) / 4 : sizeof(SimdBlock);
}

/* Chooses the first `count` bytes, at most all. */
static inline SimdBlock simd_prefix(size_t count)
{
    static const uint64_t ones_then_zeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    return simd_load((const char *)ones_then_zeros + sizeof(SimdBlock) - count);
}

/* Moves the `chosen` bytes back by `distance` within their half, onto zeros or each other. */
static inline SimdBlock simd_move_back(SimdBlock block, SimdBlock chosen, int distance)
{
    return (block & ~chosen) | (SimdBlock)((SimdHalves)(block & chosen) >> (8 * distance));
}

/*
 * Stores the bytes that are not `dropped` and returns their end; may overwrite a whole block.
 * Each byte must go back by the number dropped before it, and does so in steps of 1, 2 and 4,
 * because a branch for each dropped byte would be mispredicted too often.
 */
static inline char *simd_store_except(char *to, SimdBlock block, SimdBlock dropped)
{
    SimdHalves counts = (SimdHalves)(dropped & 1);
    counts += counts << 8;
    counts += counts << 16;
    counts += counts << 32;
    SimdBlock distances = (SimdBlock)counts & ~dropped;
    block &= ~dropped;
#pragma GCC unroll 3
    for (uint8_t step = 1; step <= 4; step *= 2) {
        SimdBlock chosen = (SimdBlock)((distances & step) == step);
        block = simd_move_back(block, chosen, step);
        distances = simd_move_back(distances, chosen, step);
    }
    for (int i = 0; i < 2; i++) {
        uint64_t half = ((SimdHalves)block)[i];
        memcpy(to, &half, sizeof half);
        to += sizeof half - (counts[i] >> 56);
    }
    return to;
}
