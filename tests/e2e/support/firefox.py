"""Firefox, with as much of Selenium's interface as browsing.Visitor needs.

Debian has no geckodriver, so this speaks Marionette, the protocol that geckodriver itself uses.
Each message is its length, a colon, and JSON.
"""

import json
import os
import socket
import subprocess
from contextlib import contextmanager

from browsing import wait_for

ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf"  # as the WebDriver standard has it
ENTER = "\ue007"

# It asks nothing of the internet. --offline, which leaves loopback open, makes sure of that.
PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    "marionette.port": 0,  # any that is free
}


class Element:
    def __init__(self, firefox, reference):
        self.firefox, self.reference = firefox, reference

    def click(self):
        self.firefox.send("WebDriver:ElementClick", id=self.reference)

    def send_keys(self, *texts):
        """Each text goes by itself, since only the end of one lets go of Control."""
        for text in texts:
            self.firefox.send("WebDriver:ElementSendKeys", id=self.reference,
                              text=text.replace("\n", ENTER))


class Firefox:
    def __init__(self, stream, log):
        self.stream, self.log = stream, log
        self.switch_to = self
        self.receive()  # its greeting
        self.send("WebDriver:NewSession")

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        assert length, f"Firefox has ended: {self.log.read_text()}"
        return json.loads(self.stream.read(int(length)), object_hook=lambda value: (
            Element(self, value[ELEMENT_KEY]) if ELEMENT_KEY in value else value))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters],
                             default=lambda element: {ELEMENT_KEY: element.reference}).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, f"{command}: {error['message']}"
        return result

    def new_window(self, kind):
        self.window(self.send("WebDriver:NewWindow", type=kind)["handle"])

    def window(self, handle):
        self.send("WebDriver:SwitchToWindow", handle=handle)

    @property
    def current_window_handle(self):
        return self.send("WebDriver:GetWindowHandle")["value"]

    def get(self, url):
        self.send("WebDriver:Navigate", url=url)

    def execute_script(self, script, *arguments):
        return self.send("WebDriver:ExecuteScript", script=script, args=arguments)["value"]

    def find_element(self, using, value):
        return self.send("WebDriver:FindElement", using=using, value=value)["value"]

    def page_errors(self):
        """What the pages' scripts have thrown, and not Firefox's own."""
        return [line for line in self.log.read_text().splitlines()
                if line.startswith("JavaScript error: http")]


@contextmanager
def run_firefox(program, home):
    profile, log = home / "profile", home / "log"
    profile.mkdir(parents=True)
    (profile / "user.js").write_text("".join(
        f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
    command = [program, "--headless", "--offline", "--marionette", "--no-remote",
               "--profile", profile]
    # Without the second, a released Firefox ignores services.settings.server.
    environment = {**os.environ, "HOME": str(home), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with log.open("w") as output, subprocess.Popen(
            command, env=environment, stdout=output, stderr=output) as process:
        def read_port():
            assert process.poll() is None, log.read_text()
            path = profile / "MarionetteActivePort"
            return path.exists() and path.read_text()

        try:
            with socket.create_connection(("127.0.0.1", int(wait_for(read_port))), 60) as link, \
                    link.makefile("rwb") as stream:
                yield Firefox(stream, log)
        finally:
            process.kill()
