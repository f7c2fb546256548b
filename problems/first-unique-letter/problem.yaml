problem_format_version: 2025-09
type: scoring
name: First Unique Letter
uuid: dc0b86e1-8048-58b8-a699-ec09e0484a02
license: cc0
rights_owner: The judge authors
keywords: [loops, strings]
limits:
  time_limit: 2
  memory: 256
