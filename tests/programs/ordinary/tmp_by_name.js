// Writes a file under /tmp and reads it back.
const fs = require("fs");
fs.writeFileSync("/tmp/word.txt", fs.readFileSync("/dev/stdin"));
if (fs.statSync("/tmp/word.txt").size === 3) {
  process.stdout.write(fs.readFileSync("/tmp/word.txt"));
}
