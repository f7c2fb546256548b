"""HTTPS, the redirect to it, and a proxy in front. Each client connects to 127.0.0.1."""

import hashlib
import socket
import ssl
import subprocess
from urllib.parse import urlsplit

import pytest
from harness import write_files
from serving import PASSWORD, RIGHT, Client, Server, make_contest, refused_start

PRACTICE = "practice: true\n"
EVERYWHERE = "0.0.0.0"
CERTIFICATE, KEY = "https-certificate.pem", "https-key.pem"


def exchange(server, request):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), 30) as connection:
        connection.sendall(request.encode())
        return connection.makefile().read()


def put_certificate(club, days, names):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=club", "-days", days,
                    "-addext", f"subjectAltName={names}", "-keyout", club / KEY,
                    "-out", club / CERTIFICATE], check=True, capture_output=True)


def test_beyond_loopback_it_makes_a_certificate_and_keeps_it(judge, folder):
    club = make_contest(folder, PRACTICE)
    with Server(judge, club, host=EVERYWHERE) as server:
        assert server.url.startswith("https://")
        served = ssl.get_server_certificate(("127.0.0.1", urlsplit(server.url).port))
        fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(served)).digest().hex(":").upper()
        assert server.announced["fingerprint"] == fingerprint
        assert [(club / name).stat().st_mode & 0o777 for name in (CERTIFICATE, KEY)] == [0o600] * 2
        login = {"username": server.username, "password": server.password}
        assert "; Secure" in Client(server).ask("POST", "/ui/login", login).headers["Set-Cookie"]
        unencrypted = {"Origin": server.url.replace("https", "http")}
        assert Client(server).ask("POST", "/ui/login", login, unencrypted).status == 403
        server.stop()
        (club / KEY).chmod(0o644)
        server.start()
        assert server.announced["fingerprint"] == fingerprint and "again" not in server.stderr
        assert (club / KEY).stat().st_mode & 0o777 == 0o600


def test_submit_trusts_the_certificate_only_when_given_it(judge, folder):
    club = make_contest(folder, PRACTICE)
    write_files(folder, {"first.py": RIGHT,
                         ".netrc": f'machine 127.0.0.1 login ada password "{PASSWORD}"\n'})

    def submit(url, *flags):
        return judge("submit", "first.py", "--url", url, *flags, cwd=folder,
                     env={"HOME": str(folder)}, helper="judge-contest", timeout=60)

    with Server(judge, club, host=EVERYWHERE) as server:
        server.sign_up("ada")
        assert "--cacert" in submit(server.url).stderr
        assert f"redirects to {server.url}" in submit(urlsplit(server.url).netloc).stderr
        assert submit(server.url, "--cacert", club / CERTIFICATE).status == 0


def test_plain_http_on_the_same_port_is_only_redirected(judge, folder):
    with Server(judge, make_contest(folder), host=EVERYWHERE) as server, \
            socket.create_connection(("127.0.0.1", urlsplit(server.url).port)):  # a silent one
        for line, host, location in [
            ("GET /", "club.test:8080", "https://club.test:8080/"),
            ("GET /a%20b?c=%0d%0a", "[::1]:81", "https://[::1]:81/a%20b?c=%0d%0a"),
            ("POST /ui/login", "club.test", "https://club.test:80/ui/login"),
            ("GET @other.test", "club.test:1", "https://club.test:1/"),
        ]:
            reply = exchange(server, f"{line} HTTP/1.1\r\nHost: {host}\r\n\r\n")
            assert reply.startswith("HTTP/1.1 307") and f"Location: {location}\n" in reply
        for request in ["GET / HTTP/1.0\r\n\r\n", "GET / HTTP/1.1\r\nHost: a@b/c\r\n\r\n"]:
            reply = exchange(server, request)
            assert " 400 " in reply and "https://" in reply and "Location" not in reply
        assert Client(server).ask("GET", "/").status == 200


@pytest.mark.parametrize("days, damaged, reason", [
    ("1", None, "expired"), ("800", None, "it was not for"), ("800", KEY, "damaged")])
def test_a_certificate_that_will_not_do_is_made_again(judge, folder, days, damaged, reason):
    club = make_contest(folder)
    put_certificate(club, days, "DNS:earlier.test,IP:192.0.2.7")
    if damaged:
        (club / damaged).write_text("cut")
    with Server(judge, club, host=EVERYWHERE) as server:
        assert "was made again" in server.stderr and reason in server.stderr
        assert Client(server).ask("GET", "/").status == 200
    text = subprocess.check_output(["openssl", "x509", "-text", "-in", club / CERTIFICATE],
                                   text=True)
    assert "CA:FALSE" in text
    assert damaged or ("DNS:earlier.test" in text and "192.0.2.7" in text)


def test_flags_that_contradict_each_other_are_refused(judge, folder):
    club = make_contest(folder)
    for flags, message in [
        (["--plain-http", "--cert", "a", "--key", "b"], "uses no certificate"),
        (["--proxy", "127.0.0.2"], "goes with --plain-http"),
        (["--plain-http", "--proxy", "gateway"], 'not "gateway"'),
    ]:
        assert message in refused_start(judge, club, *flags)


def test_behind_a_proxy_the_cookie_and_the_origin_follow_the_public_address(judge, folder):
    club = make_contest(folder)
    with Server(judge, club, "--plain-http", host=EVERYWHERE) as server:
        assert server.url.startswith("http://") and not (club / CERTIFICATE).exists()

        def log_in(headers):
            login = {"username": server.username, "password": server.password}
            reply = Client(server).ask("POST", "/ui/login", login, headers)
            return reply.status, "; Secure" in reply.headers.get("Set-Cookie", "")

        assert log_in({}) == (200, False)
        assert log_in({"X-Forwarded-Proto": "https"}) == (200, True)
        origin = {"Origin": "https://club.test"}
        assert log_in({**origin, "Host": "club.test"}) == (200, True)
        assert log_in({**origin, "X-Forwarded-Host": "club.test"}) == (200, True)
        assert log_in({**origin, "X-Forwarded-Host": "other.test"}) == (403, False)


@pytest.mark.parametrize("flags, status_of_another", [(["--plain-http"], 200), ([], 429)])
def test_only_a_proxy_that_is_expected_names_the_client(judge, folder, flags, status_of_another):
    with Server(judge, make_contest(folder), *flags) as server:
        def log_in(forwarded, password):
            return Client(server).ask("POST", "/ui/login",
                                      {"username": server.username, "password": password},
                                      {"X-Forwarded-For": forwarded}).status

        assert any(log_in(f"198.51.100.{claimed}, 192.0.2.1", "wrong") == 429
                   for claimed in range(50))
        assert log_in("192.0.2.2", server.password) == status_of_another
