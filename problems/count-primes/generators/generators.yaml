random_salt: count-primes
data:
  sample:
    data:
      '1': {in: "11"}
      '2': {in: "1"}
  secret:
    data:
      1-tiny:
        test_group.yaml: {max_score: 30}
        bounds: limit=1..1000
        data:
          - two: {in: "2"}
          - three: {in: "3"}
          - four: {in: "4"}
          - square: {in: "961"}
          - prime: {in: "997"}
          - largest: {in: "1000"}
          - random: {draw: '', count: 3}
      2-small:
        test_group.yaml: {max_score: 30}
        include: [1-tiny]
        bounds: limit=1..2e5
        data:
          - square: {in: "196249"}
          - largest: {in: "200000"}
          - random: {draw: limit=1e5..2e5, count: 2}
      3-full:
        test_group.yaml: {max_score: 40}
        include: [2-small]
        data:
          - square: {in: "19918369"}
          - prime: {in: "19999999"}
          - largest: {in: "20000000"}
          - random: {draw: limit=1e6..2e7, count: 2}
