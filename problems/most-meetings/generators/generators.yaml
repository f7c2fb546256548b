random_salt: most-meetings
data:
  sample:
    data:
      '1': {in: "4 2\n1 9\n2 2\n4 3\n6 2"}
  secret:
    data:
      1-tiny:
        test_group.yaml: {max_score: 20}
        bounds: meetings.length=1..12
        data:
          - one: {in: "1 2\n1 1"}
          - touching: {in: "2 2\n2 1\n1 1"}
          - short-one-between: {in: "3 2\n1 4\n4 2\n5 4"}
          - latest: {in: "2 2\n1000000000 1000000000\n1 999999999"}
          - crowded: {draw: meetings=1..12, count: 4}
          - random: {draw: '', count: 2}
          - extreme: {draw: extreme, count: 3}
      2-small:
        test_group.yaml: {max_score: 30}
        include: [1-tiny]
        bounds: meetings.length=1..1000
        data:
          - crowded: {draw: meetings=1..300, count: 2}
          - random: {draw: '', count: 2}
      3-full:
        test_group.yaml: {max_score: 50}
        include: [2-small]
        data:
          - random: {draw: '', count: 2}
          - crowded: {draw: meetings=1..1e4}
          - all-alike: {draw: meetings=5}
