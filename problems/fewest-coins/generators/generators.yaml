random_salt: fewest-coins
data:
  sample:
    data:
      '1': {in: "3\n1 5 4\n8"}
      '2': {in: "2\n4 6\n7"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: coins.length=1..5 amount=0..15
        data:
          - nothing: {in: "1\n3\n0"}
          - one-coin: {in: "1\n1\n1"}
          - ones: {in: "1\n1\n15"}
          - too-large: {in: "2\n10000 16\n15"}
          - largest-leads-nowhere: {in: "2\n5 3\n9"}
          - three-kinds: {draw: coins.length=3 coins=1..9 amount=7..15, count: 4}
          - random: {draw: coins=1..12, count: 2}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - ones: {in: "1\n1\n10000"}
          - largest-coin: {in: "2\n9999 10000\n10000"}
          - odd-amount: {in: "5\n2 4 6 8 10\n9999"}
          - small-coins: {draw: coins=1..200 amount=9000..1e4, count: 2}
          - few-kinds: {draw: coins.length=4 coins=50..900 amount=5000..1e4, count: 3}
          - random: {draw: amount=1e4, count: 2}
