"""Text that is typed in a course's pages and not yet sent, on a computer that people share."""

from courses import RIGHT, SiteCourse
from harness import write_files
from serving import PASSWORD, Server

# As another tab would do it, so that this page is not loaded again.
LOG_IN = """
const [username, password, done] = arguments;
fetch("ui/login", {method: "POST", headers: {"Content-Type": "application/json"},
                   body: JSON.stringify({username, password})})
    .then(() => import(new URL("static/lib/live.js", location)))
    .then(({refresh}) => done(refresh("state")));
"""


def test_an_unsaved_comment_is_only_its_markers(judge, tmp_path, visit):
    with Server(judge, write_files(tmp_path, {"site.yaml": "name: School\n"})) as server:
        course = SiteCourse(server)
        student, work = course.enrol("sam"), course.set("words")
        work.hand_in(student, {"first.py": RIGHT})
        for username in ["tia", "uri"]:
            course.enrol(username, "assistant")
        marker = visit("shared", server)
        marker.log_in("tia", PASSWORD)
        marker.go(f"course/cs1/a/words/mark/{student.id}")
        marker.find(".work-comments header button").click()
        marker.find(".composer textarea").send_keys("Half a thought")
        for username, count in [("uri", 0), ("tia", 1)]:
            marker.page.execute_async_script(LOG_IN, username, PASSWORD)
            marker.sees(".who", username.title())
            marker.find(".work-comments")
            assert len(marker.texts(".composer")) == count
        marker.find(".composer button[type=button]").click()
