begin missing end.
