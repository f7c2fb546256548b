problem_format_version: 2025-09
type: scoring
name: Second Largest
uuid: 65f9c106-0a06-5ac8-98f3-1cdce8c4d416
license: cc0
rights_owner: The judge authors
keywords: [loops, arrays]
limits:
  time_limit: 2
  memory: 256
  output: 16
