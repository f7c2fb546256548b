random_salt: tree-diameter
data:
  sample:
    data:
      '1': {in: "5\n4\n1 2\n3 2\n3 4\n2 5"}
      '2': {in: "1\n0"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 40}
        bounds: computers=1..200
        data:
          - two: {in: "2\n1\n2 1"}
          - away-from-the-first: {in: "6\n5\n1 2\n2 3\n3 4\n2 5\n5 6"}
          - path: {draw: links.shape=path}
          - star: {draw: links.shape=star}
          - deep: {draw: links.shape=deep, count: 2}
          - few: {draw: computers=9, count: 3}
          - random: {draw: '', count: 3}
      2-full:
        test_group.yaml: {max_score: 60}
        include: [1-small]
        data:
          - path: {draw: links.shape=path}
          - star: {draw: links.shape=star}
          - deep: {draw: links.shape=deep, count: 2}
          - random: {draw: '', count: 2}
