"""A team downloads the inputs of an output-only problem, and submits its outputs."""

from harness import write_files
from serving import MARKER, PASSWORD, Server, make_contest

# The larger output would be too large as a source.
ANSWER = f"{MARKER}\n" * 100000
FILES = {
    "problems/first/judge.yaml": "output_only: true\n", "problems/first/hidden.in": "many\n",
    "problems/first/hidden.ans": ANSWER,
}


def test_outputs_are_uploaded_and_judged(judge, folder, visit):
    settings = "duration: 1:00:00\nsignup: true\n"
    with Server(judge, make_contest(folder, settings, FILES)) as server:
        client = server.sign_up("solver")
        server.host().post("/ui/host/start")
        page = client.get("/ui/problems/first")
        assert page["attachments"] == ["hidden.in", "sample.in"] and MARKER not in str(page)

        team = visit("solver", server)
        team.go("problems/first")
        team.log_in("solver", PASSWORD)
        team.sees(".statement", "Output only")
        sent = write_files(folder / "sent", {"sample.out": "plain\n", "hidden.out": ANSWER})
        team.find(".solution")
        chooser = team.page.find_element("css selector", "input[type=file]")
        chooser.send_keys("\n".join(map(str, sent.iterdir())))
        team.sees(".uploads", "hidden.out")
        team.find("button", "Submit").click()
        team.sees(".receipt", "in Output files")
        assert client.judged(1)["verdict"] == "AC"

        program = client.submit("print(input().split()[0])\n", language="python3")
        assert client.judged(program)["verdict"] == "CE"
