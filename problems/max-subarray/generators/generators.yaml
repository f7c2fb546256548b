random_salt: max-subarray
data:
  sample:
    data:
      '1': {in: "6\n2 -5 4 -1 3 -2"}
      '2': {in: "2\n-3 -1"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: profits.length=1..300 profits=-1e6..1e6
        data:
          - one: {in: "1\n-1000000"}
          - zero: {in: "2\n-1 0"}
          - first-day: {in: "3\n5 -9 4"}
          - last-day: {in: "3\n4 -9 5"}
          - across-a-loss: {in: "3\n2 -1 2"}
          - keeps-one: {in: "3\n1 1 1"}
          - after-a-loss: {in: "2\n-1 3"}
          - all-losses: {draw: profits=-1000..-1}
          - small-numbers: {draw: small, count: 3}
          - random: {draw: profits=-1000..1000, count: 2}
          - extreme: {draw: extreme, count: 3}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - random: {draw: '', count: 2}
          - all-gains: {draw: profits=1e9}
          - all-losses: {draw: profits=-1e9..-1}
          - small-numbers: {draw: small}
          - extreme: {draw: extreme}
          - worst-day: {in: "1\n-1000000000"}
