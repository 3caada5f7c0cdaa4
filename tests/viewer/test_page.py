"""What holds for the page as a whole."""

from playwright.sync_api import expect

from tests.viewer.pages import camera, control, enter, picture

MARKUP = '</script><img src=x onerror="alert(1)">&é'

NO_WEBGL = """
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
    };
"""

MISFITS = """() => [...document.querySelectorAll("button, input, select, td, dd")]
    .filter((element) => element.checkVisibility())
    .filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        const name = element.ariaLabel || element.labels?.[0]?.textContent || element.textContent;
        const isUsable = element.matches("td, dd") || (name.trim() && element.tabIndex >= 0);
        return left < 0 || right > innerWidth || !isUsable;
    })
    .map((element) => element.outerHTML)"""


def test_names_that_hold_markup_stay_text(view):
    floor = {"box": [0, 0, 20, 10]}
    crowd = {"name": MARKUP, "at": [[1, 1]], "plan": [{"go": MARKUP}]}
    page = view({"name": MARKUP, "places": {MARKUP: floor}, "crowds": [crowd]})
    enter(page, "Inspect", "1")
    page.evaluate("amble.camera({distance: 20}).then(() => amble.locate(1))")
    for part in ["h1", "#legend", "#labels", "#traits", "#plan"]:
        expect(page.locator(part)).to_contain_text(MARKUP)
    assert page.title().startswith(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_without_webgl_the_page_says_so(view, examples):
    page = view(examples / "circle.yaml", script=NO_WEBGL, ready=False)
    expect(page.get_by_text("This page needs WebGL 2")).to_be_visible()


def test_draw_calls_do_not_grow_with_the_agents(view):
    page = view({"crowds": [{"count": 3, "in": {"box": [0, 0, 20, 10]}}]})
    page.evaluate("amble.camera({distance: 200})")
    few = picture(page)
    page.evaluate("amble.reset({agents: 500})")
    many = picture(page)
    assert (sum(few["people"]), sum(many["people"])) == (3, 500)
    assert many["calls"] == few["calls"]


def test_the_lesson_stays_close_when_its_panel_takes_room(view, examples):
    page = view(examples / "circle.yaml")
    home = camera(page)
    control(page, "Lesson").check()
    expect(page.locator("#inspector")).to_be_visible()
    page.screenshot()  # for which the page is laid out again
    assert camera(page)["distance"] < 0.8 * home["distance"]


def test_controls_have_labels_take_the_focus_and_fit_a_phone(view, examples):
    page = view(examples / "crosswalk.yaml", viewport={"width": 360, "height": 640})
    for name, panel in [("Lesson", "#inspector"), ("Race", "#board")]:
        control(page, name).check()
        expect(page.locator(panel)).to_be_visible()
        assert page.evaluate(MISFITS) == []

    page.get_by_role("button", name="Controls").press("Enter")
    expect(control(page, "Seed")).to_be_visible()
    assert page.evaluate(MISFITS) == []
