"""One person at a contest's pages, in a window of Chromium."""

import time

from serving import PASSWORD

FIND = """
const [selector, text] = arguments;
const scope = document.querySelector("dialog[open]") ?? document;
return [...scope.querySelectorAll(selector)].find((each) =>
    each.getClientRects().length && !each.disabled && (!text || each.innerText.trim() === text));
"""
READ = """
return [...document.querySelectorAll(arguments[0])].map((each) =>
    each.innerText.trim().replace(/\\s+/g, " "));
"""
SET_VALUE = """
arguments[0].value = arguments[1];
arguments[0].dispatchEvent(new Event("input"));
"""
SELECT_ALL = "\ue009a\ue000"  # WebDriver's Control, A, and release
PATIENCE_SECONDS = 30


def wait_for(look, is_right=bool):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_right(seen := look()):
        assert time.monotonic() < deadline, f"still {seen!r}"
        time.sleep(0.03)
    return seen


def complaints(browser, *expected):
    messages = [entry["message"] for entry in browser.get_log("browser")]
    return [text for text in messages if not any(part in text for part in expected)]


class Visitor:
    """Each has a name of their own for the loopback address, and so their own cookies."""

    in_front = None

    def __init__(self, browser, name, url):
        browser.switch_to.new_window("window")
        Visitor.in_front = self
        self.browser = browser
        self.window = browser.current_window_handle
        browser.get(url.replace("127.0.0.1", f"{name}.localhost"))

    @property
    def page(self):
        if Visitor.in_front is not self:
            Visitor.in_front = self
            self.browser.switch_to.window(self.window)
        return self.browser

    def find(self, selector, text=None):
        """Waits for an element that can be used: while a dialog is open, one of its own."""
        return wait_for(lambda: self.page.execute_script(FIND, selector, text))

    def texts(self, selector):
        return self.page.execute_script(READ, selector)

    def sees(self, selector, *expected):
        """Waits until there is one such element for each text, and holds it."""
        wait_for(lambda: self.texts(selector), lambda seen: len(seen) == len(expected) and all(
            part in text for part, text in zip(expected, seen)))

    def go(self, address):
        self.page.execute_script("location.hash = arguments[0]", f"#/{address}")

    def click(self, selector, text=None):
        """WebDriver alone would leave it under the bar that stays at the top."""
        element = self.find(selector, text)
        self.page.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def press(self, text):
        self.click("button", text)

    def fill(self, **fields):
        for name, text in fields.items():
            self.find(f"[name={name}]").send_keys(SELECT_ALL, text)

    def follow(self, *links):
        for text in links:
            self.click("a", text)

    def choose_files(self, selector, *paths):
        self.find(selector).send_keys("\n".join(map(str, paths)))

    def set_time(self, name, time):
        """The keys for a date's field differ by locale."""
        self.page.execute_script(SET_VALUE, self.find(f"[name={name}]"), time)

    def type(self, *keys):
        """Into whatever has the focus."""
        self.page.switch_to.active_element.send_keys(*keys)

    def choose(self, selector, value):
        self.find(selector)
        self.page.find_element("css selector", f"{selector} [value='{value}']").click()

    def confirm(self, label, **fields):
        self.press(label)
        button = self.find("dialog button.primary")
        self.fill(**fields)
        button.click()
        self.sees("dialog")

    def log_in(self, username, password):
        self.fill(username=username, password=password + "\n")
        self.find("button", "Log out")

    def sign_up(self, username, name):
        self.press("Make an account")
        self.fill(name=name)
        self.log_in(username, PASSWORD)

    def write(self, language, code):
        self.choose(".solution select", language)
        self.page.execute_script("arguments[0].CodeMirror.setValue(arguments[1])",
                                 self.find(".CodeMirror"), code)
