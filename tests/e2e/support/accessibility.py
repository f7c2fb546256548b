"""Whether a page can be used with a screen reader, and on a phone."""

from harness import REPOSITORY

AXE = REPOSITORY / "build/axe/node_modules/axe-core/axe.min.js"
PHONE = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}

# A colour that is still changing has less contrast than it will have.
FIND_VIOLATIONS = """
document.getAnimations().forEach((each) => each.cancel());
return axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)));
"""
MEASURE_OVERFLOW = """
return Math.max(...[document.documentElement, ...document.querySelectorAll("dialog[open]")]
    .map((each) => each.scrollWidth - each.clientWidth));
"""


def check_page(visitor):
    """The page as it is now, so wait for its content first."""
    page = visitor.page
    if not page.execute_script("return 'axe' in window"):
        page.execute_script(AXE.read_text())
    violations = page.execute_script(FIND_VIOLATIONS)
    assert not violations, "\n".join([page.current_url, *violations])
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
    assert page.execute_script("return innerWidth") == PHONE["width"]
    assert page.execute_script(MEASURE_OVERFLOW) == 0, f"{page.current_url} scrolls sideways"
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
