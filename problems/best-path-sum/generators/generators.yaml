random_salt: best-path-sum
data:
  sample:
    data:
      '1': {in: "7\n-8 4 6 null null 3 5"}
      '2': {in: "1\n-2"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: root.length=1..100
        data:
          - zero: {in: "2\n-1 0"}
          - ones: {in: "3\n1 1 1"}
          - left-loses: {in: "3\n2 -1 1"}
          - right-loses: {in: "3\n2 1 -1"}
          - all-negative: {draw: root=-1e4..-1}
          - all-positive: {draw: root=1..1e4}
          - small-numbers: {draw: small, count: 3}
          - random: {draw: '', count: 3}
          - extreme: {draw: extreme, count: 3}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - random: {draw: '', count: 2}
          - left-path: {draw: root.shape=left root=1e4}
          - right-path: {draw: root.shape=right}
          - balanced: {draw: root.shape=balanced}
          - all-negative: {draw: root=-1e4}
