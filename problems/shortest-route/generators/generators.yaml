random_salt: shortest-route
data:
  sample:
    data:
      '1': {in: "4\n4\n1 4 9\n1 2 2\n3 2 3\n3 4 1"}
      '2': {in: "3\n1\n1 2 5"}
  secret:
    data:
      1-small:
        test_group.yaml: {max_score: 30}
        bounds: towns=2..40
        data:
          - no-roads: {in: "2\n0"}
          - backwards: {in: "2\n1\n2 1 1"}
          - better-by-one: {in: "3\n3\n1 3 3\n1 2 1\n2 3 1"}
          - three-waiting: {in: "4\n4\n2 4 1\n1 4 3\n1 3 1\n1 2 1"}
          - long-path: {draw: roads.length=39 roads=1e9 roads.shape=path}
          - few-roads: {draw: roads.length=45 roads=1..9, count: 3}
          - many-roads: {draw: roads=1..1000, count: 4}
          - random: {draw: roads.length=120, count: 3}
          - extreme: {draw: extreme, count: 3}
      2-full:
        test_group.yaml: {max_score: 70}
        include: [1-small]
        data:
          - longest-path: {draw: roads.length=99999 roads=1e9 roads.shape=path}
          - deep: {draw: roads.length=100200 roads.shape=deep, count: 2}
          - star: {draw: roads.shape=star}
          - dense: {draw: towns=600, count: 2}
          - short-roads: {draw: roads=1..3}
          - hub: hub.c
          - random: {draw: '', count: 2}
          - deep-tree: {draw: roads.length=99999 roads.shape=deep}
          - ladder: ladder
