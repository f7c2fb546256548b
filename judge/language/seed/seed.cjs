// Node cannot seed Math.random, so this is another generator: that of C's drand48.
"use strict";

const HALF = 2 ** 24;
const MULTIPLIER_HIGH = 0x5de;
const MULTIPLIER_LOW = 0xece66d;
const start = Number("{seed}") * 2 ** 16 + 0x330e;
let high = 0;
let low = 0;

function restart() {
  high = Math.floor(start / HALF);
  low = start % HALF;
}

Math.random = function random() {
  const sum = low * MULTIPLIER_LOW + 11;
  high = (high * MULTIPLIER_LOW + low * MULTIPLIER_HIGH + Math.floor(sum / HALF)) % HALF;
  low = sum % HALF;
  return (high * HALF + low) / (HALF * HALF);
};

// A harness calls this before each unit test or snippet.
Object.defineProperty(Math.random, "restart", { value: restart });
restart();
