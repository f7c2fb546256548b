problem_format_version: 2025-09
type: scoring
name: Fence the Orchard
uuid: 2c697f66-b7f1-5baa-941e-cc1d29172c37
license: cc0
rights_owner: The judge authors
keywords: [geometry]
limits:
  time_limit: 2
  memory: 256
