"""What every member does on a site: in Firefox, over the server's own TLS, and behind nginx."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from browsing import Visitor
from firefox import run_firefox
from harness import REPOSITORY, write_files
from serving import RIGHT, Server

SITE = {
    "site.yaml": "name: Club\n",
    "contests/one/contest.yaml": "name: Week one\nduration: 1:00:00\n",
    "contests/one/problems.yaml": "- first\n",
    "problems/first/problem.md": "Print the first of $n \\le 9$ words.\n",
    "problems/first/sample.in": "plain 1\n",
    "problems/first/sample.ans": "plain\n",
}
NGINX_CONFIG = """
daemon off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {{
        listen {address} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


def find_program(name, package):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not path:
        pytest.skip(f"needs {package}: run .ci/packages install main-path")
    return path


@contextmanager
def run_nginx(program, home, server):
    """Its https address. The `location` is the one in the manual."""
    manual = (REPOSITORY / "docs/network.md").read_text()
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    location, count = re.subn(r"http://127\.0\.0\.1:8080", server.url, location)
    assert count == 1
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        write_files(home, {"nginx.conf": NGINX_CONFIG.format(address=address, location=location)})
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=club",
                        "-keyout", "key.pem", "-out", "certificate.pem"],
                       cwd=home, check=True, capture_output=True)
        # nginx takes over the sockets that NGINX lists, so nothing else can get the port first.
        listener.setblocking(False)
        process = subprocess.Popen([program, "-p", home, "-c", "nginx.conf", "-e", "stderr"],
                                   env={**os.environ, "NGINX": f"{listener.fileno()};"},
                                   pass_fds=[listener.fileno()])
    with process:
        try:
            yield f"https://{address}"
        finally:
            process.terminate()


def visit_past_warning(browser, name, url):
    """No authority has signed either certificate."""
    visitor = Visitor(browser, name, "about:blank")
    browser.execute_cdp_cmd("Security.setIgnoreCertificateErrors", {"ignore": True})
    browser.get(url.replace("127.0.0.1", f"{name}.localhost"))
    visitor.find(".login")
    assert visitor.page.current_url.startswith("https://")
    return visitor


@pytest.fixture
def site(folder):
    return write_files(folder / "club", SITE)


@pytest.fixture
def in_firefox(judge, folder, site):
    program = find_program("firefox-esr", "firefox-esr")
    with Server(judge, site) as server, run_firefox(program, folder / "firefox") as firefox:
        yield server, lambda name: Visitor(firefox, name, server.url)
        assert firefox.page_errors() == []


@pytest.fixture
def over_tls(judge, site, browser, visit):
    """People type the bare address, and are led to https."""
    with Server(judge, site, host="0.0.0.0") as server:
        url = f"http://{urlsplit(server.url).netloc}"
        yield server, lambda name: visit_past_warning(browser, f"tls-{name}", url)


@pytest.fixture
def behind_nginx(judge, folder, site, browser, visit):
    program = find_program("nginx", "nginx-light")
    with Server(judge, site, "--plain-http") as server, \
            run_nginx(program, folder / "nginx", server) as url:
        yield server, lambda name: visit_past_warning(browser, f"nginx-{name}", url)


@pytest.mark.parametrize("setting", ["in_firefox", "over_tls", "behind_nginx"])
def test_a_member_solves_a_problem_and_has_a_question_answered(request, setting):
    """Nobody reloads a page, so each piece of news must come through the stream of events."""
    server, open_window = request.getfixturevalue(setting)
    host, member = open_window("host"), open_window("member")
    host.log_in(server.username, server.password)
    member.sign_up("ada", "Ada")
    for visitor in [host, member]:
        visitor.find(".contests a").click()
    member.sees(".waiting", "Waiting for the host")
    host.find("nav a", "Control").click()
    host.confirm("Start")
    host.go("scoreboard")
    host.sees(".scoreboard .empty", "No teams")

    member.find(".problems a").click()
    member.sees(".statement-text", "Print the first of")
    member.find(".statement-text .katex")
    member.write("python3", "")
    member.find(".CodeMirror").click()
    member.page.execute_script("return document.activeElement").send_keys(RIGHT)
    member.press("Submit")
    member.sees(".submissions .pill", "accepted")
    host.sees("tbody .team", "Ada")
    host.sees("tbody .cell.first", "1 try")
    member.go("scoreboard")
    member.sees(".mine .cell.first", "1 try")

    member.go("clarifications")
    member.fill(text="May n be 0?")
    member.press("Ask")
    host.sees(".badge", "1")
    host.go("clarifications")
    host.confirm("Answer", text="No.")
    member.sees(".message p", "May n be 0?", "No.")
