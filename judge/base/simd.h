/* Sixteen bytes at a time, in the compiler's portable vectors. A comparison gives 0xff for true. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t Block __attribute__((vector_size(16)));
typedef uint16_t BlockPairs __attribute__((vector_size(16)));
typedef uint32_t BlockQuarters __attribute__((vector_size(16)));
typedef uint64_t BlockHalves __attribute__((vector_size(16)));

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "shifting right must move bytes back");

static inline Block block_load(const char *bytes)
{
    Block block;
    memcpy(&block, bytes, sizeof block);
    return block;
}

static inline Block block_between(Block block, uint8_t first, uint8_t last)
{
    return (Block)(block - first <= (uint8_t)(last - first));
}

static inline bool block_any(Block block)
{
    BlockHalves halves = (BlockHalves)block;
    return (halves[0] | halves[1]) != 0;
}

/* The result of a comparison in one word: four bits for each byte, the first byte's lowest. */
static inline uint64_t block_nibbles(Block chosen)
{
    typedef uint8_t Narrow __attribute__((vector_size(8)));
    return (uint64_t) __builtin_convertvector((BlockPairs)chosen >> 4, Narrow);
}

/* The index of the first byte that is chosen in `nibbles`, or the size of a block. */
static inline size_t block_first(uint64_t nibbles)
{
    return nibbles ? (unsigned)__builtin_ctzll(nibbles) / 4 : sizeof(Block);
}

/* Chooses the first `count` bytes, at most all. */
static inline Block block_prefix(size_t count)
{
    static const uint64_t ones_then_zeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    return block_load((const char *)ones_then_zeros + sizeof(Block) - count);
}

/* Moves the `chosen` bytes back by `distance` within their half, onto zeros or each other. */
static inline Block block_move_back(Block block, Block chosen, int distance)
{
    return (block & ~chosen) | (Block)((BlockHalves)(block & chosen) >> (8 * distance));
}

/*
 * Stores the bytes that are not `dropped` and returns their end; may overwrite a whole block.
 * Each byte must go back by the number dropped before it, and does so in steps of 1, 2 and 4,
 * because a branch for each dropped byte would be mispredicted too often.
 */
static inline char *block_store_except(char *to, Block block, Block dropped)
{
    BlockHalves counts = (BlockHalves)(dropped & 1);
    counts += counts << 8;
    counts += counts << 16;
    counts += counts << 32;
    Block distances = (Block)counts & ~dropped;
    block &= ~dropped;
#pragma GCC unroll 3
    for (uint8_t step = 1; step <= 4; step *= 2) {
        Block chosen = (Block)((distances & step) == step);
        block = block_move_back(block, chosen, step);
        distances = block_move_back(distances, chosen, step);
    }
    for (int i = 0; i < 2; i++) {
        uint64_t half = ((BlockHalves)block)[i];
        memcpy(to, &half, sizeof half);
        to += sizeof half - (counts[i] >> 56);
    }
    return to;
}
