"""What a site's host sends to fill its library and to make contests."""

from packages import WRONG, cases, complete, current

DOUBLE = complete(current() | cases("secret", 2, 3)) | {"submissions/wrong_answer/half.py": WRONG}


def upload(host, problem, content, query=""):
    return host.ask("POST", f"/ui/host/library/{problem}/upload?file={problem}.zip{query}", content,
                    {"Content-Type": "application/octet-stream"})


def contest_form(*problems, **settings):
    return {"name": "Week 1", "duration": "1:00:00", "problems": list(problems), **settings}
