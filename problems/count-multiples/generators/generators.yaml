random_salt: count-multiples
data:
  sample:
    data:
      '1': {in: "3 12 4"}
      '2': {in: "5 6 7"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 60}
        bounds: low=1..1e5 high=1..1e5
        data:
          - one-house: {in: "1 1 1"}
          - lamp-at-start: {in: "6 8 3"}
          - lamp-at-end: {in: "7 9 3"}
          - lamps-at-both: {in: "5 20 5"}
          - just-missed: {in: "6 9 5"}
          - every-house: {in: "1 100000 1"}
          - huge-step: {in: "1 100000 1000000000000000000"}
          - random: {draw: step=2..300, count: 4}
      2-full:
        test_group.yaml: {max_score: 40}
        include: [1-small]
        data:
          - every-house: {in: "1 1000000000000000000 1"}
          - last-house: {in: "1000000000000000000 1000000000000000000 1000000000000000000"}
          - just-short: {in: "1 999999999999999999 1000000000000000000"}
          - short-step: {draw: step=2..1000, count: 3}
          - random: {draw: step=1..1e12, count: 3}
