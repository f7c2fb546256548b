problem_format_version: 2025-09
type: scoring
name: Count the Islands
uuid: 26aff755-8268-554d-b442-fb05f84b03ec
license: cc0
rights_owner: The judge authors
keywords: [graphs]
limits:
  time_limit: 2
  memory: 512
  output: 16
