random_salt: second-largest
data:
  sample:
    data:
      '1': {in: "5\n7 9 4 9 2"}
      '2': {in: "2\n3 3"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 60}
        bounds: scores.length=1..100
        data:
          - one: {in: "1\n-5"}
          - rising: {in: "2\n1 2"}
          - falling: {in: "2\n2 1"}
          - negative: {in: "3\n-4 -9 -6"}
          - silver-last: {in: "4\n5 5 1 3"}
          - silver-first: {in: "4\n4 1 5 5"}
          - lowest: {in: "2\n1000000000 -1000000000"}
          - many-ties: {draw: small, count: 3}
          - random: {draw: '', count: 3}
          - extreme: {draw: extreme, count: 3}
      2-full:
        test_group.yaml: {max_score: 40}
        include: [1-small]
        data:
          - random: {draw: ''}
          - rising: {draw: scores.shape=ascending}
          - falling: {draw: scores.shape=descending}
          - all-equal: {draw: scores=7}
          - silver-last: {draw: scores=-1000..0 scores.first=2 scores.last=1}
          - negative: {draw: scores=-1e9..-1}
