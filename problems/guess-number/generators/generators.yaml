random_salt: guess-number
data:
  sample:
    data:
      '1':
        in: 10 7
        interaction: |
          <10
          >5
          <higher
          >8
          <lower
          >7
          <correct
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: most=1..30
        data:
          - one: {in: "1 1"}
          - first-of-two: {in: "2 1"}
          - last-of-two: {in: "2 2"}
          - first: {in: "30 1"}
          - last: {in: "30 30"}
          - random: {draw: '', count: 5}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - first: {in: "1000000000 1"}
          - second: {in: "1000000000 2"}
          - last: {in: "1000000000 1000000000"}
          - before-last: {in: "1000000000 999999999"}
          - random: {draw: most=9e8..1e9, count: 12}
