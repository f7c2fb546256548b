problem_format_version: 2025-09
type: scoring
name: Order of Courses
uuid: d3229985-a524-5d45-b753-0e21c3302c02
license: cc0
rights_owner: The judge authors
keywords: [graphs]
limits:
  time_limit: 2
  memory: 256
