# For another contest, copy this folder. Every key is in docs/contest-files.md.
name: Week 1
duration: 2:00:00

# Without a start time, the contest begins when a host presses Start.
# start_time: 2030-03-01T18:00:00+01:00
