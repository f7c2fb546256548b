problem_format_version: 2025-09
type: scoring
name: Best Path in a Tree
uuid: 051c1f22-b559-58d1-84ec-b5d84b9ddef7
license: cc0
rights_owner: The judge authors
keywords: [trees]
limits:
  time_limit: 2
  memory: 256
