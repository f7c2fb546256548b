problem_format_version: 2025-09
type: scoring
name: Count the Primes
uuid: 4f0267ef-78d4-58e3-98cc-2b548649c175
license: cc0
rights_owner: The judge authors
keywords: [number-theory]
limits:
  time_limit: 3
  memory: 512
