import os, resource, signal, sys, threading

def depth():
    try:
        return depth() + 1
    except RecursionError:
        return 0

print(__name__, os.path.basename(__file__), sys.argv[1:], list(globals())[:8], sys._getframe().f_back)
print(depth(), sys.flags, sys.path[0] == os.path.dirname(__file__), sys.path[1:])
print([name for name in os.environ], sorted(os.listdir("/proc/self/fd")), os.listdir("."))
print(signal.pthread_sigmask(signal.SIG_BLOCK, []), signal.getsignal(signal.SIGINT), os.umask(0))
print([signal.getsignal(each) for each in range(signal.SIGRTMIN, signal.SIGRTMAX)])
print(os.getpgrp() == os.getpid() == threading.get_native_id(), threading.active_count())
for stream in sys.stdin, sys.stdout, sys.stderr:
    print(stream.name, stream.encoding, stream.errors, stream.seekable(), stream.line_buffering)
for limit in "CPU STACK NOFILE FSIZE CORE".split():
    print(resource.getrlimit(getattr(resource, "RLIMIT_" + limit)))
print(hash("text"), list({"one", "two", "three"}), sys.stdin.read())
