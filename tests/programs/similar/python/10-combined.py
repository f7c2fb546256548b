pause = 0; busy = 0; blocks = 1
rows = []
amount = int(input())
row = 0
while row < amount:
    first, last = map(int, input().split())
    rows.append((first, last))
    row = row + 1
rows.sort()
right = rows[0][1]
left = rows[0][0]
checked = False
for x, y in rows:
    # A new block starts here.
    if (right < x):
        if pause < x - right: pause = x - right
        busy = busy + (right - left)
        left = x
        blocks = 1 + blocks
    checked = not checked
    if (right < y):
        right = y
busy = busy + (right - left)
print(blocks, busy, pause)
