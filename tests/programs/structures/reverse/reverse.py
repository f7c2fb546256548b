def reverse_string(s):
    s.reverse()
