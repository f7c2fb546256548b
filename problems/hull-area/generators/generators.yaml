random_salt: hull-area
data:
  sample:
    data:
      '1': {in: "5 2\n0 0\n4 0\n1 1\n4 3\n0 2"}
      '2': {in: "2 2\n1 1\n5 2"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: trees.length=1..30
        data:
          - one: {in: "1 2\n3 4"}
          - smallest: {in: "3 2\n0 0\n0 1\n1 0"}
          - one-line: {in: "4 2\n2 2\n0 0\n3 3\n1 1"}
          - upright-line: {in: "3 2\n1 5\n1 -2\n1 0"}
          - thin: {in: "3 2\n-500000000 -500000000\n499999999 499999998\n500000000 499999999"}
          - few: {draw: trees.length=6 trees=-3..3, count: 4}
          - crowded: {draw: small, count: 4}
          - random: {draw: '', count: 2}
          - extreme: {draw: extreme, count: 3}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - random: {draw: '', count: 2}
          - corners: {draw: extreme}
          - crowded: {draw: trees=-200..200}
          - one-point: {draw: trees=7}
          - medium: {draw: trees.length=1000, count: 2}
          - all-corners: parabola.c
