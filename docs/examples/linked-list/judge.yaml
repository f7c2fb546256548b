solver: submissions/accepted/list.c
testdata: tests
languages: [c]
flags: {c: [-std=c11, -Wall, -Wextra, -Werror]}
sanitize: true
points: 2
tests:
  "*": {check_leaks: false}
  push:    {in: push 1 push 2 push 3 show, sample: true, description: Pushes at the front}
  remove:  {in: push 1 push 2 push 3 remove 2 show remove 3 show, description: Removes a value}
  absent:  {in: remove 5 show push 1 remove 5 show, description: Leaves a list without it alone}
  reverse: {in: reverse show push 1 push 2 push 3 reverse show, description: Reverses}
  frees-removed:
    in: push 1 push 2 remove 1 remove 2 show
    check_leaks: true
    points: 1
    description: Frees the node that it removes
  frees-all:
    in: push 1 push 2 push 3 show
    check_leaks: true
    points: 1
    sample: true
    description: Frees the whole list
