random_salt: running-median
data:
  sample:
    data:
      '1': {in: "6\nadd 5\nadd 1\nmedian\nadd 8\nadd 9\nmedian"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: calls.length=1..300
        data:
          - one: {in: "2\nadd -7\nmedian"}
          - rising: {in: "7\nadd 1\nadd 2\nmedian\nadd 3\nmedian\nadd 4\nmedian"}
          - falling: {in: "7\nadd 4\nadd 3\nmedian\nadd 2\nmedian\nadd 1\nmedian"}
          - many-ties: {draw: small, count: 3}
          - extreme: {draw: extreme, count: 2}
          - random: {draw: '', count: 5}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - many-ties: {draw: small}
          - random: {draw: '', count: 5}
          - rising: rising.c
