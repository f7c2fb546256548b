random_salt: longest-increasing
data:
  sample:
    data:
      '1': {in: "7\n3 8 4 4 9 5 6"}
  secret:
    data:
      1-tiny:
        test_group.yaml: {max_score: 20}
        bounds: heights.length=1..12
        data:
          - one: {in: "1\n1"}
          - six-alike: {in: "6\n1 1 1 1 1 1"}
          - level: {in: "3\n5 5 5"}
          - falling: {draw: heights.shape=descending}
          - rising: {draw: heights.shape=ascending}
          - many-ties: {draw: heights=1..5, count: 3}
          - random: {draw: '', count: 3}
          - lowest-and-highest: {in: "4\n1 2 999999999 1000000000"}
          - extreme: {draw: extreme, count: 3}
      2-small:
        test_group.yaml: {max_score: 30}
        include: [1-tiny]
        bounds: heights.length=1..1000
        data:
          - random: {draw: '', count: 2}
          - many-ties: {draw: heights=1..40}
      3-full:
        test_group.yaml: {max_score: 50}
        include: [2-small]
        data:
          - random: {draw: '', count: 2}
          - rising: {draw: heights.shape=ascending}
          - falling: {draw: heights.shape=descending}
          - many-ties: {draw: heights=1..1000}
