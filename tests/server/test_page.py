import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.executable import require_tool
from tests.helpers import current
from tests.server.running import Server

pytestmark = pytest.mark.backends("sqlite")
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    require_tool("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, executable, memory):
    """Signed in by the printed link. It must load nothing from elsewhere and raise no error."""
    list(memory.add_many((f"Note {n}" for n in range(60)), scope="notes", resolve=False))
    for text in ("User works at Google", "User works at OpenAI"):
        memory.add(text, tags=["work"])
    for name in ("Ana", "Bo"):
        memory.add(f"{name} banks with Monzo")
        memory.add(f"{name} banks with Triodos")
    with Server(executable, memory.settings.db, keys=None) as server, browser.new_page() as page:
        requested, errors = [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.link)
        expect(page.locator("#list li")).to_have_count(50)
        assert page.url == f"{server.url}/"
        yield page
        assert all(url.startswith(server.url) for url in requested) and not errors


def test_searching_filtering_and_paging(page):
    rows = page.locator("#list .text")
    page.get_by_text("Show more").click()
    expect(rows).to_have_count(65)
    page.select_option("#tag", "work")
    expect(rows).to_have_text(["User works at OpenAI"])
    page.select_option("#tag", "")
    page.select_option("#scope", "global")
    expect(rows).to_have_count(5)
    page.keyboard.press("Escape")
    page.keyboard.type("/Ana")
    expect(rows).to_have_text(["Ana banks with Triodos", "Ana banks with Monzo"])
    expect(page.locator("#list .doubt")).to_have_count(1)


def test_the_timeline_and_every_change(page, memory):
    timeline, message = page.locator("#detail li .text"), page.locator("#message")
    page.get_by_text("User works at OpenAI").click()
    expect(timeline).to_have_text(["User works at OpenAI", "User works at Google"])
    expect(page.locator("#detail")).to_contain_text("Replaced by")
    page.fill("textarea", "User works at Acme")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(timeline).to_have_count(3)
    page.get_by_role("button", name="Forget").click()
    expect(page.get_by_role("button", name="Restore")).to_have_count(3)
    page.get_by_role("button", name="Restore").last.click()
    expect(message).to_have_text("Restored.")
    assert current(memory, tags=["work"]) == ["User works at Google"]


def test_disputes_are_settled_from_the_keyboard(page, memory):
    page.keyboard.press("2")
    for name, key in (("Bo", "r"), ("Ana", "b")):
        expect(page.locator(".pair .text").first).to_have_text(f"{name} banks with Monzo")
        page.keyboard.press(key)
    expect(page.locator("#disputes")).to_have_text("No disputes.")
    assert [hit.text for hit in memory.search("Monzo")] == ["Ana banks with Monzo"]


def test_stored_text_is_text_and_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    text = "<img src=x onerror=alert(1)> " + "w" * 200
    page.get_by_label("New fact").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#list .text").first).to_have_text(text)
    page.keyboard.press("Escape")
    page.keyboard.press("3")
    expect(page.locator("pre")).to_contain_text("onerror")
    assert page.locator("img").count() == 0
    for tab in "123":
        page.keyboard.press(tab)
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 360


def test_a_wrong_key_asks_for_another(page):
    page.goto(f"{page.url}#key=wrong")
    expect(page.locator("#sign-in")).to_be_visible()
