random_salt: count-pairs
data:
  sample:
    data:
      '1': {in: "4\n40 50 60 80\n110"}
      '2': {in: "1\n30\n100"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: weights.length=1..300
        data:
          - exactly: {in: "2\n1 1\n2"}
          - just-over: {in: "2\n1 2\n2"}
          - heaviest: {in: "2\n1000000000 1000000000\n2000000000"}
          - many-ties: {draw: weights=1..9 limit=5..15, count: 3}
          - random: {draw: '', count: 3}
          - extreme: {draw: extreme, count: 3}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - random: {draw: '', count: 2}
          - all: {draw: limit=2e9}
          - none: {draw: limit=1}
          - many-ties: {draw: weights=1..9 limit=10}
