random_salt: cut-ropes
data:
  sample:
    data:
      '1': {in: "3\n9 14 5\n5"}
      '2': {in: "2\n2 1\n4"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: ropes.length=1..100 ropes=1..1000
        data:
          - one: {in: "1\n1\n1"}
          - six-alike: {in: "6\n1 1 1 1 1 1\n1"}
          - just-enough: {in: "2\n2 3\n5"}
          - one-too-many: {in: "2\n2 3\n6"}
          - longest-only: {in: "3\n1 1000 2\n1"}
          - few-pieces: {draw: pieces=1..50, count: 3}
          - many-pieces: {draw: pieces=100..9000, count: 3}
          - extreme: {draw: extreme, count: 3}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - whole-rope: {in: "1\n1000000000\n1"}
          - half-rope: {in: "1\n1000000000\n2"}
          - pieces-overflow: {in: "3\n147483649 999999999 1000000000\n715827883"}
          - random: {draw: '', count: 2}
          - few-pieces: {draw: pieces=1..1e5, count: 2}
          - all-longest: {draw: ropes=1e9 pieces=1e9}
          - short-ropes: {draw: ropes=1..1e4 pieces=1e9}
          - extreme: {draw: extreme}
