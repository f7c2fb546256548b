const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const rows = lines.slice(1).map((line) => line.split(" ").map(Number));
rows.sort((a, b) => a[0] - b[0]);
const gaps = [];
let end = rows[0][1];
for (let i = 1; i < rows.length; i++) {
  if (rows[i][0] > end) {
    gaps.push(rows[i][0] - end);
  }
  end = Math.max(end, rows[i][1]);
}
const idle = gaps.reduce((sum, gap) => sum + gap, 0);
console.log(gaps.length + 1, end - rows[0][0] - idle, Math.max(0, ...gaps));
