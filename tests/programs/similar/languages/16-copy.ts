var holes = []
var text = require('fs').readFileSync(0, 'utf-8').trim().split(/\n/)
var all = text.slice(1)
    .map(one => one.split(' ').map(Number))
all.sort((x, y) => x[0] - y[0])
var far: number = all[0][1], k: number = 1
while (all.length > k) {
    if (far < all[k][0]) holes.push(all[k][0] - far)
    far = Math.max(far, all[k][1])
    k += 1
}
var free: number = holes.reduce((s, h) => h + s, 0)
console.log(1 + holes.length, far - all[0][0] - free, Math.max(0, ...holes))
