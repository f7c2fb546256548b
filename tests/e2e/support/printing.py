"""A page as Chromium prints it on A4 with its default options, which leave out backgrounds."""

import base64
import subprocess

import numpy

A4_INCHES = {"paperWidth": 8.27, "paperHeight": 11.69}


class Printout:
    def __init__(self, browser):
        self.pdf = base64.b64decode(browser.execute_cdp_cmd("Page.printToPDF", A4_INCHES)["data"])
        text = self.convert("pdftotext", "-layout", "-", "-").decode()
        self.sheets = text.split("\f")[:-1]

    def convert(self, *command):
        return subprocess.run(command, input=self.pdf, capture_output=True, check=True).stdout

    def count_dots(self, sheet, colour):
        """How many dots of the sheet (from 0) are within a shade of the (red, green, blue)."""
        number = str(sheet + 1)
        image = self.convert("pdftoppm", "-r", "72", "-f", number, "-l", number, "-")
        dots = numpy.frombuffer(image.split(b"\n", 3)[3], numpy.uint8).reshape(-1, 3)
        return int((abs(dots.astype(int) - colour).max(axis=1) <= 3).sum())
