random_salt: merge-lists
data:
  sample:
    data:
      '1': {in: "3\n1 4 6\n2\n4 5"}
      '2': {in: "0\n\n1\n8"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 50}
        bounds: first.length=0..100 second.length=0..100
        data:
          - both-empty: {in: "0\n\n0\n\n"}
          - second-empty: {in: "2\n1 2\n0\n\n"}
          - first-before: {in: "2\n1 2\n2\n3 4"}
          - second-before: {in: "2\n3 4\n2\n1 2"}
          - many-ties: {draw: small, count: 2}
          - uneven: {draw: first.length=3}
          - random: {draw: '', count: 2}
          - extreme: {draw: extreme, count: 3}
          - latest-in-both: {in: "2\n0 1000000000\n2\n1000000000 1000000000"}
      2-full:
        test_group.yaml: {max_score: 50}
        include: [1-small]
        data:
          - random: {draw: ''}
          - many-ties: {draw: small}
          - first-before: {draw: first=0..1000 second=1001..2000}
          - one-person: {draw: second.length=1}
