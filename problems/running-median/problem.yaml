problem_format_version: 2025-09
type: scoring
name: Running Median
uuid: fcfe1f31-38a9-50f7-9b94-e81974ee9145
license: cc0
rights_owner: The judge authors
keywords: [classes, data-structures]
limits:
  time_limit: 2
  memory: 256
