"""Fixtures for tests in Chromium. For the explorer's `page`, a module adds its own `server`."""

import pytest
from exploring import CHROMIUM, chromium
from playwright.sync_api import expect

HOSTILE = "<img/src=x/onerror=window.broken=1>{{7*7}}{a|b}`${7*7}`</script>"

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def context(browser, server):
    return browser.new_context(base_url=server.url, viewport={"width": 1400, "height": 900})


@pytest.fixture
def page(context, server):
    """Whatever a test does, the page asks no other host, has no error and runs no user's text."""
    page, asked, errors = context.new_page(), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws:", "http:")))
    page.on("pageerror", errors.append)
    page.on("console", lambda x: x.type == "error" and errors.append(x.text))
    yield page
    assert not page.evaluate("window.broken || document.querySelector('main img')")
    page.close()
    assert [url for url in asked if not url.startswith((f"{server.url}/", "data:", "blob:"))] == []
    assert [error for error in errors if "status of 401" not in str(error)] == []


def downloaded(page, label, within="main"):
    """The file's name and bytes."""
    page.locator(within).get_by_role("button", name="Download").first.click()
    with page.expect_download() as download:
        page.locator(".q-menu").get_by_text(label).click()
    expect(page.locator(".q-menu")).to_have_count(0)
    return download.value.suggested_filename, download.value.path().read_bytes()


def point_at(page, *names):
    """Where the graph has a node, or the middle between two."""
    for name in names:
        expect(page.locator(".chart text").get_by_text(name, exact=True)).to_be_visible()
    points = page.locator(".chart").evaluate(
        """(element, names) => {
            const { chart } = getElement(element), box = element.getBoundingClientRect();
            return names
                .map((name) => chart.getOption().series[0].data.find((node) => node.text == name))
                .map((node) => chart.convertToPixel({ seriesIndex: 0 }, [node.x, node.y]))
                .map(([x, y]) => [box.x + x, box.y + y]);
        }""",
        names,
    )
    return [sum(axis) / len(axis) for axis in zip(*points, strict=True)]
