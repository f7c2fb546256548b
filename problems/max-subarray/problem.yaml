problem_format_version: 2025-09
type: scoring
name: Best Run of Days
uuid: 763af135-7406-5d59-a738-67dec2d11408
license: cc0
rights_owner: The judge authors
keywords: [arrays, dynamic-programming]
limits:
  time_limit: 2
  memory: 256
  output: 16
