import csv
import io
import json
import shlex
import subprocess
import sys

import httpx2
import numpy as np
import pytest
from playwright.sync_api import expect

from logitlab_app.operations.data.model_file import EXAMPLE
from tests.browser.driving import button, copied_link, drag, enter, field, linked, pixels, slot

NAMES = ["<b>x</b>", "=1+1", 'a"b', "it's"]


def awkward_table():
    random = np.random.default_rng(0)
    rows = []
    for x, u, noise in random.normal(size=(120, 3)).round(3).tolist():
        kind = str(random.choice(["<i>a</i>", "@b", "?"]))
        rows.append([x, u if u < 1.2 else "NA", kind, "<u>on</u>" if x + noise > 0.4 else "=off"])
    text = io.StringIO()
    csv.writer(text).writerows([NAMES, *rows])
    return text.getvalue(), rows


def pick(page, selector, name, text):
    page.set_input_files(
        selector, {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def downloaded(page, act):
    with page.expect_download() as waiting:
        act()
    return waiting.value.path()


def test_from_upload_to_export(visit, server, tmp_path):
    text, rows = awkward_table()
    page = visit("/data")
    pick(page, "#file", "<s>odd.csv", text)
    expect(page.locator("#table-name")).to_have_text("<s>odd.csv")
    expect(page.locator("#columns tbody th")).to_have_text(NAMES)
    button(page, "Fit and judge").click()
    expect(page.locator("[data-control=histogram] .legendtext")).to_have_text(["=off", "<u>on</u>"])
    expect(page.locator("#odds")).to_contain_text("<i>a</i>")
    assert page.locator("main :is(i, s, u), #odds b, #worst b, #columns b").count() == 0
    field(page, "Threshold").fill("0.3")
    page.keyboard.press("Enter")

    page.get_by_label("3. Take away").check()
    expect(slot(page, "modelSummary")).to_contain_text("Threshold: 0.3")
    model = json.loads(downloaded(page, button(page, "Save the model").click).read_bytes())
    body = {"model": model, "rows": [row[:3] for row in rows]}
    expected = httpx2.post(f"{server.url}/api/v1/predict", json=body).json()["probabilities"]

    script = downloaded(page, button(page, "Save the script").click)
    (tmp_path / "rows.csv").write_text(text, encoding="utf-8", newline="")
    printed = subprocess.check_output([sys.executable, "-I", script, tmp_path / "rows.csv"])
    assert list(map(float, printed.split()[::2])) == pytest.approx(expected, rel=1e-12)

    saved = downloaded(page, lambda: pick(page, "#new-rows", "new.csv", text)).read_bytes()
    assert saved.startswith("\ufeff<b>x</b>,'=1+1,".encode())
    predicted = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    assert [float(row["probability"]) for row in predicted] == expected
    assert [row["prediction"] for row in predicted] == [
        "<u>on</u>" if probability >= 0.3 else "'=off" for probability in expected
    ]

    _, url, *_, sent = shlex.split(page.locator("#curl").inner_text())
    assert httpx2.post(url, json=json.loads(sent)).json()["model"] == model

    other = visit("/data#v=1&view=export")
    pick(other, "#model-file", "model.json", json.dumps(model))
    expect(slot(other, "modelSummary")).to_contain_text("it's = <u>on</u>")
    _, url, *_, sent = shlex.split(other.locator("#curl").inner_text())
    assert (url.rpartition("/")[2], json.loads(sent)["model"]) == ("predict", model)


def test_data_goes_to_train_and_the_model_comes_back(visit):
    page = visit("/data")
    pick(page, "#file", "odd.csv", awkward_table()[0])
    page.get_by_role("checkbox", name='a"b').uncheck()
    button(page, "Watch it learn").click()
    expect(page.locator("#data-note")).to_contain_text("uploaded file odd.csv")
    expect(page.locator("#plane .xtitle")).to_contain_text("<b>x</b>")
    expect(page.locator("#weights .name")).to_have_text([*(f"w({n})" for n in NAMES[:2]), "bias"])
    field(page, "Timeline").fill("600")
    page.keyboard.press("Enter")
    accuracy = page.locator("#scores-cross_entropy [data-slot=accuracy]")
    expect(page.locator("#story")).not_to_contain_text("Press Play")
    on_test = accuracy.inner_text().split(" / ")[1]
    button(page, "Judge this model").click()
    expect(page.locator("#origin")).to_contain_text("came from the Train page")
    expect(slot(page, "accuracy")).to_have_text(on_test)
    for moves_the_split in ("seed", "test", "label", "positive"):
        expect(page.locator(f"[data-key={moves_the_split}]:enabled")).to_have_count(0)
    copied_link(page)
    expect(page.locator("#notices")).to_contain_text("opens only on this computer")


def test_separable_classes_get_a_penalty_unless_the_link_is_older(visit):
    page = visit("/data?example=iris#v=3&view=judge")
    expect(page.locator("#fit-notes")).to_contain_text("penalty")
    assert float(field(page, "L2 penalty").input_value()) > 0
    assert "l2" not in copied_link(page)
    page = visit("/data#v=2&view=judge&data=iris")
    expect(page.locator("#origin")).to_contain_text("Training rows: 80.")
    assert linked(page, "l2") == 0
    page.select_option("#penalty-select", "best")
    expect(field(page, "L2 penalty")).not_to_have_value("0")


def test_scores_are_judged_only_once_every_column_has_its_class(visit):
    page = visit("/data")
    rows = ["low,.8,.1,.1,low", "medium,.1,.8,.1,medium", "high,.1,.1,.8,high", "low,.2,.1,.7,high"]
    pick(page, "#file", "out.csv", "\n".join(["y_true,p_low,p_med,p_high,y_hat", *rows]))
    expect(page.get_by_label("Class that p_high scores")).to_have_value("high")
    expect(page.get_by_label("Class that p_med scores")).to_have_value("")
    expect(button(page, "Judge these scores")).to_be_disabled()
    page.goto(copied_link(page) + "&view=judge")
    button(page, "Change it under Data").click()
    expect(page.get_by_label("Class that p_med scores")).to_be_focused()
    page.get_by_label("Class that p_med scores").select_option("medium")
    button(page, "Judge these scores").click()
    expect(slot(page, "accuracy")).to_have_text("75.0%")
    expect(page.locator("#origin")).to_contain_text("y_true")


def survey():
    """Sites 1, 2 and 3 have 10, 30 and 10 yes in 40 rows, whatever the age."""
    rows = [
        f"{site},{999 if at < 4 else 20 + at // 4},{int(at % 4 < yes)}"
        for site, yes in ((1, 1), (2, 3), (3, 1))
        for at in range(40)
    ]
    return "\n".join(["site,age,label", *rows])


def test_a_coded_survey_gets_its_odds_ratios_and_keeps_its_choices_on_train(visit):
    page = visit("/data")
    pick(page, "#file", "survey.csv", survey())
    expect(page.locator("#table-name")).to_have_text("survey.csv")
    button(page, "Fit and judge").click()
    page.locator("#fit-notes li", has_text="“age”").get_by_role("button").click()
    expect(field(page, "Values that mean missing in age")).to_be_focused()
    enter(page, "Values that mean missing in age", "999, -1")
    expect(page.locator("[data-column=age] .gaps")).to_have_text("12")
    button(page, "Fit and judge").click()
    page.locator("#odds-notes li", has_text="“site”").get_by_role("button").click()
    expect(page.get_by_label("Kind of site")).to_be_focused()
    page.get_by_label("Kind of site").select_option("category")
    button(page, "Watch it learn").click()
    page.wait_for_url(lambda url: "/data" not in url)
    expect(page.locator("#across-select")).to_contain_text("site")
    page.goto(page.locator("#to-data").evaluate("(link) => link.href"))
    assert linked(page, "missing") == [["age", ["999", "-1"]]]
    button(page, "Fit and judge").click()
    ratios = page.locator("#odds tr:has(.level) td:nth-child(2)")
    expect(ratios).to_have_count(2)
    assert list(map(float, ratios.all_inner_texts())) == pytest.approx([9, 1])
    expect(page.locator(".way")).to_have_count(0)


def test_a_refused_kind_can_be_taken_back_beside_its_column(visit):
    page = visit("/data")
    page.get_by_label("Kind of island").select_option("number")
    expect(page.locator("#table-notes .problem")).to_contain_text("island")
    page.get_by_label("Kind of island").select_option("")
    expect(button(page, "Fit and judge")).to_be_enabled()


def test_a_refused_kind_brings_back_no_settled_warning(visit):
    page = visit("/data")
    pick(page, "#file", "survey.csv", survey())
    warning = page.locator("#table-notes .warning", has_text="“age”")
    expect(warning).to_be_visible()
    enter(page, "Values that mean missing in age", "999, -1")
    expect(warning).to_have_count(0)
    page.goto(copied_link(page) + '&kinds=[["absent","number"]]')
    expect(page.locator("#table-notes .problem")).to_contain_text("absent")
    expect(warning).to_have_count(0)


def test_a_phone_keeps_the_headings_and_the_intervals_in_view(visit):
    page = visit("/data", viewport={"width": 390, "height": 500})
    page.locator("[data-column=sex]").scroll_into_view_if_needed()
    expect(page.locator("#columns thead")).to_be_in_viewport(ratio=0.9)
    button(page, "Fit and judge").click()
    page.locator("#meaning").scroll_into_view_if_needed()
    expect(page.locator("#odds")).to_contain_text("0.99208 – 0.99632")
    assert page.locator("#meaning .scrolls").evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_the_figures_share_one_fit_however_late_they_come_into_view(visit):
    page = visit("/data#v=3&view=judge", fresh=True, viewport={"width": 390, "height": 500})
    for name in ("histogram", "roc", "precision-recall", "calibration"):
        pixels(page, name, 0, 0)
    asked = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert sum(name.endswith("/v1/train") for name in asked) == 1


def test_a_figure_alone_says_that_its_data_is_missing(visit, server_without_pulsars):
    page = visit(f"{server_without_pulsars.url}/data", expects_refusals=True)
    page.evaluate("""async () => {
      const main = document.querySelector("script[src$='main.js']").src;
      const figure = await import(new URL("../../figures/threshold.js", main));
      const { standAlone } = await import(new URL("../../shared/ui/figure.js", main));
      document.body.prepend(standAlone(figure, { state: { data: "pulsar" } }).element);
      scrollTo(0, 0);
    }""")
    expect(page.locator(".alone [role=status]:visible")).to_contain_text("pulsar")
    expect(page.locator(".alone [data-control]:visible")).to_have_count(0)


def test_the_first_screen_shows_distributions_and_takes_anyones_scores(visit):
    page = visit("/data")
    expect(page.get_by_role("img", name="male: median 4300; female: median 3650")).to_be_visible()
    expect(page.get_by_role("img", name="male: median 46.8")).to_have_text("≤ 34≥ 55.8")
    pick(page, "#file", "out.csv", ",y_true,y_prob\n0,yes,0.9\n1,no,0.2\n2,yes,0.4\n3,no,0\n")
    expect(page.locator("#scores-select")).to_have_value("probabilities")
    page.get_by_role("button", name="Judge these scores").click()
    expect(slot(page, "accuracy")).to_have_text("75.0%")
    expect(page.locator("#fitting")).to_be_hidden()
    page.locator("[data-key=bestF1]").check()
    expect(slot(page, "accuracy")).to_have_text("100.0%")
    page.goto(page.url.partition("#")[0].partition("?")[0])
    button(page, "out.csv").click()
    expect(page.locator("#scores-select")).to_have_value("probabilities")


def test_the_threshold_moves_every_view(visit):
    page = visit("/data#v=1&view=judge")
    expect(slot(page, "baseline")).to_have_text("90.0%")
    expect(slot(page, "false_positives")).not_to_have_text("…")
    alarms = int(slot(page, "false_positives").inner_text())
    drag(page, "histogram", (0, 0.2), (-3, 0.2))
    assert float(field(page, "Threshold").input_value()) == pytest.approx(0.047, abs=0.003)
    expect(slot(page, "false_positives")).not_to_have_text(str(alarms))
    assert int(slot(page, "false_positives").inner_text()) > alarms
    drag(page, "roc", (1, 1), (1, 1))
    expect(slot(page, "true_negatives")).to_have_text("0")


def test_an_ambiguous_paste_asks_and_an_upload_can_be_deleted(visit):
    page = visit("/data", expects_refusals=True)
    page.get_by_text("Type or paste cells").click()
    cells = "price\tsold\n1,250\tyes\n3,500\tno\n"
    field(page, "Cells").fill(cells)
    button(page, "Read these cells").click()
    expect(page.locator("#upload-problem")).to_contain_text("Row 2 of column “price”")
    expect(field(page, "Cells")).to_have_value(cells)
    page.get_by_role("combobox", name="Decimal mark").select_option("comma")
    expect(page.locator("#columns")).to_contain_text("1.25")
    link = copied_link(page)
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete Pasted cells · decimal=comma").click()
    expect(page.locator("#table-name")).to_have_text("Penguins")
    expect(visit(link, expects_refusals=True).locator("#data-problem")).to_contain_text("deleted")


def test_a_saved_model_is_judged_on_every_row_of_a_new_file(visit, call):
    model = call("train", dataset={"id": "blobs"}, optimizer="newton", l2=0.1)["model"]
    page = visit("/data#v=1&view=judge")
    pick(page, "#model-file", "model.json", json.dumps(model))
    expect(page.locator("#origin")).to_contain_text("came from the Train page")
    pick(page, "#file", "new.csv", "x2,x1,y\n" + "2.5,2.5,1\n-2.5,-2.5,0\n" * 10)
    expect(page.locator("#table-name")).to_have_text("new.csv")
    page.get_by_label("Yes means").select_option("0")
    button(page, "Judge this model").click()
    expect(slot(page, "false_negatives")).to_have_text("10")
    expect(slot(page, "yesName")).to_have_text("0")
    expect(page.locator("#report-notes")).to_contain_text("probability that “y” is “1”")


RUSSIAN = "возраст,город,рост,y\n21,Москва,170,1\n35,Омск,165,0\n40,Омск,180,1\n".encode("cp1251")


def drop(page, selector, name, content):
    files = page.evaluate_handle(
        """([name, bytes]) => {
          const files = new DataTransfer();
          files.items.add(new File([new Uint8Array(bytes)], name));
          return files;
        }""",
        [name, list(content)],
    )
    page.dispatch_event(selector, "drop", {"dataTransfer": files})


def test_reading_a_file_again_keeps_the_choices_and_the_first_upload(visit):
    page = visit("/data#v=2&threshold=0.3")
    encoding = page.get_by_role("combobox", name="Encoding")
    ticks = page.locator("#columns label:has(:checked)")
    drop(page, "#drop", "ru.csv", RUSSIAN)
    expect(page.locator("#table-notes")).to_contain_text("It was read as cp1252")
    page.locator("#columns [type=checkbox]").nth(1).uncheck()
    first = copied_link(page)
    encoding.select_option("cp1251")
    expect(ticks).to_have_text(["возраст", "рост"])
    button(page, "Undo").click()
    expect(encoding).to_have_value("")
    assert copied_link(page) == first
    encoding.select_option("cp1251")
    expect(ticks).to_have_text(["возраст", "рост"])
    expect(page.locator("#recent-list li")).to_have_count(2)

    pick(page, "#file", "next.csv", "나이,y\n1,0\n2,1\n")
    expect(ticks).to_have_text(["나이"])
    expect(encoding).to_have_value("")
    page.locator("#recent-list button", has_text="cp1251").click()
    expect(ticks).to_have_text(["возраст", "рост"])
    assert linked(page, "threshold") == 0.3
    expect(visit(first).locator("#table-name")).to_have_text("ru.csv")


def test_a_model_opens_with_no_data_and_predicts_a_dropped_file(visit):
    model = EXAMPLE | {"columns": [{"name": "возраст", "fill": 0}, {"name": "рост", "fill": 0}]}
    page = visit("/data", expects_refusals=True)
    with page.expect_file_chooser() as choosing:
        page.get_by_label("Open a model file").click()
    choosing.value.set_files(
        {"name": "m.json", "mimeType": "text/plain", "buffer": json.dumps(model).encode()}
    )
    expect(slot(page, "probabilityOf")).to_contain_text("that of y = 1")
    drop(page, "#predictions", "ru.csv", RUSSIAN)
    expect(page.locator("#predict-problem")).to_contain_text("возраст")
    encoding = page.get_by_role("combobox", name="Encoding")
    downloaded(page, lambda: encoding.select_option("cp1251"))
    expect(page.locator("#predict-status")).to_contain_text("Rows predicted: 3.")
    expect(page.locator("#recent-list li")).to_have_count(0)

    downloaded(page, lambda: pick(page, "#new-rows", "new.csv", "New\nвозраст,рост\n1,2\n3,\n"))
    expect(page.locator("#predict-notes li")).to_contain_text(["Row 1 is not data", "“рост”"])

    pick(page, "#file", "own.csv", RUSSIAN.decode("cp1251"))
    button(page, "own.csv").click()
    expect(page.locator("#columns label:has(:checked)")).to_have_text(["возраст", "рост"])
    assert linked(page, "model")["weights"] == model["weights"]


def test_nothing_is_taken_away_from_the_previous_model_while_a_new_one_is_fitted(visit):
    page = visit("/data#v=2&view=export&data=blobs", fresh=True)
    expect(slot(page, "modelSummary")).to_contain_text("y = 1")
    held = []
    page.route("**/api/v1/train", lambda route: held.append(route))
    with page.expect_request("**/api/v1/train"):
        page.evaluate("location.hash = '#v=2&view=export&data=iris'")
    for name in ("Save the model", "Save the script", "Copy the command"):
        expect(button(page, name)).to_be_disabled()
    flower = b"sepal_length,sepal_width,petal_length,petal_width\n7,3,6,2.4\n"
    drop(page, "#predictions", "flower.csv", flower)
    assert b"virginica" in downloaded(page, held[0].continue_).read_bytes()
    saved = json.loads(downloaded(page, button(page, "Save the model").click).read_bytes())
    assert saved["label"]["name"] == "species"


def test_a_feature_stays_chosen_while_it_is_tried_as_the_label(visit):
    page = visit("/data")
    pick(page, "#file", "t.csv", "a,b,kind,ok\n1.5,2,p,no\n2.5,7,q,no\n0.5,3,p,yes\n4.5,1,q,yes")
    a, b, kind = (page.locator(f'#columns [value="{name}"]') for name in ("a", "b", "kind"))
    a.uncheck()
    page.select_option("#label-select", "kind")
    expect(kind).to_be_disabled()
    a.check()
    page.select_option("#label-select", "ok")
    expect(kind).to_be_enabled()
    for tick in (a, b, kind):
        expect(tick).to_be_checked()


def test_many_classes_from_upload_to_export(visit):
    classes = ["1", "<b>", "=A1"]
    rows = "".join(f"{at % 3 + at % 7 / 5},{classes[at % 3]}\n" for at in range(90))
    page = visit("/data")
    pick(page, "#file", "three.csv", f"size,label\n{rows}")
    expect(page.locator("#positive-select option:checked")).to_have_text("All 3 classes")
    button(page, "Fit and judge").click()
    expect(page.locator("#matrix tbody th")).to_have_text(classes)
    counts = np.array(page.locator("#matrix tbody td").all_inner_texts(), int).reshape(3, 3)
    assert counts.sum(axis=1).tolist() == [6, 6, 6]
    expect(slot(page, "accuracy")).to_have_text(f"{counts.trace() / 18:.1%}")
    expect(page.locator(".confusion")).to_be_hidden()
    page.select_option("#weightsOf-select", label="=A1")
    weight = float(page.locator("#weights tbody td").first.inner_text())

    page.get_by_role("radio", name="3. Take away").check()
    model = json.loads(downloaded(page, button(page, "Save the model").click).read_text())
    assert model["label"]["classes"] == classes
    assert model["weights"][2][0] == pytest.approx(weight, rel=1e-3)

    page.get_by_role("radio", name="1. Data").check()
    page.select_option("#positive-select", label="<b> against the rest")
    button(page, "Fit and judge").click()
    expect(slot(page, "yesName")).to_have_text("<b>")
    expect(page.locator("#matrix")).to_be_hidden()


def test_a_phone_shows_the_whole_table_of_columns(visit):
    page = visit("/data", fresh=True)
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator("#columns tbody tr").first).to_be_visible()
    box = page.locator("#columns-box")
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
