problem_format_version: 2025-09
type: scoring
name: Rising Heights
uuid: 5006445c-3823-5f90-a3e7-aa4a2fb572fb
license: cc0
rights_owner: The judge authors
keywords: [dynamic-programming, binary-search]
limits:
  time_limit: 2
  memory: 256
