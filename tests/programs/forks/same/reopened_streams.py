import mmap, os
print(open(0, closefd=False).read(), mmap.mmap(0, 0, access=mmap.ACCESS_READ)[:], flush=True)
print(open("/dev/stdin").read(), os.fstat(0).st_size, file=open("/dev/stdout", "a"), flush=True)
