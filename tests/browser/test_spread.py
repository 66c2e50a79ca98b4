import json

from playwright.sync_api import expect

from tests.browser.driving import button, enter, settle

WEIGHTED = "/data#v=1&view=judge&data=imbalanced&balance=true"
F1 = "#spread-scores tr.yes-no[data-score=f1] td"


def test_the_spread_belongs_to_the_state_and_the_shift_can_be_taken_out(visit):
    page = visit(WEIGHTED)
    cell = page.locator(F1).first
    expect(cell).to_contain_text("±")

    held = []
    page.route("**/validate", lambda route: held.append(route))
    with page.expect_request("**/validate"):
        enter(page, "Threshold", "0.8")
    expect(cell).to_have_text("…")
    expect(page.locator("#spread-progress")).to_be_visible()
    request = held[0].request
    whole = page.request.post(request.url, data=request.post_data_json | {"done": None}).json()
    page.unroute("**/validate")
    expect(cell).to_have_text(f"{whole['mean']['f1']:.3f} ± {whole['deviation']['f1']:.3f}")

    expect(page.locator(".shift:visible")).to_contain_text("80.0% here means about")
    page.get_by_text("3. Take away").click()
    settle(page)
    with page.expect_download() as saving:
        button(page, "Save it without the shift").click()
    model = json.loads(saving.value.path().read_text())
    expect(page.locator("p.shift:visible").first).to_contain_text(f"{model['threshold']:.4g}")
