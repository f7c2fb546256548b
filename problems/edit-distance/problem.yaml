problem_format_version: 2025-09
type: scoring
name: Edit Distance
uuid: 220bb747-d1ae-577c-9682-210dd50b2888
license: cc0
rights_owner: The judge authors
keywords: [dynamic-programming, strings]
limits:
  time_limit: 2
  memory: 256
