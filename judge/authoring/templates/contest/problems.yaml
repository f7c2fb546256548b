# The problems, in order. An id names a folder or a zip under problems/, or a bundled problem.
# An entry may also have a name, a colour (rgb: "#ff8800") and a time_limit in seconds.
# After a change here, start judge serve again; nothing is lost.
{{problems}}
