problem_format_version: 2025-09
type: scoring
name: Shortest Route
uuid: 52782582-96ba-5aa9-841f-65fa3431b145
license: cc0
rights_owner: The judge authors
keywords: [graphs]
limits:
  time_limit: 2
  memory: 256
