problem_format_version: 2025-09
type: scoring
name: Count the Multiples
uuid: bb72788e-3bc3-5458-b3d8-acd891e2f250
license: cc0
rights_owner: The judge authors
keywords: [loops, number-theory]
limits:
  time_limit: 2
  memory: 256
